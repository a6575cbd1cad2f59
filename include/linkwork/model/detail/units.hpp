// Signs that a description is in degrees or millimetres.
#pragma once

#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

/// No arm has a link or a stroke this long [m], and hardly any has none as long in millimetres.
inline constexpr double unlikely_length = 20;

/// Whether an angle is over `turns` turns, unless it is right angles to a few digits, as 9.42 is.
constexpr bool seems_degrees(double angle, double turns = 1) {
  const double size = magnitude(angle);
  if (!(size > turns * deg(361) && size < 1e6)) return false;
  const double right_angles = static_cast<int>((size + deg(45)) / deg(90)) * deg(90);
  return size == static_cast<int>(size) || magnitude(size - right_angles) > 6e-4 * size;
}

constexpr void note_angles(FrameEntry& frame, const Vec3<double>& angles) {
  for (const double angle : {angles.x, angles.y, angles.z}) {
    if (seems_degrees(angle)) frame.odd_angle = static_cast<float>(angle);
  }
}

/// The angle, if a placement is one turn by a round number such as 90 rad, and otherwise zero.
constexpr double round_turn_in(const Pose<double>& X) {
  constexpr std::pair<double, double> cosines[]{
      {30, 0.15425144988758405},  {45, 0.5253219888177297},  {60, -0.9524129804151563},
      {90, -0.4480736161291701},  {120, 0.8141809705265618}, {135, -0.9960878351411849},
      {180, -0.5984600690578581}, {270, 0.9843819506325049}};
  const double cosine = (X.R.x.x + X.R.y.y + X.R.z.z - 1) / 2;
  for (const auto& [angle, its_cosine] : cosines) {
    if (magnitude(cosine - its_cosine) < 1e-12) return angle;
  }
  return 0;
}

/// The bound of a joint's range that seems to be in degrees or millimetres, or zero. Files often
/// give a joint without stops a large range either way, such as 1000, which is no such sign.
/// `may_be_endless` extends that to smaller ranges.
constexpr double odd_bound(const Limits& limits, bool slides, bool may_be_endless) {
  for (const double bound : {limits.upper, limits.lower}) {
    const double size = magnitude(bound);
    if (limits.lower == -limits.upper && (may_be_endless || size >= 999)) break;
    if (slides ? size >= unlikely_length && size < 1e4 : size <= 1080 && seems_degrees(size, 2)) {
      return bound;
    }
  }
  return 0;
}

}  // namespace linkwork::detail
