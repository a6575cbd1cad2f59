// A picture of what a monitor watches. It needs tinygltf and Qhull: link to linkwork::view.
#pragma once

// <windows.h> defines the first two as macros, unless NOMINMAX is set, and X11 defines the third.
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("Convex")
#undef min
#undef max
#undef Convex

#include <linkwork/io/detail/view/film.hpp>

namespace linkwork {

/// Pictures of a scene that changes, for an animated glTF 2.0 file. Each shows the robot, the parts
/// that it holds, the obstacles and the clouds where a monitor has them. Every call is set-up.
template <int MaxJoints = detail::default_capacity(Dynamic)>
class Animation {
 public:
  /// An animation with no picture yet, which will show each for `period` [s]. Throws Error for a
  /// scene that Monitor refuses, or a period outside 1e-6 to 1e6.
  template <AnyRobot M>
  Animation(const M& model, const Scene& scene, double period = ViewOptions{}.period)
      : film_(detail::watch_of<MaxJoints>(model, scene), scene, period) {}

  /// Adds a picture of a monitor of the same model and scene, at the posture q. `stop` may be the
  /// Certificate::pair that holds the robot there, to be shown in red. Throws Error for another
  /// scene's monitor, a bad posture, a pair that is not watched, or more than max_view_postures.
  void add(const Monitor<MaxJoints>& monitor, const Eigen::VectorXd& q, WatchedPair stop = {}) {
    film_.add(monitor, q, stop);
  }

  /// Writes the pictures so far to a path that ends in .glb, or in .gltf for text. Throws Error if
  /// there is none or the file cannot be written, and then leaves an earlier file as it was.
  void write(const std::filesystem::path& path) const { film_.write(path); }

 private:
  detail::Film<MaxJoints> film_;
};

/// `Animation animation(model, scene)` suits `Monitor monitor(model, scene)`.
template <AnyRobot M>
Animation(const M&, const Scene&, double = 0)
    -> Animation<std::max(M::max_joints, detail::default_capacity(Dynamic))>;

/// Writes a scene around a robot, in each of the postures in turn, as an animated glTF 2.0 file.
/// It shows the shapes with their margins, a line between each group's nearest pair, and the
/// robot's shapes in red where they are too close. Up is against the model's gravity, or else +z.
///
/// The path ends in .glb, or in .gltf for text, and either file holds everything. This is set-up.
/// It throws Error for a scene that Monitor refuses, no posture, a posture of the wrong size or not
/// finite, a bad option, or a file that cannot be written. An earlier file is then left as it was.
template <AnyRobot M>
void write_gltf(const std::filesystem::path& path, const M& model, const Scene& scene,
                const std::vector<Eigen::VectorXd>& postures, const ViewOptions& options = {}) {
  if (postures.size() > max_view_postures)
    detail::fail("there are ", postures.size(), " postures to show; the most is ",
                 max_view_postures);
  Animation animation(model, scene, options.period);
  const Monitor monitor(model, scene);
  for (std::size_t i = 0; i < postures.size(); ++i) {
    const auto stop = options.stops.find(i);
    animation.add(monitor, postures[i], stop == options.stops.end() ? WatchedPair{} : stop->second);
  }
  if (const auto late = options.stops.lower_bound(postures.size()); late != options.stops.end()) {
    detail::fail("there is a stop at posture ", late->first, ", but the last is ",
                 std::ssize(postures) - 1);
  }
  animation.write(path);
}

}  // namespace linkwork

#pragma pop_macro("Convex")
#pragma pop_macro("max")
#pragma pop_macro("min")
