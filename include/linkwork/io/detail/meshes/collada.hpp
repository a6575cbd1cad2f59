// Makes a COLLADA file ready for assimp.
#pragma once

#include <linkwork/io/detail/meshes/collada_faces.hpp>
#include <map>

namespace linkwork::detail {

/// Counts the faces that a scene shows, and refuses a part of it that the file does not hold.
class ColladaScene {
 public:
  explicit ColladaScene(const XmlFile& file) : file_(file) {
    for (const pugi::xml_node library :
         file.document().document_element().children("library_geometries")) {
      for (const pugi::xml_node geometry : library.children("geometry"))
        faces_[geometry] = count_faces_of(file, geometry);
    }
    const auto note = [this](pugi::xml_node node) {
      if (const pugi::xml_attribute id = node.attribute("id"))
        by_url_.emplace(text(node.name(), "#", id.value()), node);
      return false;
    };
    file.document().find_node(note);
  }

  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  std::size_t faces_below(pugi::xml_node parent, int depth = 0) {
    constexpr int deepest = 200, most_nodes = 100'000;
    if (depth > deepest)
      fail(file_.place(parent), " its nodes hold themselves, or lie over ", deepest, " deep");
    if (++nodes_ > most_nodes) fail(file_.place(parent), " it has over ", most_nodes, " nodes");
    constexpr std::string_view instance = "instance_";
    std::size_t faces = 0;
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind == "node") faces += faces_below(node, depth + 1);
      if (kind == "instance_geometry") faces += faces_[target(node, "geometry")];
      if (kind == "instance_node" || kind == "instance_visual_scene")
        faces += faces_below(target(node, kind.substr(instance.size())), depth + 1);
      if (kind == "instance_controller") {
        const pugi::xml_node skin = target(node, "controller").first_child();
        const auto found = by_url_.find(text("geometry", skin.attribute("source").value()));
        if (found != by_url_.end()) faces += faces_[found->second];
      }
    }
    return faces;
  }

 private:
  pugi::xml_node target(pugi::xml_node instance, std::string_view kind) const {
    const std::string_view url = instance.attribute("url").value();
    const auto found = by_url_.find(text(kind, url));
    if (found == by_url_.end())
      fail(file_.place(instance), " ", tag(instance), " names ", excerpt(url),
           ", which is not in the file");
    if (kind == "geometry" && by_url_.count(found->first) > 1)
      fail(file_.place(found->second), " the geometry ", excerpt(url), " is defined twice");
    return found->second;
  }

  const XmlFile& file_;
  std::multimap<std::string, pugi::xml_node> by_url_;  // such as "geometry#part"
  std::map<pugi::xml_node, std::size_t> faces_;        // of each <geometry>
  int nodes_ = 0;
};

/// assimp would read it by the locale of the process.
inline double collada_unit(const XmlFile& file) {
  const pugi::xml_node unit = file.document().document_element().child("asset").child("unit");
  std::string_view written = unit.attribute("meter").as_string("1");
  const std::optional<double> metres = read_mesh_number(take_word(written));
  if (!metres || !is_finite(*metres) || *metres <= 0 || !take_word(written).empty()) {
    fail(file.place(unit), " the unit must be a length above zero, but is ",
         excerpt(unit.attribute("meter").value()));
  }
  return *metres;
}

/// assimp checks an index against the accessor's count alone, and would read beyond a shorter
/// array.
inline void bound_accessor_of(pugi::xml_node array) {
  const pugi::xml_node accessor = array.parent().child("technique_common").child("accessor");
  const unsigned numbers = array.attribute("count").as_uint();
  const unsigned offset = std::min(accessor.attribute("offset").as_uint(), numbers);
  const unsigned most = (numbers - offset) / std::max(accessor.attribute("stride").as_uint(), 1U);
  if (accessor.attribute("count").as_uint() > most) accessor.attribute("count").set_value(most);
}

/// assimp takes a rotation's axis to be of unit length, and would stretch the part otherwise.
inline void normalise_axis_of(const XmlFile& file, pugi::xml_node rotate) {
  std::string_view words = rotate.child_value();
  std::array<double, 4> numbers{};
  for (double& x : numbers) {
    const std::optional<double> number = read_mesh_number(take_word(words));
    if (!number) fail(file.place(rotate), " <rotate> needs four numbers");
    x = *number;
  }
  const auto [x, y, z, angle] = numbers;
  const double length = std::hypot(x, y, z);
  rotate.text() = length == 0
                      ? "0 0 1 0"
                      : text(x / length, " ", y / length, " ", z / length, " ", angle).c_str();
}

/// Also takes out the unit, the up axis and all that only colours, lights or moves the scene.
inline void tidy_collada(const XmlFile& file) {
  std::vector<pugi::xml_node> pending{file.document().document_element()};
  while (!pending.empty()) {
    const pugi::xml_node node = pending.back();
    pending.pop_back();
    if (is_named(node,
                 {"asset", "extra", "bind_material", "instance_light", "instance_camera",
                  "library_images", "library_effects", "library_materials", "library_animations",
                  "library_animation_clips", "library_lights", "library_cameras"})) {
      node.parent().remove_child(node);
      continue;
    }
    if (is_named(node, {"skew"})) refuse_unread(file, node);
    if (is_named(node, {"rotate"})) normalise_axis_of(file, node);
    if (is_named(node, {"float_array"})) bound_accessor_of(node);
    pending.insert(pending.end(), node.begin(), node.end());
  }
}

inline MeshSource collada_source(std::string_view name, std::string bytes) {
  const XmlFile file(std::exchange(bytes, {}), std::string(name), max_mesh_bytes);
  const pugi::xml_node root = file.document().document_element();
  if (!is_named(root, {"COLLADA"}))
    fail(file.place(root), " a .dae file starts with <COLLADA>, not ", tag(root));
  const double unit = collada_unit(file);
  tidy_collada(file);
  const std::size_t faces = ColladaScene(file).faces_below(root.child("scene"));
  if (faces == 0) fail(name, ": its <scene> has no triangle; points and lines make no solid");
  std::ostringstream stream;
  root.print(stream, "", pugi::format_raw);
  return {std::move(stream).str(), faces, unit};
}

}  // namespace linkwork::detail
