// ClosedFormIk where singularities coincide: no jump and no miss, whatever the limits.

#include "closed_form_arms.hpp"
#include "support/catch.hpp"

using namespace closed_form_test;

namespace {

constexpr double right_angle = pi / 2;

/// Arms of every structure, with lengths that make their singularities coincide at right angles.
std::vector<Rows> square_arms() {
  constexpr double r = right_angle;
  const auto spherical = [&](lw::DhRow first, lw::DhRow second, lw::DhRow third) {
    return Rows{{first, second, third, {.alpha = -r, .d = 0.3}, {.alpha = r}, {.d = 0.08}}};
  };
  const auto parallel = [&](double forearm, double offset, double hand) {
    return Rows{{{.alpha = r, .d = 0.2},
                 {.a = 0.3},
                 {.a = forearm},
                 {.alpha = r, .d = offset},
                 {.alpha = -r, .d = hand},
                 {.d = 0.07}}};
  };
  Rows oblique = spherical({.alpha = r, .d = 0.4}, {.a = 0.3}, {.alpha = r});
  oblique[3].alpha = 1;
  oblique[4].alpha = -0.6;
  return {spherical({.a = 0.15, .alpha = r, .d = 0.45}, {.a = 0.61}, {.alpha = r}),
          spherical({.alpha = r, .d = 0.4}, {.a = 0.3}, {.alpha = r}),
          spherical({.a = 0.3, .d = 0.2}, {.a = 0.3, .alpha = r}, {.alpha = r}),
          spherical({.alpha = r, .d = 0.2}, {.a = 0.3, .alpha = r}, {.alpha = r}),
          spherical({.a = 0.3, .alpha = r, .d = 0.2}, {.alpha = r}, {.alpha = r}),
          oblique,
          parallel(0.3, 0, 0.12),
          parallel(0.27, 0.11, 0.09),
          parallel(0.3, 0.1, 0.3)};
}

/// One of the 4^6 postures made of right angles.
VectorXd square_posture(int number) {
  VectorXd q(6);
  for (int i = 0; i < 6; ++i) q[i] = right_angle * ((number >> 2 * i & 3) - 1);
  return q;
}

/// Checks the calls at the pose of q, on an arm whose limits hold q and whose lengths are in
/// `unit`s.
void check_no_jump_or_miss(Draws& draws, const lw::Model<>& model, const VectorXd& q,
                           double unit = 1) {
  const lw::ClosedFormIk<> solver(model, model.frame("tool"));
  const auto X = tool_pose(model, q);
  const auto reaches = [&](const VectorXd& found) {
    Eigen::Matrix4d error = tool_pose(model, found).matrix() - X.matrix();
    error.col(3) /= unit;
    return found.allFinite() && error.cwiseAbs().maxCoeff() <= 1e-9;
  };
  const VectorXd beside = q + 1e-3 / pi * draws.posture();

  double closest = pi;
  for (const auto& branch : solver.solve(X, beside)) {
    REQUIRE(reaches(branch.q));
    closest = std::min(closest, apart(branch.q, q));
  }
  REQUIRE(closest < 1e-2);
  REQUIRE((solver.nearest(X, q).q - q).norm() < 1e-6);
  const VectorXd next = solver.nearest(X, beside).q;
  REQUIRE((reaches(next) && (next - q).norm() < 1e-2));

  const VectorXd found = solver.nearest(X, draws.posture()).q;
  REQUIRE(reaches(found));
  REQUIRE(within_limits(model, found));
}

/// Limits around q, of which some are narrow, some end at q and some lock their joint.
Rows tightly_limited(Draws& draws, Rows rows, const VectorXd& q) {
  for (int i = 0; lw::DhRow & row : rows) {
    const double width = draws.chance(0.1) ? 0 : draws.chance(0.3) ? 0.01 : draws.between(0, 2);
    const double share = draws.chance(0.2) ? (1 + draws.sign()) / 2 : draws.between(0, 1);
    row.limits = {q[i] - share * width, q[i] + (1 - share) * width};
    ++i;
  }
  return rows;
}

/// An arm, a posture q within its tight limits, and a posture to start from.
struct Trial {
  lw::Model<> model;
  VectorXd q, start;
};

/// A negative seed gives a harder trial: more straight wrists, more locked joints, and distances
/// from the singularities of every size.
Trial near_singularities(int seed) {
  Draws draws(seed);
  const auto kind = static_cast<Kind>(std::abs(seed) / 2 % 5);
  const Rows rows = draws.rows(kind);
  VectorXd q = draws.singular_posture(rows, kind);
  if (seed < 0) {
    const auto straight = [&] { return std::abs(std::sin(q[4])) < 1e-3; };
    if (!straight() || !draws.chance(0.5)) {
      q = draws.singular_posture(rows, kind);
      if (!straight()) q = draws.singular_posture(rows, kind);
    }
    for (const int i : {1, 2, 4}) {
      if (!draws.chance(0.4)) continue;
      const double sign = draws.sign();
      q[i] += sign * std::pow(10, draws.between(-11, -3));
    }
  }
  Rows tight = tightly_limited(draws, rows, q);
  for (int i = 0; lw::DhRow & row : tight) {
    if (seed < 0 && draws.chance(0.15)) row.limits = {q[i], q[i]};
    ++i;
  }
  return {draws.model(tight), q, draws.posture()};
}

void check_no_miss(int seed) {
  CAPTURE(seed);
  const auto [model, q, start] = near_singularities(seed);
  const lw::ClosedFormIk<> solver(model, model.frame("tool"));
  const auto X = tool_pose(model, q);
  const VectorXd found = solver.nearest(X, start).q;
  CHECK(pose_error(model, found, X) <= 1e-9);
  CHECK(within_limits(model, found));

  const auto branches = solver.solve(X, start);
  CHECK(branches.size() > 0);
  for (const auto& branch : branches) CHECK(pose_error(model, branch.q, X) <= 1e-9);
}

/// Checks every `step`th posture. An odd step meets all the right angles of each joint.
void check_square_postures(int step) {
  for (int arm = 0; const Rows& rows : square_arms()) {
    Draws draws(arm);
    const lw::Model<> unlimited = draws.model(rows);
    for (int number = arm % step; number < 4096; number += step) {
      CAPTURE(arm, number);
      const VectorXd q = square_posture(number);
      check_no_jump_or_miss(draws, unlimited, q);
      check_no_jump_or_miss(draws, draws.model(tightly_limited(draws, rows, q)), q);

      VectorXd off = q;
      for (double& angle : off) angle += draws.chance(0.4) ? 1e-3 * draws.sign() : 0;
      check_no_jump_or_miss(draws, draws.model(tightly_limited(draws, rows, off)), off);
    }
    ++arm;
  }
}

}  // namespace

TEST_CASE("Closed-form IK neither jumps nor misses at right angles", "[closed_form]") {
  check_square_postures(29);
}

TEST_CASE("Closed-form IK neither jumps nor misses at any right angles", "[.closed_form_long]") {
  check_square_postures(1);
}

TEST_CASE("Closed-form IK finds a posture that is near several singularities, within tight limits",
          "[closed_form]") {
  for (const int seed :
       {47393,    79391,    101429,   130035,   134584,   136811,   191720,   209274,
        835148,   1280566,  1362568,  2380035,  2544211,  2931305,  3488495,  4687664,
        5449834,  5736971,  31232608, 32191568, 35942658, 37165368, 41405269, 43806048,
        -3062654, -4776589, -5223051, -5715670, -5816808, -5895439, -8926209})
    check_no_miss(seed);
}

TEST_CASE("Closed-form IK finds a million postures that are near several singularities",
          "[.closed_form_long]") {
  for (int seed = -500'000; seed < 500'000; ++seed) check_no_miss(seed);
}

TEST_CASE("Closed-form IK keeps a branch that three singularities in a row push out of reach",
          "[closed_form]") {
  for (const int seed : {-586884, -593455, -923974, -998874}) {
    CAPTURE(seed);
    const auto [model, q, start] = near_singularities(seed);
    const auto branches =
        lw::ClosedFormIk<>(model, model.frame("tool")).solve(tool_pose(model, q), start);
    double closest = pi;
    for (const auto& branch : branches) closest = std::min(closest, apart(branch.q, q));
    CHECK(closest < 0.05);
  }
}

TEST_CASE("Closed-form IK in float keeps a locked joint of a nearly straight wrist",
          "[closed_form]") {
  Draws draws(3);
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    Rows rows = square_arms()[0];
    VectorXd q = draws.posture();
    q[4] = draws.between(2e-5, 2e-4);
    q = q.cast<float>().cast<double>();
    rows[3].limits = {q[3], q[3]};
    rows[5].limits = {q[5], q[5]};
    const lw::Model<> model = draws.model(rows);
    const auto X = tool_pose(model, q);
    const lw::ClosedFormIk<float> solver(model.cast<float>(), model.frame("tool"));
    const VectorXd found =
        solver.nearest(X.cast<float>(), draws.posture().cast<float>()).q.cast<double>();
    CHECK(pose_error(model, found, X) <= 2e-5);
    CHECK(within_limits(model, found));
  }
}

TEST_CASE("Closed-form IK does not depend on the unit of length", "[closed_form]") {
  Draws draws(1);
  for (const double unit : {1e-3, 1e3}) {
    for (Rows rows : square_arms()) {
      for (lw::DhRow& row : rows) {
        row.a *= unit;
        row.d *= unit;
      }
      rows[4].a = 1e-12 * unit;  // as rounding in a file leaves it
      for (int number = 5; number < 4096; number += 293) {
        CAPTURE(unit, number);
        const VectorXd q = square_posture(number);
        const Rows tight = tightly_limited(draws, rows, q);
        check_no_jump_or_miss(
            draws, lw::from_dh(lw::Dh::standard, std::vector(tight.begin(), tight.end())), q, unit);
      }
    }
  }
}

TEST_CASE("Closed-form IK meets the limits of coupled joints at singularities", "[closed_form]") {
  Draws draws(2);
  const std::vector<Rows> arms = square_arms();
  for (const Rows& rows : {arms[1], arms[6]}) {
    for (int number = 0; number < 4096; number += 37) {
      CAPTURE(number);
      // A parallelogram drives joint 3, and joint 4 drags joint 6 along. The motors have the
      // limits.
      VectorXd q = square_posture(number);
      const VectorXd u =
          (VectorXd(6) << q[0], q[1], q[3], q[4], q[2] + q[1], q[5] - q[3] / 2).finished();
      lw::Builder builder;
      lw::Frame link = lw::Builder::base();
      const Rows tight = tightly_limited(draws, rows, q);
      for (std::size_t i = 0; const char* name : {"a", "b", "c", "d", "e", "tool"}) {
        link = builder.add_dh(link, lw::Dh::standard, i == 2 || i == 5 ? rows[i] : tight[i], name);
        ++i;
      }
      builder.add_coordinate({.name = "elevation", .limits = {u[4] - 0.1, u[4] + 0.2}});
      builder.add_coordinate({.name = "spin", .limits = {u[5] - 0.2, u[5] + 0.1}});
      builder.couple("c", {{"elevation", 1}, {"b", -1}});
      builder.couple("tool", {{"spin", 1}, {"d", 0.5}});
      const lw::Model<> model = builder.build();
      const auto X = tool_pose(model, u);
      const lw::ClosedFormIk<> solver(model, model.frame("tool"));
      CHECK((solver.nearest(X, u).q - u).norm() < 1e-9);
      const VectorXd found = solver.nearest(X, draws.posture()).q;
      CHECK(pose_error(model, found, X) <= 1e-9);
      CHECK(within_limits(model, found));
    }
  }
}
