// linkwork's gravity torque, inverse dynamics and contact observer.
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/identification/contact_observer.hpp>

#include "../entry.hpp"

namespace bench {
namespace {

/// The observer of an arm with friction, which is given the torques of free motion.
void enter_observer(Contest& contest, const std::string& name, const lw::Model<>& arm) {
  lw::Builder builder(arm);
  for (int j = 0; j < arm.dof(); ++j) builder.set_friction(arm.joint_name(j), {1, 2});
  const auto n = static_cast<std::size_t>(arm.dof());
  const lw::FittedRobot fit{
      builder.build(), {}, std::vector<lw::FrictionCurve>(n), std::vector<lw::FittedDrive>(n)};
  const Eigen::MatrixXd room = Eigen::MatrixXd::Zero(arm.dof(), state_count);
  lw::Recording log{Eigen::VectorXd::LinSpaced(state_count, 0, 1), room, room, room};
  for (int i = 0; i < state_count; ++i) {
    const State<> s(contest.robot(name).path, i);
    log.q.col(i) = s.q;
    log.v.col(i) = s.v;
    log.tau.col(i) = fit.torque(s.q, s.v, s.a);
  }
  auto step = [log, observer = lw::ContactObserver(fit, {log})](Eigen::Index i,
                                                                Sink& sink) mutable {
    const lw::Felt felt = observer.update(0.004, log.q.col(i), log.v.col(i), log.tau.col(i));
    if (sink.recording() && !felt.valid) throw std::runtime_error("the observer refused a reading");
    sink(felt.torque);
  };
  const Entry entry{.call = "contact observer",
                    .against = "inverse dynamics",
                    .kind = Kind::other,
                    .has_latency = false,
                    .same_result = false};
  contest.add_ours(entry, name, "Model<>", sweep_of(step));
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  on_arms(entrant(contest, {"gravity torque"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::gravity_torque(robot.model, s.q));
  }));

  const auto inverse_dynamics = [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::inverse_dynamics(robot.model, s.q, s.v, s.a));
  };
  const std::string call = "inverse dynamics";
  on_arms(entrant(contest, {call}, inverse_dynamics));
  visit_chain(30, entrant(contest, {call}, inverse_dynamics));
  on_arms(
      entrant(contest, {.call = call + ", generated code", .kind = Kind::other}, inverse_dynamics));
  on_arms(entrant(contest, {call + " after a 1 ms sleep", call, Kind::cold}, inverse_dynamics));
  enter_observer(contest, "UR5", robots::ur5);
  enter_observer(contest, "Panda", robots::panda);
}
