// Eigen views into a trajectory.
#pragma once

#include <Eigen/Core>

#include "trajectory.hpp"

namespace bench {

/// One state, as vectors of N numbers.
template <int N = Eigen::Dynamic>
struct State {
  using View = Eigen::Map<const Eigen::Matrix<double, N, 1>>;

  State(const Trajectory& path, Eigen::Index index)
      : q(path.q.data() + index * path.dof, path.dof),
        v(path.v.data() + index * path.dof, path.dof),
        a(path.a.data() + index * path.dof, path.dof),
        tau(path.tau.data() + index * path.dof, path.dof) {}

  View q;
  View v;
  View a;
  View tau;
};

/// All states, one per column, with room for a result.
template <int N = Eigen::Dynamic>
struct Batch {
  using Matrix = Eigen::Matrix<double, N, Eigen::Dynamic>;
  using View = Eigen::Map<const Matrix>;

  explicit Batch(const Trajectory& path)
      : q(View(path.q.data(), path.dof, state_count)),
        v(View(path.v.data(), path.dof, state_count)),
        a(View(path.a.data(), path.dof, state_count)),
        tau(View(path.tau.data(), path.dof, state_count)),
        result(Matrix::Zero(path.dof, state_count)) {}

  Matrix q;
  Matrix v;
  Matrix a;
  Matrix tau;
  Matrix result;
};

}  // namespace bench
