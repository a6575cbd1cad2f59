// How the search for the nearest closed-form solution ended.
#pragma once

namespace linkwork {

/// What ClosedFormIk::nearest found.
enum class ClosedFormIkStatus {
  found,           ///< A posture within the limits gives the pose.
  out_of_reach,    ///< No posture gives the pose.
  outside_limits,  ///< Some postures give the pose, but none within the limits.
  invalid_input    ///< A number is not finite, a size is wrong, or the pose is not rigid.
};

}  // namespace linkwork
