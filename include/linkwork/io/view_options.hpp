// How a sequence of postures is to be shown, and how long it may be.
#pragma once

#include <linkwork/collision/results.hpp>
#include <map>

namespace linkwork {

/// The most postures that write_gltf or an Animation takes.
inline constexpr int max_view_postures = 100'000;

/// How write_gltf plays its postures.
struct ViewOptions {
  double period = 1.0 / 30;  ///< How long each posture is shown, from 1e-6 to 1e6 [s].

  /// More stops to show in red, each as a posture's index and the Certificate::pair that held the
  /// robot there. A proof stops a robot while it is still clear, so no check would find these.
  std::map<std::size_t, WatchedPair> stops = {};
};

}  // namespace linkwork
