// What inverse_kinematics() takes and gives.
#pragma once

#include <array>
#include <cstdint>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// How much each entry of a 6-vector counts: along the world's x, y and z, then about them. Zero
/// ignores an axis. They must be finite and not negative, and one must be positive.
template <class T = double>
using AxisWeights = std::array<T, 6>;

template <class T = double>
struct NumericalIkOptions {
  /// Only their ratios matter. An axis of weight zero is left out of the errors too.
  AxisWeights<T> weights = {1, 1, 1, 1, 1, 1};
  T position_tolerance = T(std::same_as<T, float> ? 1e-5 : 1e-9);  ///< [m]
  T angle_tolerance = T(std::same_as<T, float> ? 1e-5 : 1e-9);     ///< [rad]
  int max_steps = 100;                                             ///< For each attempt.
  int restarts = 0;        ///< The most further attempts, each from a random posture.
  std::uint64_t seed = 0;  ///< The same seed and arguments give the same result.
  /// Whether a joint may be taken round the other way, past a limit that blocks it or from a start
  /// outside its limits. Turn it off to follow a path, where q must not jump.
  bool whole_turns = true;
};

enum class NumericalIkStatus {
  converged,
  stalled,              ///< No step helps: the pose is out of reach, or this is a local minimum.
  blocked_by_limits,    ///< Likewise, with a limit in the way.
  out_of_steps,         ///< It was still making progress.
  invalid_input,        ///< A NaN, a wrong size, or a bad frame, target, option or payload.
  contradictory_limits  ///< No posture was found that meets all the limits.
};

template <AnyModel M>
struct NumericalIkResult {
  bool converged = false;
  NumericalIkStatus status = NumericalIkStatus::invalid_input;
  /// The solution, or else the best posture seen. It is within the limits, or NaN after
  /// invalid_input and contradictory_limits.
  JointVector<M> q = {};
  /// What remains at q, unweighted, over the axes that count: [m] and [rad].
  typename M::Scalar position_error = detail::not_a_number<typename M::Scalar>();
  typename M::Scalar angle_error = detail::not_a_number<typename M::Scalar>();
  std::int64_t steps = 0;  ///< Over all attempts.
  int restarts = 0;        ///< How many were used.
};

}  // namespace linkwork
