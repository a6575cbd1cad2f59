// A linear spring on one coordinate. For a prismatic coordinate, read m for rad and N for N m.
#pragma once

#include <limits>

namespace linkwork {

/// The sign of the torque that a spring can give. A one-way spring is slack on the other side.
enum class SpringPush {
  both,      ///< Engaged on both sides of its free position.
  positive,  ///< Engaged below its free position.
  negative   ///< Engaged above its free position.
};

/// A linear spring. While engaged, it applies rate * (free_position - q) to its coordinate.
struct Spring {
  int coordinate = 0;                  ///< The index in q of the coordinate that it acts on.
  double rate = 0;                     ///< The torque for each unit of deflection [N m/rad].
  double free_position = 0;            ///< Where it gives no torque [rad]. This sets the preload.
  SpringPush push = SpringPush::both;  ///< The sign of the torque that it can give.
  double travel = std::numeric_limits<double>::infinity();  ///< The largest deflection [rad].
};

}  // namespace linkwork
