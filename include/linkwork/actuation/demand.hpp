// What a motion asks of one drive, instant by instant, before any spring is chosen.
#pragma once

#include <linkwork/actuation/drives.hpp>
#include <linkwork/actuation/trajectory.hpp>
#include <string>

namespace linkwork::detail {

/// One instant. Torques are at the output.
struct Demand {
  double position = 0;
  double speed = 0;
  int direction = 0;    ///< Of the trajectory: -1, 0 or 1.
  double gravity = 0;   ///< What holds the links still.
  double load = 0;      ///< What the gear and the springs deliver to the links and to friction.
  double rotor = 0;     ///< What accelerates the rotor, which does not pass through the gear.
  double time = 0;      ///< The share of the trajectory that this instant stands for [s].
  bool joined = false;  ///< The coordinate came here from the demand before, without a jump.
};

/// The motor's torque times the ratio, when springs apply `spring`. It falls as `spring` rises.
/// The gear loses power whichever way that flows, and none at rest.
inline double motor_torque(const Demand& demand, double efficiency, double spring) {
  const double load = demand.load - spring;
  const double flow = load * demand.direction;
  return demand.rotor + load * (flow > 0 ? 1 / efficiency : flow < 0 ? efficiency : 1);
}

struct AxisDuty {
  std::string name;
  Drive drive;
  std::vector<Demand> demands;
};

inline void check_trajectory(const Trajectory& trajectory, int dof) {
  for (std::size_t k = 0; k < trajectory.size(); ++k) {
    const std::string index = text(k);
    const Check check{"trajectory sample", index};
    const TrajectorySample& sample = trajectory[k];
    check.finite("time", sample.time);
    if (k > 0 && sample.time < trajectory[k - 1].time) {
      check.refuse("time goes back from ", trajectory[k - 1].time, " to ", sample.time);
    }
    for (const auto& [name, x] : {std::pair{"q", &sample.q}, {"v", &sample.v}, {"a", &sample.a}}) {
      if (x->size() != dof) check.refuse(name, " has ", x->size(), " coordinates, not ", dof);
      for (int i = 0; i < dof; ++i) check.finite(name, (*x)[i]);
    }
  }
  if (trajectory.empty() || trajectory.back().time == trajectory.front().time) {
    fail("a trajectory must take time, but its ", trajectory.size(),
         " samples span none; held_postures makes one from postures");
  }
}

/// Adds sample k of coordinate i. `links` is the torque that moves the links, without the rotor.
inline void add_demands(AxisDuty& axis, const Trajectory& trajectory, std::size_t k, int i,
                        double gravity, double links, double rotor_inertia) {
  const TrajectorySample& x = trajectory[k];
  if (!is_finite(gravity + links)) {
    fail("trajectory sample '", k, "': the torque on '", axis.name, "' is ", gravity + links,
         "; is a payload invalid?");
  }
  // The trapezoidal rule gives a sample half of the interval on each side.
  const double before = k == 0 ? 0 : (x.time - trajectory[k - 1].time) / 2;
  const double after = k + 1 == trajectory.size() ? 0 : (trajectory[k + 1].time - x.time) / 2;
  const double v = x.v[i], a = x.a[i];
  const auto add = [&](int direction, double time, bool joined) {
    axis.demands.push_back({x.q[i], v, direction, gravity,
                            links - friction(axis.drive, v, direction), rotor_inertia * a, time,
                            joined});
  };
  if (v != 0 || a == 0) return add(sign(v), before + after, before > 0);

  // At rest for an instant, it arrives against its acceleration and leaves along it.
  if (before > 0) add(-sign(a), before, true);
  if (after > 0 || before == 0) add(sign(a), after, before > 0);
}

}  // namespace linkwork::detail
