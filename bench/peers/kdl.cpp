// KDL's side of the comparison, with its solvers and all their storage made before the timing.
#include <kdl/config.h>

#include <kdl/chaindynparam.hpp>
#include <kdl/chainfdsolver_recursive_newton_euler.hpp>
#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainidsolver_recursive_newton_euler.hpp>
#include <kdl/chainjnttojacsolver.hpp>
#include <memory>

#include "../comparison/sweep.hpp"

namespace bench {
namespace {

KDL::Vector to_kdl(const Triple& v) { return {v[0], v[1], v[2]}; }

KDL::Frame to_kdl(const Pose& pose) {
  const auto& R = pose.rotation;
  return {{R[0], R[3], R[6], R[1], R[4], R[7], R[2], R[5], R[8]}, to_kdl(pose.position)};
}

/// One segment for each link of a revolute chain. It turns about z and ends at the next joint. The
/// first joint's axis must be the world's z, so that its pose can follow the turn.
KDL::Chain chain_of(const Robot& robot) {
  KDL::Chain chain;
  KDL::Frame X_SJ = to_kdl(robot.links.front().joint);  // The joint's frame in the segment's root.
  for (std::size_t i = 0; i < robot.links.size(); ++i) {
    const Link& link = robot.links[i];
    const bool last = i + 1 == robot.links.size();
    const KDL::Frame X_JT = to_kdl(last ? robot.tool : robot.links[i + 1].joint);
    const auto [xx, yy, zz, xy, xz, yz] = link.inertia;
    const KDL::RigidBodyInertia body(link.mass, to_kdl(link.com),
                                     KDL::RotationalInertia(xx, yy, zz, xy, xz, yz));
    chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotZ), X_SJ * X_JT,
                                  X_JT.Inverse() * to_kdl(link.frame) * body));
    X_SJ = KDL::Frame::Identity();
  }
  return chain;
}

struct Input {
  KDL::JntArray q, v, a, tau;
};

struct Workspace {
  explicit Workspace(const Robot& robot) : chain(chain_of(robot)), inputs(state_count) {
    for (int index = 0; index < state_count; ++index) {
      const State<> s(robot.path, index);
      inputs[index].q.data = s.q;
      inputs[index].v.data = s.v;
      inputs[index].a.data = s.a;
      inputs[index].tau.data = s.tau;
    }
  }

  KDL::Chain chain;
  std::vector<Input> inputs;
  KDL::Vector gravity{0, 0, -9.81};
  KDL::Wrenches no_loads{chain.getNrOfSegments()};

  KDL::ChainFkSolverPos_recursive pose_solver{chain};
  KDL::ChainJntToJacSolver jacobian_solver{chain};
  KDL::ChainDynParam terms{chain, gravity};
  KDL::ChainIdSolver_RNE inverse_solver{chain, gravity};
  KDL::ChainFdSolver_RNE forward_solver{chain, gravity};

  KDL::Frame X;
  KDL::Jacobian J{chain.getNrOfJoints()};
  KDL::JntSpaceInertiaMatrix M{static_cast<int>(chain.getNrOfJoints())};
  KDL::JntArray result{chain.getNrOfJoints()};
};

void pose(Workspace& w, const Input& s, Sink& sink) {
  using Rotation = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
  w.pose_solver.JntToCart(s.q, w.X);
  sink(Rotation::Map(w.X.M.data), Eigen::Vector3d::Map(w.X.p.data));
}

void jacobian(Workspace& w, const Input& s, Sink& sink) {
  w.jacobian_solver.JntToJac(s.q, w.J);
  sink(w.J.data);
}

void gravity_torque(Workspace& w, const Input& s, Sink& sink) {
  w.terms.JntToGravity(s.q, w.result);
  sink(w.result.data);
}

void inverse_dynamics(Workspace& w, const Input& s, Sink& sink) {
  w.inverse_solver.CartToJnt(s.q, s.v, s.a, w.no_loads, w.result);
  sink(w.result.data);
}

void mass_matrix(Workspace& w, const Input& s, Sink& sink) {
  w.terms.JntToMass(s.q, w.M);
  sink(w.M.data);
}

void forward_dynamics(Workspace& w, const Input& s, Sink& sink) {
  w.forward_solver.CartToJnt(s.q, s.v, s.tau, w.no_loads, w.result);
  sink(w.result.data);
}

template <auto function>
void enter(Contest& contest, const char* call, const char* form) {
  for (const char* robot : {"UR5", "Panda", "chain30"}) {
    const auto w = std::make_shared<Workspace>(contest.robot(robot));
    const auto step = [w](Eigen::Index index, Sink& sink) { function(*w, w->inputs[index], sink); };
    contest.contenders.push_back({.entry = {call},
                                  .robot = robot,
                                  .role = Role::bystander,
                                  .library = "KDL " KDL_VERSION_STRING,
                                  .form = form,
                                  .sweep = sweep_of(step),
                                  .compiler = "the distribution"});
  }
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  enter<pose>(contest, "pose", "ChainFkSolverPos_recursive");
  enter<jacobian>(contest, "Jacobian", "ChainJntToJacSolver");
  enter<gravity_torque>(contest, "gravity torque", "JntToGravity");
  enter<inverse_dynamics>(contest, "inverse dynamics", "ChainIdSolver_RNE");
  enter<mass_matrix>(contest, "mass matrix", "JntToMass");
  enter<forward_dynamics>(contest, "forward dynamics", "ChainFdSolver_RNE");
}
