// Room for the points that a camera sees.
#pragma once

namespace linkwork {

/// The largest capacity that a point cloud may have.
inline constexpr int max_cloud_points = 10'000'000;

/// An obstacle that is a ball around each of some points in the world. It holds no point itself, so
/// its own distances are NaN. A Monitor makes room for the points, and set_points gives them.
struct PointCloud {
  int capacity = 0;  ///< The most points that it can hold. A monitor takes about 60 bytes for each.
  double radius = 0;  ///< The radius of each point's ball [m].
};

}  // namespace linkwork
