// Robots from URDF files. It needs pugixml: link to linkwork::urdf. This is all set-up, and
// whatever is wrong with a file throws Error with the line, the link or joint, and the text.
// Units are SI. Time and memory grow about in proportion to the file.
#pragma once

// <windows.h> defines these two as macros, unless NOMINMAX is set.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <linkwork/io/urdf_rows.hpp>
#include <linkwork/io/urdf_shapes.hpp>
#include <memory>

namespace linkwork {

/// A URDF that has been read and checked. For the model alone, load_urdf is shorter.
class Urdf {
 public:
  /// Reads that file and no other.
  [[nodiscard]] static Urdf load(const std::filesystem::path& path,
                                 const UrdfOptions& options = {}) {
    return {detail::read_bytes(path), path.string(), options};
  }

  /// From the bytes of a file, in UTF-8, UTF-16 or declared Latin-1.
  [[nodiscard]] static Urdf parse(std::string_view text, const UrdfOptions& options = {}) {
    return {text, "URDF", options};
  }

  /// The robot's name, which may be empty.
  [[nodiscard]] std::string_view name() const noexcept { return name_; }

  /// One row for each link, depth first from the root, with each link's children in the order of
  /// their joints in the file. That is also the order of the model's frames, joints and
  /// coordinates. The names in the rows last as long as this object or a copy of it.
  [[nodiscard]] std::span<const TreeRow> rows() const noexcept {
    return {rows_.begin(), rows_.end()};
  }

  /// As load_urdf. It throws if more than MaxJoints joints move.
  template <int MaxJoints = detail::default_capacity(Dynamic)>
  [[nodiscard]] Model<double, Dynamic, MaxJoints> model() const {
    return from_tree<Dynamic, MaxJoints>(rows(), options_);
  }

  /// The collision geometry in the links' frames, for Scene::from_file. Shapes are named "link/0",
  /// "link/1", ... A cylinder becomes the capsule of the same axis and radius, which encloses it.
  /// A malformed or misplaced <collision> throws only here.
  [[nodiscard]] RobotShapes shapes() const { return detail::read_shapes(*file_, nodes_); }

 private:
  Urdf(std::string_view bytes, std::string source, const UrdfOptions& options)
      : file_(std::make_shared<const detail::XmlFile>(bytes, std::move(source))),
        options_{options.gravity, options.base} {
    const pugi::xml_node robot = detail::robot_element(*file_);
    name_ = robot.attribute("name").value();
    nodes_ = detail::tree_order(detail::connect_links(*file_, robot));
    rows_ = detail::read_rows(nodes_, options);
  }

  std::shared_ptr<const detail::XmlFile> file_;
  TreeOptions options_;
  std::string_view name_;
  detail::List<detail::UrdfNode> nodes_;
  detail::List<TreeRow> rows_;
};

/// The robot of a URDF file. Every link is a frame. The coordinates are the moving joints that
/// mimic no other, in the order of Urdf::rows.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Model<double, Dynamic, MaxJoints> load_urdf(const std::filesystem::path& path,
                                                          const UrdfOptions& options = {}) {
  return Urdf::load(path, options).model<MaxJoints>();
}

/// Likewise from the text of one.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Model<double, Dynamic, MaxJoints> parse_urdf(std::string_view text,
                                                           const UrdfOptions& options = {}) {
  return Urdf::parse(text, options).model<MaxJoints>();
}

}  // namespace linkwork

#pragma pop_macro("max")
#pragma pop_macro("min")
