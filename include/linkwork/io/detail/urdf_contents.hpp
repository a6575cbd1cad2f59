// All that is kept of a URDF once it has been read and checked.
#pragma once

#include <linkwork/io/detail/urdf_free_joints.hpp>
#include <linkwork/io/detail/urdf_rows.hpp>
#include <linkwork/io/detail/urdf_shapes.hpp>
#include <linkwork/io/detail/urdf_slips.hpp>

namespace linkwork::detail {

struct UrdfContents {
  /// The path is empty for a text that comes from no file.
  UrdfContents(std::string_view bytes, const std::filesystem::path& path,
               const UrdfOptions& options)
      : file(bytes, path.empty() ? "URDF" : path.string()),
        nodes(tree_order(connect_links(file, robot_element(file)))),
        floating_joint(take_floating_joint(nodes, options)),
        rows(read_rows(nodes, options)),
        warnings(find_slips(file, nodes)),
        name(file.document().document_element().attribute("name").value()) {
    warn_of_bare_bodies(nodes, rows, warnings);
    unfold_planar_joints(nodes, rows, warnings);
    std::error_code ignored;
    if (!path.empty()) location = std::filesystem::absolute(path, ignored);
  }

  /// Those of a Urdf.
  static const UrdfContents& of(const auto& urdf) { return *urdf.contents_; }

  XmlFile file;
  List<UrdfNode> nodes;
  std::optional<Element> floating_joint;  // that holds the first node
  List<TreeRow> rows;
  std::vector<std::string> warnings;
  std::string_view name;
  std::filesystem::path location;  // absolute, since the working directory may change
};

}  // namespace linkwork::detail
