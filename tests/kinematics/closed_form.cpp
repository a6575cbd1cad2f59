// ClosedFormIk against forward kinematics.

#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/payload.hpp>
#include <linkwork/model/static.hpp>

#include "closed_form_arms.hpp"
#include "robots/panda.hpp"
#include "robots/puma560.hpp"
#include "robots/stanford.hpp"
#include "robots/ur5.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

using namespace closed_form_test;
using Catch::Matchers::ContainsSubstring;
using lw::ClosedFormIkStatus;
using lw::deg;
using support::column;

namespace {

template <class Range>
concept lends_branches = requires(Range&& range) { std::forward<Range>(range).begin(); };
static_assert(lends_branches<lw::ClosedFormIk<>::Branches&> &&
              !lends_branches<lw::ClosedFormIk<>::Branches>);

constexpr std::array kinds{Kind::parallel_23, Kind::parallel_12, Kind::meeting_12, Kind::meeting_23,
                           Kind::parallel_234};

lw::ClosedFormIk<> solver_of(const lw::Model<>& model) { return {model, model.frame("tool")}; }

lw::Model<> model_of(const Rows& rows) {
  return lw::from_dh(lw::Dh::standard, std::vector(rows.begin(), rows.end()));
}

/// The elbow is driven through a parallelogram, whose rod may have limits.
lw::Builder parallelogram(const lw::Limits& rod = {}) {
  lw::Builder arm;
  const auto add = [&](lw::Frame parent, std::string_view name, const lw::DhRow& row) {
    return arm.add_dh(parent, lw::Dh::standard, row, name);
  };
  const lw::Frame turret = add(lw::Builder::base(), "turret",
                               {.a = 0.0415, .alpha = deg(90), .d = 0.223, .theta = deg(90)});
  lw::Frame link = add(turret, "shoulder", {.a = 0.238, .theta = deg(90)});
  arm.add_coordinate({.name = "elevation"});
  link = add(link, "elbow", {.a = 0.04, .alpha = deg(90)});
  link = add(link, "roll", {.alpha = deg(-90), .d = 0.30491});
  link = add(link, "pitch", {.alpha = deg(90)});
  add(link, "tool", {.d = 0.18659});
  link = add(turret, "crank", {.a = 0.125, .theta = deg(180)});
  add(link, "rod", {.a = 0.238, .theta = deg(-90), .limits = rod});
  arm.couple("elbow", {{"elevation", 1}, {"shoulder", -1}});
  arm.couple("crank", {{"elevation", 1}});
  arm.couple("rod", {{"elbow", -1}});
  return arm;
}

/// Checks that the branches are distinct and give the pose. Returns how far the nearest is from q.
double check_branches(const lw::Model<>& model, const lw::ClosedFormIk<>::Branches& branches,
                      const VectorXd& q) {
  const auto X = tool_pose(model, q);
  double error = 0, nearest = support::infinity, closest_pair = support::infinity;
  for (int i = 0; i < branches.size(); ++i) {
    error = std::max(error, pose_error(model, branches[i].q, X));
    nearest = std::min(nearest, apart(branches[i].q, q));
    for (int j = 0; j < i; ++j)
      closest_pair = std::min(closest_pair, apart(branches[i].q, branches[j].q));
  }
  CHECK(!branches.empty());
  CHECK(error <= 1e-9);
  CHECK(closest_pair > 1e-6);
  return nearest;
}

double round_trip(const lw::Model<>& model, const lw::ClosedFormIk<>& solver, const VectorXd& q) {
  return check_branches(model, solver.solve(tool_pose(model, q)), q);
}

/// Away from singularities, where the pose determines the posture.
bool is_regular(const lw::Model<>& model, const VectorXd& q) {
  const Eigen::Matrix<double, 6, 6> J = lw::jacobian(model, q, model.frame("tool"));
  return std::abs(J.determinant()) > 1e-6;
}

/// Limits 0.5 to 6 rad wide around q.
lw::Model<> limited(Draws& draws, Rows rows, const VectorXd& q) {
  int i = 0;
  for (lw::DhRow& row : rows) {
    const double width = draws.between(0.5, 6), lower = q[i++] - width * draws.between(0, 1);
    row.limits = {.lower = lower, .upper = lower + width};
  }
  return draws.model(rows);
}

void check_random_arms(int seeds) {
  for (const Kind kind : kinds) {
    for (int seed = 0; seed < seeds; ++seed) {
      Draws draws(seed);
      Rows rows = draws.rows(kind);
      const lw::Model<> model = draws.model(rows);
      const auto solver = solver_of(model);
      for (int i = 0; i < 20; ++i) {
        CAPTURE(kind, seed, i);
        round_trip(model, solver, draws.singular_posture(rows, kind));
      }

      for (lw::DhRow& row : rows) row.theta = draws.between(-pi, pi);
      const lw::Model<> offset = draws.model(rows);
      const auto offset_solver = solver_of(offset);
      for (int i = 0; i < 10; ++i) {
        CAPTURE(kind, seed, i);
        const VectorXd q = draws.posture();
        const double from_q = round_trip(offset, offset_solver, q);
        if (is_regular(offset, q)) CHECK(from_q < 1e-7);
      }
    }
  }
}

}  // namespace

TEST_CASE("The packed arc tangent matches the standard library's", "[closed_form]") {
  using Pack = lw::detail::Pack<double>;
  double worst = 0;
  for (int i = -20000; i <= 20000; ++i) {
    const double c = std::cos(pi * i / 20000), s = std::sin(pi * i / 20000);
    const Pack angle = lw::detail::radians<Pack>(lw::detail::Angle{c, s});
    worst = std::max(worst, std::abs(lw::detail::lane<double>(angle, 0) - std::atan2(s, c)));
  }
  CHECK(worst < 1e-15);
}

TEST_CASE("Closed-form IK inverts real arms, also with a straight wrist", "[closed_form]") {
  Draws draws(1);
  for (const lw::Model<>& model :
       {lw::Model<>(robots::ur5), lw::Model<>(robots::puma560), parallelogram().build()}) {
    const auto solver = solver_of(model);
    round_trip(model, solver, VectorXd::Zero(6));
    for (int i = 0; i < 100; ++i) {
      VectorXd q = draws.posture();
      CAPTURE(i);
      CHECK(round_trip(model, solver, q) < 1e-8);
      for (const double q5 : {0.0, 1e-12, 1e-8, pi}) {
        q[4] = q5;
        round_trip(model, solver, q);
        CHECK(check_branches(model, solver.solve(tool_pose(model, q), q), q) < 1e-4);
      }
    }
  }
}

TEST_CASE("A PUMA has eight branches, and flags a free angle", "[closed_form]") {
  const lw::Model<> puma = robots::puma560;
  const auto solver = solver_of(puma);
  VectorXd q = column({0.1, 0.2, 0.3, 0.4, 0.5, 0.6});
  CHECK(solver.solve(tool_pose(puma, q)).size() == 8);

  q[4] = 0;
  const auto branches = solver.solve(tool_pose(puma, q));
  CHECK(branches.size() == 7);
  const VectorXd merged = column({0.1, 0.2, 0.3, 0, 0, 1});
  for (const auto& branch : branches)
    CHECK(branch.has_free_angle == (apart(branch.q, merged) < 1e-9));
}

TEST_CASE("Closed-form IK inverts random arms, at singularities too", "[closed_form]") {
  check_random_arms(60);
}

TEST_CASE("Closed-form IK inverts very many random arms", "[.closed_form_long]") {
  check_random_arms(4000);
}

TEST_CASE("Closed-form IK copes with three singularities at once", "[closed_form]") {
  // The wrist's centre can lie on axis 1, where only one value of joint 1 may reach the pose.
  const Rows centred{{{.alpha = deg(90)},
                      {.a = 0.18},
                      {.a = -0.6},
                      {.alpha = deg(90)},
                      {.alpha = deg(-90), .d = -0.53},
                      {}}};
  // The elbow folds onto axis 2, and the oblique wrist has a limit to its own reach.
  const Rows folding{{{.alpha = -1.35, .d = 0.26},
                      {.a = 0.38, .alpha = pi, .d = 0.55},
                      {.a = 0.38},
                      {.alpha = 2.3, .d = 0.2},
                      {.alpha = 1.06},
                      {}}};
  Draws draws(3);
  for (const Rows& rows : {centred, folding}) {
    const lw::Model<> model = draws.model(rows);
    const auto solver = solver_of(model);
    for (int i = 0; i < 1500; ++i) {
      CAPTURE(i);
      round_trip(model, solver, draws.singular_posture(rows, Kind::parallel_234));
    }
  }
}

TEST_CASE("A UR's free angle moves no further than reach demands", "[closed_form]") {
  const lw::Model<> ur5 = robots::ur5;
  const auto solver = solver_of(ur5);
  const VectorXd q = column({0.3, -0.4, 0.2, -1, 0, 0.5});
  const auto X = tool_pose(ur5, q);
  int moved = 0;
  for (int i = -15; i <= 15; ++i) {
    VectorXd reference = q;
    reference[5] += 0.2 * i;
    const auto branches = solver.solve(X, reference);
    check_branches(ur5, branches, q);
    int free = 0;
    for (const auto& branch : branches) {
      if (!branch.has_free_angle) continue;
      ++free;
      const double shift = std::abs(std::remainder(branch.q[5] - reference[5], 2 * pi));
      CHECK(shift <= std::abs(0.2 * i) + 1e-9);
      if (shift < 1e-9) continue;
      ++moved;
      CHECK(std::abs(branch.q[2]) < 1e-5);  // It stopped where the elbow is straight.
    }
    CHECK(free > 0);
  }
  CHECK(moved > 0);
}

TEST_CASE("The nearest branch is within the limits, by whole turns", "[closed_form]") {
  for (const Kind kind : kinds) {
    for (int seed = 0; seed < 40; ++seed) {
      CAPTURE(kind, seed);
      Draws draws(seed);
      const Rows rows = draws.rows(kind);
      VectorXd q = 3 * draws.posture();
      const bool straight = seed % 2 == 1;
      if (straight) q[4] = 0;
      const lw::Model<> model = limited(draws, rows, q);
      const auto solver = solver_of(model);
      const auto X = tool_pose(model, q);
      CHECK(support::difference(solver.nearest(X, q).q, q) < 1e-6);

      const VectorXd posture = 4 * draws.posture();
      const auto found = solver.nearest(X, posture);
      REQUIRE(found);
      CHECK(within_limits(model, found.q));
      CHECK(pose_error(model, found.q, X) <= 1e-9);
      if (!straight) CHECK((found.q - posture).norm() <= (q - posture).norm() + 1e-7);
    }
  }
}

TEST_CASE("A coupled joint's limits rule out a branch", "[closed_form]") {
  const VectorXd q = column({0.2, 0.1, 1.4, 0.3, 0.8, -0.2});  // The rod is at -1.3.
  const auto nearest = [&](const lw::Limits& rod) {
    const lw::Model<> arm = parallelogram(rod).build();
    return solver_of(arm).nearest(tool_pose(arm, q), q);
  };
  CHECK(support::difference(nearest({-1.3, 0}).q, q) < 1e-9);
  CHECK(nearest({-0.1, 0.1}).status == ClosedFormIkStatus::outside_limits);

  const auto turned = nearest({2 * pi - 1.31, 2 * pi - 1.29});
  REQUIRE(turned);
  CHECK(std::abs(turned.q[1] - turned.q[2] - (2 * pi - 1.3)) < 1e-9);
}

TEST_CASE("Coordinates that do not move the frame keep the posture's values", "[closed_form]") {
  lw::Builder builder = parallelogram();
  builder.add_joint(lw::Builder::base(), {.name = "belt", .type = lw::JointType::prismatic});
  const lw::Model<> cell = builder.build();
  const VectorXd q = column({0.2, 0.1, 0.4, 0.3, 0.8, -0.2, 0.7});
  const auto solver = solver_of(cell);
  const auto X = tool_pose(cell, q);
  CHECK(support::difference(solver.nearest(X, q).q, q) < 1e-9);
  CHECK(solver.solve(X)[0].q[6] == 0);
}

TEST_CASE("Closed-form IK says why a pose has no branch", "[closed_form]") {
  const lw::Model<> ur5 = robots::ur5;
  const auto solver = solver_of(ur5);
  VectorXd q = column({0.3, -0.4, 0.9, -1, 1, 0.5});
  const auto X = tool_pose(ur5, q);
  const auto check_entry = [&](int col, double value, ClosedFormIkStatus status) {
    auto changed = X;
    changed(0, col) = value;
    CHECK(solver.solve(changed).empty());
    CHECK(solver.nearest(changed, q).status == status);
    CHECK(support::all_nan(solver.nearest(changed, q).q));
  };
  for (const double far : {2.0, 1e300}) check_entry(3, far, ClosedFormIkStatus::out_of_reach);
  for (int col = 0; col < 4; ++col) {
    for (const double bad : {support::nan, support::infinity})
      check_entry(col, bad, ClosedFormIkStatus::invalid_input);
  }
  check_entry(0, 2, ClosedFormIkStatus::invalid_input);

  CHECK(solver.solve(X, column({0, 0})).empty());
  CHECK(solver.nearest(X, column({0, 0})).status == ClosedFormIkStatus::invalid_input);
  q[2] = support::nan;
  CHECK(solver.solve(X, q).empty());
  CHECK(solver.nearest(X, q).status == ClosedFormIkStatus::invalid_input);
}

TEST_CASE("A pose just beyond full stretch is out of reach", "[closed_form]") {
  Rows rows = robots::puma560_rows;
  rows[2].a = rows[2].d = 0;
  const lw::Model<> arm = model_of(rows);
  const auto solver = solver_of(arm);
  auto X = tool_pose(arm, column({0, 0, -pi / 2, 0.3, 0.4, 0.5}));
  CHECK(solver.solve(X).size() == 4);
  X(0, 3) += 1e-8;
  CHECK(solver.solve(X).empty());
}

TEST_CASE("An arm with no closed form is refused with the reason", "[closed_form]") {
  CHECK_THROWS_WITH(solver_of(robots::panda),
                    ContainsSubstring("7 joints") && ContainsSubstring("inverse_kinematics"));
  CHECK_THROWS_WITH(solver_of(robots::stanford), ContainsSubstring("prismatic"));
  CHECK_THROWS_AS(lw::ClosedFormIk(lw::Model<>(robots::ur5), lw::Frame()), lw::Error);
  CHECK_THROWS_WITH(
      lw::ClosedFormIk(lw::Model<>(robots::ur5), parallelogram().build().frame("pitch")),
      ContainsSubstring("another robot"));

  Rows rows = robots::ur5_rows;
  rows[1].alpha = 1e-8;
  CHECK_THROWS_WITH(solver_of(model_of(rows)), ContainsSubstring("axes 2 and 3 are") &&
                                                   ContainsSubstring("rad from parallel"));
  rows = robots::puma560_rows;
  rows[4].d = 1e-8;
  CHECK_THROWS_WITH(solver_of(model_of(rows)), ContainsSubstring("m from the wrist's centre"));
  rows = robots::puma560_rows;
  rows[1].a = 0;
  CHECK_THROWS_WITH(solver_of(model_of(rows)), ContainsSubstring("singular in every posture"));

  lw::Builder geared = parallelogram();
  geared.couple("roll", {{"turret", 2}});
  CHECK_THROWS_WITH(solver_of(geared.build()), ContainsSubstring("follow 5 coordinates"));
}

TEST_CASE("An arm that misses by rounding is told how to snap", "[closed_form]") {
  Rows rows = robots::ur5_rows;
  rows[2].alpha = 3.1416;
  CHECK_THROWS_WITH(solver_of(model_of(rows)), ContainsSubstring("snap_tolerance"));
  rows[2].alpha = 3;
  CHECK_THROWS_WITH(solver_of(model_of(rows)), !ContainsSubstring("snap_tolerance"));
}

TEST_CASE("Both kinds of IK take a quaternion typed to three decimals", "[closed_form]") {
  const lw::Model<> ur5 = robots::ur5;
  const auto solver = solver_of(ur5);
  const VectorXd q = column({0.3, -1.2, 1.4, -0.5, 1, 0.2});
  Draws draws(4);
  for (int i = 0; i < 200; ++i) {
    VectorXd turned = q;
    turned.tail(3) = draws.posture().head(3);
    const auto exact = tool_pose(ur5, turned);
    Eigen::Quaterniond typed(exact.linear());
    typed.coeffs() = (1000 * typed.coeffs()).array().round() / 1000;
    auto X = exact;
    X.linear() = typed.toRotationMatrix();
    const auto found = solver.nearest(X, turned);
    CHECK(pose_error(ur5, found.q, exact) < 4e-3);
    CHECK(!solver.solve(X).empty());
    const auto numerical = lw::inverse_kinematics(ur5, ur5.frame("tool"), X, found.q);
    CHECK((numerical.converged && numerical.steps == 0));
  }
}

TEST_CASE("A solver outlives its model and a move, and a branch its range", "[closed_form]") {
  const VectorXd q = column({0.2, 0.1, 1.4, 0.3, 0.8, -0.2});
  const auto X = tool_pose(parallelogram().build(), q);
  auto solver = solver_of(parallelogram({-0.1, 0.1}).build());
  const auto taken = std::move(solver);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(solver.nearest(X, q).status == ClosedFormIkStatus::outside_limits);
  CHECK(taken.nearest(X, q).status == ClosedFormIkStatus::outside_limits);
  STATIC_REQUIRE(!std::is_reference_v<decltype(taken.solve(X)[0])>);
}

TEST_CASE("Closed-form IK takes Static, laden and float models", "[closed_form]") {
  constexpr lw::Static<robots::ur5> fast;
  const lw::Frame tool = fast.frame("tool");
  const lw::Model<> ur5 = robots::ur5;
  const lw::ClosedFormIk<> from_static(fast, tool);
  const lw::ClosedFormIk laden(lw::with_payload(fast, {tool, {.mass = 2}}), tool);
  const lw::ClosedFormIk single(ur5.cast<float>(), tool);
  Draws draws(2);
  for (int i = 0; i < 100; ++i) {
    VectorXd q = draws.posture();
    if (i % 2 == 1) q[2] = 0;
    if (i % 3 == 1) q[4] = 0;
    round_trip(ur5, from_static, q);
    const auto X = tool_pose(ur5, q);
    CHECK(pose_error(ur5, laden.nearest(X, q).q, X) <= 1e-9);
    const auto branches = single.solve(X.cast<float>());
    CHECK(!branches.empty());
    for (const auto& branch : branches) CHECK(pose_error(ur5, support::dense(branch.q), X) <= 2e-5);
  }
}

TEST_CASE("Closed-form IK does not allocate", "[closed_form]") {
  const lw::Model<> arm = parallelogram({-1, 1}).build();
  const auto solver = solver_of(arm);
  for (const double q5 : {0.0, 0.5}) {
    const VectorXd q = column({0.1, 0.2, 0.3, 0.4, q5, 0.6});
    const auto X = tool_pose(arm, q);
    bool solved = false;
    CHECK(support::allocations_during(
              [&] { solved = !solver.solve(X).empty() && solver.nearest(X, q); }) == 0);
    CHECK(solved);
  }
}
