// What a Duty stores, and how the dynamics along a trajectory fill it.
#pragma once

#include <linkwork/actuation/detail/demand.hpp>
#include <linkwork/actuation/detail/sampling.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>

namespace linkwork::detail {

struct Work {
  Owner owner;
  std::vector<AxisDuty> axes = {};

  void check_not_moved_from() const {
    if (std::ssize(axes) != owner.dof) fail("the duty was moved from");
  }

  /// It takes a copy, since `added` may be this very work.
  void append(Work added) {
    added.owner.check("the duty's moves", owner);
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (numbers_of(added.axes[i].drive) != numbers_of(axes[i].drive))
        fail("drive of '", axes[i].name, "': it differs between the duties to be joined");
    }
    for (std::size_t i = 0; i < axes.size(); ++i)
      std::ranges::move(added.axes[i].stages, std::back_inserter(axes[i].stages));
  }
};

/// Adds sample k to a run of coordinate i. `frictionless` is its demand without friction.
/// A sample at which friction reverses gives two demands, one for each side of it.
inline void add_demands(Run& run, const Drive& drive, const Trajectory& trajectory, std::size_t k,
                        int i, const Demand& frictionless,
                        const std::array<double, 2>& joint_friction) {
  // The trapezoidal rule gives a sample half of the interval on each side.
  const TrajectorySample& x = trajectory[k];
  const double before = k == 0 ? 0 : (x.time - trajectory[k - 1].time) / 2;
  const double after = k + 1 == trajectory.size() ? 0 : (trajectory[k + 1].time - x.time) / 2;
  const auto on_side = [&](int side, double of_joints, double time) {
    Demand demand = frictionless;
    demand.direction = direction_of(x.v[i], x.a[i], side);
    demand.load -= of_joints + friction(drive.friction, x.v[i], demand.direction);
    demand.time = time;
    demand.joined = before > 0;
    return demand;
  };
  const Demand arriving = on_side(-1, joint_friction[0], before);
  const Demand leaving = on_side(1, joint_friction[1], after);
  if (arriving.direction == leaving.direction && arriving.load == leaving.load) {
    return run.push_back(on_side(1, joint_friction[1], before + after));
  }
  if (before > 0 || after == 0) run.push_back(arriving);
  if (after > 0 || before == 0) run.push_back(leaving);
}

/// Gathers the work of one trajectory, a payload at a time.
class WorkRecorder {
 public:
  WorkRecorder(const AnyModel auto& model, const Trajectory& trajectory, const DriveSet& drives)
      : work_{Owner::of(model)}, joints_(model) {
    drives.owner.check("the drives", work_.owner);
    check_trajectory(trajectory, model.dof());
    samples_ = refined(trajectory, joints_);
    const Stage stage{samples_.back().time - samples_.front().time};
    Check{"trajectory", "of the duty"}.finite("the time that it takes", stage.time);
    for (std::size_t i = 0; i < drives.list.size(); ++i) {
      work_.axes.push_back({work_.owner.coordinates[i], drives.list[i], {stage}});
    }
  }

  /// Adds a run with the model, or with the model and a payload.
  void add_run(const AnyModel auto& model) {
    for (AxisDuty& axis : work_.axes) axis.stages[0].runs.emplace_back().reserve(samples_.size());
    for (std::size_t k = 0; k < samples_.size(); ++k) {
      const TrajectorySample& x = samples_[k];
      const auto g = gravity_torque(model, x.q);
      const auto tau = inverse_dynamics(model, x.q, x.v, x.a);
      const auto arriving = joints_.friction_torque(x, -1), leaving = joints_.friction_torque(x, 1);
      for (int i = 0; i < model.dof(); ++i) {
        const auto index = static_cast<std::size_t>(i);
        AxisDuty& axis = work_.axes[index];
        const double in_model = model.rotor_inertia(i);
        Run& run = axis.stages[0].runs.back();
        add_demands(run, axis.drive, samples_, k, i,
                    {.position = x.q[i],
                     .speed = x.v[i],
                     .gravity = g[i],
                     .load = tau[i] - in_model * x.a[i],
                     .rotor = single_rotor(axis.name, in_model, axis.drive) * x.a[i]},
                    {arriving[index], leaving[index]});
        const double sum = g[i] + run.back().load + run.back().rotor;
        if (!is_finite(sum)) {
          fail("trajectory at ", x.time, " s: the torque on '", axis.name, "' is ", sum,
               "; is a payload invalid?");
        }
      }
    }
  }

  Work work() && { return std::move(work_); }

 private:
  Work work_;
  JointMap joints_;
  Trajectory samples_;
};

/// The work of one coordinate of a Duty.
inline const AxisDuty& axis_of(const auto& duty, int coordinate) {
  const std::vector<AxisDuty>& axes = Access::tables(duty).axes;
  if (coordinate < 0 || coordinate >= std::ssize(axes)) {
    fail("the duty has no coordinate of index ", coordinate, "; it has ", axes.size());
  }
  return axes[static_cast<std::size_t>(coordinate)];
}

}  // namespace linkwork::detail
