// Random trees, written as URDF in a shuffled order and read back, against the textbook recursion.

#include "io/urdf_text.hpp"
#include "support/random.hpp"

using namespace support;
using namespace urdf_text;
using lw::detail::text;

namespace {

std::string triple(const Eigen::Vector3d& p) {
  return text("'", p.x(), " ", p.y(), " ", p.z(), "'");
}

/// Gives the placement a new rotation, and returns the <origin> of the result.
std::string turn(Random& random, Eigen::Isometry3d& X) {
  Eigen::Vector3d rpy;
  Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
  for (int i = 0; i < 3; ++i) {
    rpy[i] = random.chance(0.4) ? lw::deg(90) * (random.below(5) - 2) : random.between(-4, 4);
    rotation = Eigen::Quaterniond(Eigen::AngleAxisd(rpy[i], Eigen::Vector3d::Unit(i))) * rotation;
  }
  X.linear() = rotation.toRotationMatrix();
  return text("<origin xyz=", triple(X.translation()), " rpy=", triple(rpy), "/>");
}

std::string inertial(Random& random, Robot::Mass& mass) {
  mass.body.com = {};
  const lw::Inertia& I = mass.body.inertia;
  return text("<inertial>", turn(random, mass.placement), "<mass value='", mass.body.mass,
              "'/><inertia ixx='", I.xx, "' iyy='", I.yy, "' izz='", I.zz, "' ixy='", I.xy,
              "' ixz='", I.xz, "' iyz='", I.yz, "'/></inertial>");
}

/// Cuts the robot down to what URDF can say, adds mimic joints, and returns its text.
std::string write(Random& random, Robot& tree) {
  List<std::string> elements;
  const auto add = [&](Text element) {
    elements.insert(elements.begin() + random.below(static_cast<int>(elements.size()) + 1),
                    element);
  };
  auto variable = tree.variables.begin();
  for (Robot::Part& part : tree.parts) {
    if (part.masses.size() > 1) part.masses.pop_back();
    add(link(part.name, part.masses.empty() ? "" : inertial(random, part.masses[0])));
    if (part.parent < 0) continue;
    Text parent = tree.parts[part.parent].name;
    std::string inside = turn(random, part.placement);
    if (!part.joint) {
      add(joint("to_" + part.name, "fixed", parent, part.name, inside));
      continue;
    }
    variable->rotor_inertia = 0;
    inside += text("<axis xyz=", triple(part.axis), "/><limit lower='-1' upper='1'/>");
    if (const auto earlier = static_cast<int>(variable - tree.variables.begin());
        earlier > 0 && random.chance(0.3)) {
      const Robot::Term term{static_cast<std::size_t>(random.below(earlier)),
                             random.between(-1.5, 1.5)};
      variable->leaders = {term};
      variable->offset = random.between(-1, 1);
      inside += text("<mimic joint='", tree.variables[term.leader].name, "' multiplier='",
                     term.ratio, "' offset='", variable->offset, "'/>");
    }
    const bool slides = part.joint == lw::JointType::prismatic;
    add(joint(variable++->name, slides ? "prismatic" : "revolute", parent, part.name, inside));
  }
  std::string parts;
  for (Text element : elements) parts += element;
  return robot(parts);
}

}  // namespace

TEST_CASE("Random trees survive a round trip through URDF", "[urdf][random]") {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Robot tree = random.robot({.joints = 1 + seed % 20, .coupled = 0});
    const std::string urdf = write(random, tree);
    CAPTURE(seed, urdf);
    const lw::Model<> model =
        parse(urdf, {.gravity = tree.gravity, .base = tree.parts[0].placement});
    const AnySubject expected = textbook(tree);
    const AnySubject actual = subject_of(model);
    REQUIRE(model.dof() == expected->dof());
    REQUIRE(model.frame_count() == expected->frame_count());

    // The file's order is not the tree's, so coordinates and frames are matched by name.
    List<int> place;
    for (const Robot::Variable& variable : tree.variables) {
      if (variable.leaders.empty()) place.push_back(model.coordinate(variable.name));
    }
    const auto reordered = [&](const MatrixXd& values) {
      VectorXd result(model.dof());
      for (int i = 0; i < model.dof(); ++i) result[place[i]] = values(i);
      return result;
    };
    const State x = random.state(*expected);
    const State y{reordered(x.q), reordered(x.v), reordered(x.a), {}};
    CHECK(difference(actual->inverse_dynamics(y), reordered(expected->inverse_dynamics(x))) <=
          1e-12);
    for (int i = 0; i < model.frame_count(); ++i) {
      CHECK(difference(actual->pose(y, model.frame(tree.parts[i].name)),
                       expected->pose(x, lw::Frame(i))) <= 1e-12);
    }
  }
}
