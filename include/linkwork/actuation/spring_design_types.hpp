// What spring design is asked, and what it answers.
#pragma once

#include <linkwork/actuation/compensator_types.hpp>
#include <linkwork/actuation/drive.hpp>
#include <linkwork/actuation/spring.hpp>
#include <optional>
#include <vector>

namespace linkwork {

/// Which of a motor's torques design_spring minimises.
enum class SpringObjective {
  peak,  ///< The largest torque, DriveSizing::peak_torque.
  rms    ///< The root mean square over time, DriveSizing::rms_torque.
};

/// The springs to choose from. Give a compensator, or else a finite `max_rate` and `travel`:
/// without bounds the best spring can be infinitely soft or stiff.
struct SpringGoal {
  int coordinate = 0;  ///< The index in q of the coordinate that gets the spring.
  SpringObjective objective = SpringObjective::peak;  ///< The torque to minimise.
  SpringPush push = SpringPush::both;  ///< The sign of the torque that the spring can give.
  double max_rate = std::numeric_limits<double>::infinity();  ///< The largest rate [N m/rad].
  double travel = std::numeric_limits<double>::infinity();    ///< The largest deflection [rad].

  /// A housing that keeps each rate to the travel that its wire leaves. Its wire diameter is
  /// ignored.
  std::optional<Compensator> compensator = {};
};

/// A range of a coordinate's positions.
struct PositionRange {
  double lower = 0;  ///< The lowest position [rad].
  double upper = 0;  ///< The highest position [rad].
};

/// What one spring does for the motor of its coordinate in a duty.
struct SpringEffect {
  Spring spring = {};       ///< The spring that was judged.
  DriveSizing before = {};  ///< The motor's sizing without the spring.
  DriveSizing after = {};   ///< The motor's sizing with the spring.
  double peak_saving = 0;   ///< The fraction of the peak torque saved. Negative if it costs.
  double rms_saving = 0;    ///< The fraction of the RMS torque saved. Negative if it costs.

  /// Where, with some payload, the spring outweighs gravity, so that a motor at rest works against
  /// it. The ranges rise, and their ends are positions of samples.
  std::vector<PositionRange> overcompensated = {};
  double overcompensation = 0;  ///< The most that the spring outweighs gravity by [N m].
};

}  // namespace linkwork
