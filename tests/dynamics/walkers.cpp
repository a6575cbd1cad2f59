// Every walker against the textbook recursion, on trees of the shapes that real robots have.
// .ci/targets also builds this file for the other SIMD widths.

#include <linkwork/dynamics/coriolis_matrix.hpp>

#include "support/catch.hpp"
#include "support/lagrangian.hpp"

using namespace support;

namespace {

/// A limb of `length` joints that hangs on a joint, or on the base if that is -1.
struct Limb {
  int on, length;
};

/// Each joint's parent, numbered limb by limb.
List<int> parents_of(const std::vector<Limb>& limbs) {
  List<int> parents;
  for (const auto [on, length] : limbs) {
    for (int k = 0; k < length; ++k)
      parents.push_back(k == 0 ? on : static_cast<int>(parents.size()) - 1);
  }
  return parents;
}

/// A robot with those parents. From joint `plain` on, some joints slide, and some follow
/// `leaders` of the joints before them.
Robot tree_with(Random& random, const List<int>& parents, int plain, int leaders) {
  const auto joints = static_cast<int>(parents.size());
  Robot robot = plain_chain(random, joints);
  for (int i = 0; i < joints; ++i) {
    Robot::Variable& variable = robot.variables[i];
    Robot::Part& link = robot.parts[variable.part];
    link.parent = parents[i] < 0 ? 0 : robot.variables[parents[i]].part;
    if (i >= plain && random.chance(0.3)) link.joint = lw::JointType::prismatic;
    if (i <= plain || leaders == 0 || !random.chance(0.4)) continue;
    for (int k = 0; k < leaders; ++k) {
      const int leader = plain + random.below(i - plain);
      variable.leaders.push_back(
          {static_cast<std::size_t>(leader), random.chance(0.5) ? 1 : random.between(-1.5, 1.5)});
    }
    variable.offset = random.chance(0.5) ? 0 : random.between(-1, 1);
    variable.rotor_inertia = 0;
  }
  return robot;
}

/// The textbook's torque, differentiated by one part of the state with an error of order step^4.
MatrixXd slopes(const Subject& textbook, const State& x, VectorXd State::*by, double step) {
  MatrixXd result;
  for (int k = 0; k < textbook.dof(); ++k) {
    const auto across = [&](double h) {
      State ahead = x, behind = x;
      (ahead.*by)[k] += h;
      (behind.*by)[k] -= h;
      return sum(textbook.inverse_dynamics(ahead), textbook.inverse_dynamics(behind), -1);
    };
    append(result, sum(across(step), across(2 * step), -0.125) * (2 / (3 * step)));
  }
  return result;
}

void check_walk(const Robot& robot, Random& random) {
  const lw::Model<> model = model_of(robot);
  const AnySubject expected = textbook(robot);
  const AnyLagrangian subject = lagrangian_of(model);
  const int n = model.dof();
  Driven x = random_state(random, model);
  check_same(*subject_of(model), *expected, x);

  // The torque is linear in a and quadratic in v, so those slopes are exact.
  const MatrixXd M = slopes(*expected, x, &State::a, 100);
  const MatrixXd by_v = slopes(*expected, x, &State::v, 1);
  const MatrixXd derivatives = subject->get(Term::torque_derivatives, x);
  CHECK(difference(subject->get(Term::mass, x), M) <= 1e-12);
  CHECK(difference(subject->get(Term::coriolis, x), by_v / 2) <= 1e-11);
  CHECK(difference(subject->get(Term::symbols_coriolis, x), by_v / 2) <= 1e-11);
  CHECK(difference(part(derivatives, 1, n), by_v) <= 1e-11);
  CHECK(difference(part(derivatives, 0, n), slopes(*expected, x, &State::q, 1e-3)) <= 1e-9);

  const double allowed = 1e-12 + 1e-14 * condition(M);
  x.tau = expected->inverse_dynamics(x);
  CHECK(difference(subject->get(Term::acceleration, x), x.a) <= allowed);
  x.tau = expected->loaded_inverse_dynamics(x);
  CHECK(difference(subject->get(Term::loaded_acceleration, x), x.a) <= allowed);
}

/// With revolute joints only, then with slides, mimics and couplings of two terms from `plain` on.
void check_shape(const List<int>& parents, int plain, const auto& has_the_walker) {
  const auto joints = static_cast<int>(parents.size());
  for (int variant = 0; variant < 4; ++variant) {
    CAPTURE(joints, variant);
    Random random(100 * joints + variant);
    const Robot robot =
        tree_with(random, parents, variant == 0 ? joints : plain, std::max(0, variant - 1));
    const lw::Model<> model = model_of(robot);
    CHECK(has_the_walker(lw::detail::Access::tables(model)));
    check_walk(robot, random);
  }
}

}  // namespace

TEST_CASE("Rows of limbs agree with the textbook", "[walkers]") {
  const auto has_limbs = [](const auto& tables) {
    return tables.two_limbs.rows.size() > 0 && tables.four_limbs.rows.size() > 0;
  };
  SECTION("four legs") {
    check_shape(parents_of({{-1, 3}, {-1, 3}, {-1, 3}, {-1, 3}}), 0, has_limbs);
  }
  SECTION("wide: more limbs than lanes, and nothing but leaves") {
    check_shape(parents_of(std::vector<Limb>(7, {-1, 2})), 0, has_limbs);
    check_shape(parents_of({{-1, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}}), 0,
                has_limbs);
  }
  SECTION("deep: two arms with fingers on a torso") {
    check_shape(parents_of({{-1, 2}, {1, 6}, {7, 2}, {7, 2}, {1, 6}, {17, 1}, {17, 1}}), 0,
                has_limbs);
  }
  SECTION("unbalanced: limbs that end early and begin late") {
    check_shape(parents_of({{-1, 1}, {-1, 8}, {2, 1}, {3, 4}, {6, 2}, {11, 2}, {-1, 3}}), 0,
                has_limbs);
  }
  SECTION("numbered level by level") {
    check_shape({-1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 6, 8}, 0, has_limbs);
  }
}

TEST_CASE("An unrolled arm with a hand agrees with the textbook", "[walkers]") {
  const auto has_hand = [](const auto& tables) { return tables.arm_with_hand; };
  check_shape(parents_of({{-1, 7}}), 6, has_hand);
  check_shape(parents_of({{-1, 7}, {5, 1}}), 6, has_hand);
  check_shape(parents_of({{-1, 8}, {6, 1}}), 6, has_hand);
  check_shape(parents_of({{-1, 8}, {5, 2}}), 6, has_hand);
}

TEST_CASE("The plain loop agrees with the textbook", "[walkers]") {
  const auto has_no_other = [](const auto& tables) {
    return !tables.arm_with_hand &&
           tables.two_limbs.rows.size() + tables.four_limbs.rows.size() == 0;
  };
  check_shape(parents_of({{-1, 1}, {-1, 1}, {-1, 9}}), 0, has_no_other);
  check_shape(parents_of({{-1, 18}, {9, 2}, {17, 1}}), 10, has_no_other);
  check_shape(parents_of({{-1, 13}}), 5, has_no_other);
}

TEST_CASE("Short chains and unrolled arms agree with the textbook", "[walkers]") {
  for (int joints = 1; joints <= 9; ++joints) {
    CAPTURE(joints);
    Random random(joints);
    check_walk(plain_chain(random, joints), random);
  }
}

TEST_CASE("Running sums agree with the textbook beyond 64 joints", "[walkers]") {
  Random random(70);
  const Robot robot = tree_with(random, parents_of({{-1, 66}, {2, 1}, {63, 2}, {64, 1}}), 60, 0);
  const AnySubject expected = textbook(robot);
  const State x = random.state(*expected);
  MatrixXd C(70, 70);
  lw::coriolis_matrix(builder_of(robot).build<lw::Dynamic, 70>(), x.q, x.v, C);
  CHECK(difference(2 * C, slopes(*expected, x, &State::v, 1)) <= 1e-11);
}
