// Contacts, impacts and closed loops.

#include "floating/robots.hpp"
#include "support/sanitizers.hpp"

using namespace support;
using Constraints = std::vector<lw::Constraint>;

namespace {

const lw::Model<>& model_in(const lw::Model<>& model) { return model; }
const lw::Model<>& model_in(const Flyer& robot) { return robot.model(); }

/// The constraints' rows, six each, from the frames' Jacobians. A point's last three are zero.
MatrixXd rows_of(const auto& robot, const VectorXd& q, const Constraints& held) {
  MatrixXd J(6 * held.size(), robot.dof());
  for (int row = 0; const auto& [frame, type, other] : held) {
    MatrixXd rows = lw::jacobian(robot, q, frame);
    if (other != lw::Frame()) {
      const MatrixXd holder = lw::jacobian(robot, q, other);
      const Eigen::Vector3d r =
          lw::pose(robot, q, frame).translation() - lw::pose(robot, q, other).translation();
      rows -= holder;
      for (int k = 0; k < robot.dof(); ++k)
        rows.col(k).head<3>() -= holder.col(k).tail<3>().cross(r);
    }
    if (type == lw::ConstraintType::point) rows.bottomRows(3).setZero();
    J.middleRows(std::exchange(row, row + 6), 6) = rows;
  }
  return J;
}

/// Whether the wrenches give these torques, and no shorter ones do: they lie in the span of J.
void check_least_norm(const MatrixXd& J, const MatrixXd& wrenches, const VectorXd& torques) {
  VectorXd rest = wrenches.reshaped();
  CHECK(difference(J.transpose() * rest, torques) < 1e-8);
  MatrixXd basis = J;
  for (Eigen::Index k = 0; basis.colwise().norm().maxCoeff(&k) > 1e-9;) {
    const VectorXd unit = basis.col(k).normalized();
    rest -= unit * unit.dot(rest);
    basis -= MatrixXd(unit * (unit.transpose() * basis));
  }
  CHECK(rest.norm() < 1e-8 * (1 + wrenches.norm()));
}

template <class Robot>
void check_cases(const Robot& robot, const std::string& expected) {
  const Reference reference = read_expected(expected);
  const lw::Model<>& model = model_in(robot);
  const MatrixXd P = reordering(model, reference, robot.dof() - model.dof());
  const MatrixXd Pq = reordering(model, reference, robot.position_count() - model.dof());
  REQUIRE(!reference.cases.empty());
  for (const auto& [name, words, r] : reference.cases) {
    INFO(expected);
    INFO(name);
    Constraints held;
    for (std::size_t i = 0; i < words.size(); i += 3) {
      held.push_back({robot.frame(words[i + 1]),
                      words[i] == "point" ? lw::ConstraintType::point : lw::ConstraintType::fixed,
                      words[i + 2] == "-" ? lw::Frame() : robot.frame(words[i + 2])});
    }
    const VectorXd q = Pq * r.at("q"), before = P * r.at("v_before");
    const VectorXd v = P * r.at("v"), tau = P * r.at("tau");
    const auto after = lw::impact(robot, q, before, held).value();
    const auto moved = lw::constrained_dynamics(robot, q, v, tau, held).value();
    CHECK(difference(after.v, v) < 1e-8);
    CHECK(difference(moved.a, P * r.at("a")) < 1e-8);
    CHECK(lw::kinetic_energy(robot, q, VectorXd(after.v)) <= lw::kinetic_energy(robot, q, before));
    if (r.contains("wrenches")) {
      CHECK(difference(after.impulses, r.at("impulses")) < 1e-8);
      CHECK(difference(moved.wrenches, r.at("wrenches")) < 1e-8);
    }
    const MatrixXd J = rows_of(robot, q, held);
    check_least_norm(J, after.impulses, lw::momentum(robot, q, VectorXd(v - before)));
    check_least_norm(J, moved.wrenches, lw::inverse_dynamics(robot, q, v, VectorXd(moved.a)) - tau);

    // An integrator's drift changes the answer about as little.
    Random random(0);
    const VectorXd off_q = q + random.vector(robot.position_count(), 1e-7);
    const VectorXd off_v = v + random.vector(robot.dof(), 1e-5);
    CHECK(difference(lw::constrained_dynamics(robot, off_q, off_v, tau, held).value().a, moved.a) <
          1e-3);
  }
}

/// A crank, a coupler and a rocker in the plane of x and z, with the cut at the rocker's end.
struct FourBar {
  lw::Model<> model;
  Constraints loop;

  explicit FourBar(double coupler_mass = 0.5, double span = 0.4) {
    lw::Builder builder;
    const auto bar = [&](lw::Frame parent, const char* name, double at, double length,
                         double mass) {
      return builder.add_joint(parent,
                               {.name = name,
                                .placement = lw::translation({at, 0, 0}),
                                .axis = {0, 1, 0},
                                .body = {mass, {length / 2, 0, 0}, {0, mass / 100, mass / 100}}});
    };
    const lw::Frame crank = bar(lw::Builder::base(), "crank", 0, 0.1, 1);
    const lw::Frame coupler = bar(crank, "coupler", 0.1, 0.4, coupler_mass);
    const lw::Frame rocker = bar(lw::Builder::base(), "rocker", span, 0.3, 1);
    loop = {{builder.add_frame(coupler, "pin", lw::translation({0.4, 0, 0})),
             lw::ConstraintType::point,
             builder.add_frame(rocker, "socket", lw::translation({0.3, 0, 0}))}};
    model = builder.build();
  }

  double gap(const VectorXd& q) const {
    return (lw::pose(model, q, loop[0].frame).translation() -
            lw::pose(model, q, loop[0].other).translation())
        .norm();
  }
};

}  // namespace

TEST_CASE("Constrained dynamics and impacts match the reference", "[floating]") {
  const std::string own = own_floating_data + "urdf-cases/";
  for (const std::string name : {"box", "hopper"})
    check_cases(lw::load_floating(own + name + ".urdf"),
                own_floating_data + "floating/" + (name + ".expected"));
  for (const std::string name : {"delta", "four_bar", "four_bar_tilted"})
    check_cases(lw::load_urdf(own + name + ".urdf"),
                own_floating_data + "loops/" + (name + ".expected"));
  if (!std::filesystem::exists(foreign_floating_data)) return;
  for (const std::string name : {"solo12", "simple_humanoid"}) {
    check_cases(lw::load_floating(foreign_floating_data + "urdf/" + (name + ".urdf")),
                foreign_floating_data + "floating/" + (name + ".expected"));
  }
  check_cases(lw::load_urdf(LINKWORK_ROBOT_DIR "/panda.urdf"),
              foreign_floating_data + "loops/panda.expected");
}

TEST_CASE("Any constraints on any tree are met by the wrenches of least norm", "[floating]") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Flyer robot = random_flyer(random, seed);
    const auto any_frame = [&] { return lw::Frame(random.below(robot.frame_count())); };
    Constraints held(static_cast<std::size_t>(seed == 7 ? lw::max_constraints : seed % 5));
    for (lw::Constraint& constraint : held) {
      constraint = {any_frame(),
                    random.chance(0.3) ? lw::ConstraintType::fixed : lw::ConstraintType::point,
                    random.chance(0.4) ? any_frame() : lw::Frame()};
    }
    const int n = robot.dof();
    const VectorXd q = random_position(random, robot), before = random.vector(n, 2);
    const MatrixXd J = rows_of(robot, q, held);
    const auto after = lw::impact(robot, q, before, held).value();
    const VectorXd v = after.v, tau = random.vector(n, 5);
    CHECK((J * v).norm() < 1e-8);
    CHECK(lw::kinetic_energy(robot, q, v) <= lw::kinetic_energy(robot, q, before) + 1e-12);
    if (!held.empty())
      check_least_norm(J, after.impulses, lw::momentum(robot, q, VectorXd(v - before)));

    const std::array loads{lw::Load<>(any_frame(), random.vector(6, 5))};
    const VectorXd still = VectorXd::Zero(n);
    const auto moved = lw::constrained_dynamics(robot, q, still, tau, held, loads).value();
    const VectorXd a = moved.a;
    CHECK((J * a).norm() < 1e-7);
    CHECK(difference(J.transpose() * MatrixXd(moved.wrenches).reshaped() + tau,
                     lw::inverse_dynamics(robot, q, still, a, loads)) < 1e-8);
  }
}

TEST_CASE("Constraints have no answer only for bad input or a gross contradiction", "[floating]") {
  const Flyer box = lw::load_floating(own_floating_data + "urdf-cases/box.urdf");
  const VectorXd q = lw::zero_position(box), none = VectorXd::Zero(6);
  const Constraints edge{{box.frame("box")}, {box.frame("corner_x")}};
  CHECK(lw::constrained_dynamics(box, q, column({0, 0, 0, 3, 0.01, 0.01}), none, edge));
  CHECK(!lw::constrained_dynamics(box, q, column({0, 0, 0, 0, 0, 3}), none, edge));
  CHECK(!lw::impact(box, q, none, Constraints(lw::max_constraints + 1, edge[0])));
  CHECK(!lw::impact(box, q, none, Constraints{{}}));
  CHECK(!lw::impact(box, q, none, Constraints{{edge[0].frame, {}, lw::Frame(9)}}));

  // A point on the only axis holds nothing, whatever rounding makes of its lever.
  lw::Builder builder;
  const lw::Frame wheel =
      builder.add_joint(lw::Builder::base(), {.name = "wheel",
                                              .placement = lw::rotation_rpy(0.1, 0.2, 0.3),
                                              .axis = {1, 2, 3},
                                              .body = {1, {}, {2, 2, 2}}});
  const Constraints hub{{builder.add_frame(wheel, "hub", lw::translation({0.1, 0.2, 0.3}))}};
  const VectorXd one = column({1});
  CHECK(difference(lw::constrained_dynamics(builder.build(), one, one, one, hub).value().a,
                   one / 2) < 1e-14);
}

TEST_CASE("A loop closes from a rough position, and driven torques give its motion", "[floating]") {
  // A coupler without mass makes M singular, but the loop holds it.
  for (const double coupler_mass : {0.5, 0.0}) {
    const FourBar bars(coupler_mass);
    const std::array crank{0};
    const VectorXd none = VectorXd::Zero(3);
    CHECK(bars.gap(lw::close_loops(bars.model, none, bars.loop).value()) < 1e-14);
    const VectorXd q = lw::close_loops(bars.model, column({1, -2, -1}), bars.loop, crank).value();
    CHECK(q[0] == 1);
    CHECK(bars.gap(q) < 1e-14);

    const VectorXd v = column({3, 0, 0}), a = column({-5, 0, 0});
    const auto motion = lw::follow_constraints(bars.model, q, v, a, bars.loop, crank).value();
    const auto driven = lw::driven_torques(bars.model, q, v, a, bars.loop, crank).value();
    CHECK((motion.v[0] == 3 && motion.a[0] == -5 && driven.tau[1] == 0 && driven.tau[2] == 0));
    const auto moved =
        lw::constrained_dynamics(bars.model, q, VectorXd(motion.v), VectorXd(driven.tau), bars.loop)
            .value();
    CHECK(difference(moved.a, motion.a) < 1e-10);
    CHECK(difference(moved.wrenches, driven.wrenches) < 1e-10);

    CHECK(!lw::driven_torques(bars.model, q, v, a, bars.loop, {}));
    CHECK(!lw::follow_constraints(bars.model, q, v, a, bars.loop, std::array{0, 2}));
    CHECK(!lw::close_loops(bars.model, q, bars.loop, std::array{3}));
  }
  const FourBar too_wide(0.5, 0.9);
  CHECK(!lw::close_loops(too_wide.model, column({1, -2, -1}), too_wide.loop));
}

TEST_CASE("A four-bar stays closed for 100,000 steps", "[floating]") {
  const FourBar bars;
  const VectorXd none = VectorXd::Zero(3);
  VectorXd q = lw::close_loops(bars.model, column({1, -2, -1}), bars.loop).value();
  VectorXd v = lw::impact(bars.model, q, column({20, 0, 0}), bars.loop).value().v;
  const auto energy = [&] {
    return lw::kinetic_energy(bars.model, q, v) + lw::potential_energy(bars.model, q);
  };
  const double at_start = energy(), dt = 1e-4;
#ifdef TESTS_SANITIZED
  constexpr int steps = 4000;  // A whole turn. Each step takes a hundred times as long here.
#else
  constexpr int steps = 100'000;
#endif
  double widest = 0;
  for (int i = 0; i < steps; ++i) {
    v += dt * lw::constrained_dynamics(bars.model, q, v, none, bars.loop).value().a;
    q += dt * v;
    q = lw::close_loops(bars.model, q, bars.loop).value();
    v = lw::impact(bars.model, q, v, bars.loop).value().v;
    if (i % 10 == 0) widest = std::max(widest, bars.gap(q));
  }
  CHECK(widest < 1e-9);
  CHECK(std::abs(energy() - at_start) < 0.1);
}
