// What a monitor answers. Shapes are numbered as the scene lists them: the moving ones from 0, then
// the obstacles group by group. -1 stands for no shape.
#pragma once

#include <bitset>
#include <compare>
#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/unroll.hpp>
#include <linkwork/math/frame.hpp>
#include <span>

namespace linkwork {

/// The most groups that a scene may have, "self" included.
inline constexpr int max_obstacle_groups = 32;

/// The most shapes that may move with the robot in a scene.
inline constexpr int max_moving_shapes = 1024;

/// The most obstacles of a scene that may be graspable.
inline constexpr int max_graspable_parts = 16'384;

/// The most parts that may be attached at one time.
inline constexpr int max_attached_parts = 256;

/// A moving shape, and an obstacle or a later moving shape. An attached part is a moving shape.
struct WatchedPair {
  int moving = -1;  ///< The moving shape's number, or -1 for no pair.
  int other = -1;   ///< The other shape's number, or -1 for no pair.

  /// Orders pairs by `moving`, then by `other`.
  friend constexpr auto operator<=>(const WatchedPair&, const WatchedPair&) = default;
};

/// The nearest pair of one group. Of pairs that are equally near to within rounding, it is the one
/// with the lowest numbers.
struct Proximity {
  double distance;      ///< The pair's distance less its margins [m]. Infinite if there is none.
  WatchedPair pair;     ///< The two shapes that are nearest.
  Vector3<> on_moving;  ///< The moving shape's nearest point in the world, with its margin [m].
  Vector3<> on_other;   ///< The other shape's nearest point in the world, with its margin [m].
  bool stop;            ///< Whether a distance is at or below the group's threshold.
};

/// A pair that Monitor::near_pairs has found. `MaxJoints` is that of the monitor.
template <int MaxJoints = 64>
struct NearPair {
  WatchedPair pair = {};  ///< The two shapes.

  /// The pair's distance less its margins [m].
  double distance = std::numeric_limits<double>::quiet_NaN();
  Vector3<> on_moving = Vector3<>::Zero();  ///< The moving shape's nearest point in the world [m].
  Vector3<> on_other = Vector3<>::Zero();   ///< The other shape's nearest point in the world [m].

  /// The unit vector from the moving shape towards the other. It is zero where their cores meet.
  Vector3<> normal = Vector3<>::Zero();

  /// How fast each coordinate parts those two points along the normal [m/rad or m/m]. That is the
  /// derivative of the distance, wherever it has one.
  Matrix<double, Dynamic, 1, MaxJoints, 1> gradient = {};
};

/// The state of all pairs at one posture, as Monitor::check returns it.
class Clearance {
 public:
  /// Whether any distance is at or below its threshold, or the input is invalid.
  [[nodiscard]] bool stop() const noexcept { return !data_.valid || data_.flags.any(); }

  /// Whether the input was valid. It is false for a non-finite or wrongly sized q, while a bad
  /// value is set, and while a cloud is blind. Then every distance is NaN and every shape is too
  /// close.
  [[nodiscard]] bool valid() const noexcept { return data_.valid; }

  /// The nearest pair of each of the scene's groups, in the scene's order.
  [[nodiscard]] std::span<const Proximity> groups() const& noexcept {
    return {data_.groups.data(), static_cast<std::size_t>(data_.group_count)};
  }

  /// Does not compile, because the span would outlive a temporary Clearance.
  void groups() const&& = delete;

  /// Whether a moving shape or an attached part is in any pair that stops. True for any other
  /// number.
  [[nodiscard]] bool too_close(int moving) const noexcept {
    if (!data_.valid || moving < 0) return true;
    if (moving < data_.moving_count) return data_.flags[static_cast<std::size_t>(moving)];
    for (int i = 0, place = data_.moving_count; i < data_.part_count; ++i, ++place) {
      if (data_.parts[i] == moving) return data_.flags[static_cast<std::size_t>(place)];
    }
    return true;
  }

 private:
  template <int>
  friend class Monitor;

  struct Data {
    bool valid = false;
    int moving_count = 0, group_count = 0, part_count = 0;
    std::bitset<max_moving_shapes + max_attached_parts> flags;
    detail::Array<int, max_attached_parts> parts;
    detail::Array<Proximity, max_obstacle_groups> groups;
  } data_;
};

/// How the proof of a move ended. Anything but `clear` is a stop.
enum class Verdict {
  undecided,  ///< The work limit was reached, a duration is missing, or the input is invalid.
  blocked,    ///< A pair reaches its threshold on the way, or a moving obstacle could make it.
  clear,      ///< Every pair is proven to stay above its threshold all the way.
};

/// What a Monitor proves about a straight move in the coordinates.
struct Certificate {
  Verdict verdict = Verdict::undecided;  ///< How the proof ended. Stop unless it is `clear`.
  double proven = 0;      ///< The fraction of the move, from its start, that is proven clear.
  WatchedPair pair = {};  ///< The pair that blocks it or ended the proof. None for invalid input.
  int evaluations = 0;    ///< How much of ProofOptions::max_evaluations was used.

  /// Whether the whole move is proven clear.
  [[nodiscard]] bool clear() const noexcept { return verdict == Verdict::clear; }
};

/// What Monitor::certify_braking proves about the path to a standstill.
struct BrakingCertificate : Certificate {
  /// The fraction of the velocity from which the robot is proven to stop clear. It is 1 if the
  /// verdict is clear.
  double speed_scale = 0;
};

/// Whether something has touched the robot, as a ContactObserver feels it.
struct Touch {
  bool contact =
      true;  ///< Whether an outside torque is above its threshold, or the input is invalid.
  bool valid = false;  ///< Whether the readings and the time step were good.
  Frame link = {};     ///< The link that was probably touched, if there is valid contact.
};

/// The limits of a proof.
struct ProofOptions {
  /// Bounds the work. Each evaluation is one forward kinematics and one distance. A long move needs
  /// about three for each pair, and a cycle's step none for a pair that has room to spare.
  int max_evaluations = 50'000;

  /// For a retreat: how far below its starting distance a pair that is too close may dip [m].
  /// Rounding is included, so one below about 2e-13 of the robot's and obstacle's size is
  /// undecided.
  double retreat_tolerance = 1e-9;

  /// How long the move takes [s]. Zero means that it is not known, and the proof is then undecided
  /// if it watches an obstacle that has a speed. Braking has a duration of its own.
  double duration = 0;
};

}  // namespace linkwork
