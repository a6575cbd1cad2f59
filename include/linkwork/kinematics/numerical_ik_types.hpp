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

/// What inverse_kinematics() aims for, and how long it tries.
template <class T = double>
struct NumericalIkOptions {
  /// How much each axis of the pose counts. Only the ratios matter, and an axis of weight zero is
  /// left out of the errors too. With equal weights a radian counts as much as a metre, or for an
  /// arm under 0.5 m or over 5 m, as the power of ten that suits its size.
  AxisWeights<T> weights = {1, 1, 1, 1, 1, 1};
  /// The largest error in position that counts as converged [m].
  T position_tolerance = T(std::same_as<T, float> ? 1e-5 : 1e-9);
  /// The largest error in orientation that counts as converged [rad].
  T angle_tolerance = T(std::same_as<T, float> ? 1e-5 : 1e-9);
  int max_steps = 100;     ///< The most steps of each attempt.
  int restarts = 0;        ///< The most further attempts, each from a random posture.
  std::uint64_t seed = 0;  ///< The same seed and arguments give the same result.
  /// Whether a joint may be taken round the other way, past a limit that blocks it or from a start
  /// outside its limits. Turn it off to follow a path, where q must not jump.
  bool whole_turns = true;
};

/// How a search by inverse_kinematics() ended.
enum class NumericalIkStatus {
  converged,            ///< Both errors are within their tolerances.
  stalled,              ///< No step helps: the pose is out of reach, or this is a local minimum.
  blocked_by_limits,    ///< No step helps, and a limit is in the way.
  out_of_steps,         ///< The search was still making progress.
  invalid_input,        ///< A NaN, a wrong size, or a bad frame, target, option or payload.
  contradictory_limits  ///< No posture was found that meets all the limits.
};

/// The posture that inverse_kinematics() found, and how near the target it is.
template <AnyRobot M>
struct NumericalIkResult {
  bool converged = false;                                       ///< Whether q reaches the target.
  NumericalIkStatus status = NumericalIkStatus::invalid_input;  ///< How the search ended.
  /// The solution, or else the best posture seen. The coordinates that move the frame are within
  /// the limits. It is NaN after invalid_input and contradictory_limits.
  PositionVector<M> q = {};
  /// The distance that remains at q, unweighted, along the axes that count [m].
  typename M::Scalar position_error = detail::not_a_number<typename M::Scalar>();
  /// The angle that remains at q, unweighted, about the axes that count [rad].
  typename M::Scalar angle_error = detail::not_a_number<typename M::Scalar>();
  std::int64_t steps = 0;  ///< The steps taken, over all attempts.
  int restarts = 0;        ///< How many restarts were used.

  /// Whether q reaches the target, so that a result can be tested like ClosedFormIk::Nearest.
  [[nodiscard]] explicit operator bool() const noexcept { return converged; }
};

}  // namespace linkwork
