// Learns how much outside torque free motion seems to have.
#pragma once

#include <linkwork/identification/detail/log_checks.hpp>
#include <linkwork/identification/detail/outside_torque.hpp>

namespace linkwork::detail {

inline void check_fit(const FittedRobot& fit) {
  if (std::ssize(fit.curves) != fit.model.joint_count() ||
      std::ssize(fit.drives) != fit.model.dof())
    fail(
        "the fit needs a friction curve for each joint of its model, and a drive for each "
        "coordinate");
}

/// The logged velocities, or else the slopes of the positions across the samples on both sides.
template <class = void>
Eigen::VectorXd velocity_at(const Recording& run, Eigen::Index i) {
  if (run.v.size() > 0) return run.v.col(i);
  const Eigen::Index before = std::max<Eigen::Index>(i - 1, 0),
                     after = std::min(i + 1, run.q.cols() - 1);
  return (run.q.col(after) - run.q.col(before)) / (run.time[after] - run.time[before]);
}

/// For each coordinate, the most by which the outside torque exceeds the doubt. Other motions may
/// show more of the fit's error, so it is never less than a few times that.
template <class Vector = OutsideTorque<>::Vector>
Vector free_levels(OutsideTorque<> observer, Recordings runs) {
  const FittedRobot& fit = observer.fit();
  check_logs(fit.model, runs);
  Vector levels(fit.model.dof()), squares = Vector::Zero(fit.model.dof());
  for (int k = 0; const FittedDrive& drive : fit.drives) levels[k++] = 3 * drive.error;
  double count = 0;
  for (const Recording& run : runs) {
    observer.reset();
    for (Eigen::Index i = 1; i < run.time.size(); ++i) {
      const double dt = run.time[i] - run.time[i - 1];
      if (dt == 0 || !observer.step(dt, run.q.col(i).data(), velocity_at(run, i).data(),
                                    run.tau.col(i).data()))
        continue;
      const Vector& torque = observer.torque();
      levels = levels.cwiseMax(torque.cwiseAbs() - observer.doubt());
      squares += torque.cwiseAbs2();
      ++count;
    }
  }
  if (count < fewest_samples) fail("the recordings of free motion have too few usable samples");
  return levels.cwiseMax(3 * (squares / count).cwiseSqrt());
}

}  // namespace linkwork::detail
