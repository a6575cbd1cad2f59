// Robots from URDF files. It needs pugixml: link to linkwork::urdf. This is all set-up, and
// whatever is wrong with a file throws Error with the line, the link or joint, and the text.
// Units are SI. Time and memory grow about in proportion to the file.
#pragma once

// <windows.h> defines the first two as macros, unless NOMINMAX is set, and X11 defines the third.
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("Convex")
#undef min
#undef max
#undef Convex

#include <linkwork/io/detail/urdf_contents.hpp>
#include <linkwork/model/floating.hpp>
#include <memory>

namespace linkwork {

/// A URDF that has been read and checked. For the model alone, load_urdf is shorter.
class Urdf {
 public:
  /// Reads and checks the URDF at this path. No mesh or other file is opened.
  [[nodiscard]] static Urdf load(const std::filesystem::path& path,
                                 const UrdfOptions& options = {}) {
    return {detail::read_bytes(path, "a URDF"), path, options};
  }

  /// Reads and checks the text of a URDF, in UTF-8, UTF-16 or declared Latin-1.
  [[nodiscard]] static Urdf parse(std::string_view text, const UrdfOptions& options = {}) {
    return {text, {}, options};
  }

  /// Shares the contents of another Urdf. Moving does the same, so the other answers as before.
  Urdf(const Urdf&) = default;

  /// Drops its own contents and shares those of another Urdf, which answers as before.
  Urdf& operator=(const Urdf&) = default;

  /// The robot's name, which may be empty. It lasts as long as this object or a copy of it.
  [[nodiscard]] std::string_view name() const& noexcept { return contents_->name; }

  /// The robot's name from a temporary, as a copy since a view would not last.
  [[nodiscard]] CopiedName name() const&& { return CopiedName(name()); }

  /// One row for each link, depth first from the root, with each link's children in the order of
  /// their joints in the file. That is also the order of the model's frames, joints and
  /// coordinates. The first row carries the gravity and the base. The span lasts as long as
  /// this object or a copy of it, and a row that is copied from it lasts on its own.
  [[nodiscard]] std::span<const TreeRow> rows() const& noexcept {
    return {contents_->rows.begin(), contents_->rows.end()};
  }

  /// A temporary lends no rows, since they would outlive it. Keep the Urdf in a variable.
  void rows() const&& = delete;

  /// The robot, with a frame for each link. Throws Error if more than MaxJoints joints move, or
  /// if the file makes it float.
  template <int MaxJoints = detail::default_capacity(Dynamic)>
  [[nodiscard]] Model<double, Dynamic, MaxJoints> model() const {
    if (const auto& joint = contents_->floating_joint) {
      joint->refuse(
          "a floating joint holds the robot, so load it with load_floating or "
          "Urdf::floating, or lock the joint with UrdfOptions::locked");
    }
    return builder().build<Dynamic, MaxJoints>();
  }

  /// The robot with its root link free. Throws Error if more than MaxJoints joints move.
  template <int MaxJoints = detail::default_capacity(Dynamic)>
  [[nodiscard]] Floating<Model<double, Dynamic, MaxJoints>> floating() const {
    return Floating(builder().build<Dynamic, MaxJoints>());
  }

  /// Whether the robot hangs from the world by a floating joint. Its root is then that joint's
  /// child, and the links before it are left out.
  [[nodiscard]] bool floats() const noexcept { return contents_->floating_joint.has_value(); }

  /// The collision geometry in the links' frames, for Scene::from_file. Shapes are named "link/0",
  /// "link/1", ... A cylinder becomes the capsule of the same axis and radius, which encloses it.
  /// Meshes are left out: load_shapes reads them. A malformed or misplaced <collision> throws only
  /// here.
  [[nodiscard]] RobotShapes shapes() const {
    return detail::read_primitives(contents_->file, contents_->nodes, contents_->rows);
  }

 private:
  Urdf(std::string_view bytes, const std::filesystem::path& path, const UrdfOptions& options)
      : contents_(std::make_shared<const detail::UrdfContents>(bytes, path, options)) {}

  Builder builder() const {
    Builder robot = detail::tree_builder(rows(), {});
    for (const std::string& warning : contents_->warnings) robot.add_warning(warning);
    return robot;
  }

  friend detail::UrdfContents;
  std::shared_ptr<const detail::UrdfContents> contents_;
};

/// The robot of a URDF file. Every link is a frame. The coordinates are the moving joints that
/// mimic no other, in the order of Urdf::rows. Throws Error for a faulty file, with the line.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Model<double, Dynamic, MaxJoints> load_urdf(const std::filesystem::path& path,
                                                          const UrdfOptions& options = {}) {
  return Urdf::load(path, options).model<MaxJoints>();
}

/// The robot of a URDF file, with its root link free. If a floating joint holds the robot, the root
/// is that joint's child. Throws Error for a faulty file, with the line.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Floating<Model<double, Dynamic, MaxJoints>> load_floating(
    const std::filesystem::path& path, const UrdfOptions& options = {}) {
  return Urdf::load(path, options).floating<MaxJoints>();
}

/// The robot of a URDF's text. Every link is a frame. The coordinates are the moving joints that
/// mimic no other, in the order of Urdf::rows. Throws Error for a faulty text, with the line.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Model<double, Dynamic, MaxJoints> parse_urdf(std::string_view text,
                                                           const UrdfOptions& options = {}) {
  return Urdf::parse(text, options).model<MaxJoints>();
}

}  // namespace linkwork

#pragma pop_macro("Convex")
#pragma pop_macro("max")
#pragma pop_macro("min")
