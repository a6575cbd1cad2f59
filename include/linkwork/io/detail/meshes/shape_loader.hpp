// A URDF's shapes, with its meshes.
#pragma once

#include <linkwork/io/detail/meshes/mesh_file.hpp>
#include <linkwork/io/detail/meshes/mesh_finder.hpp>
#include <linkwork/io/detail/urdf_contents.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A part of a robot outside these widths seems to have the wrong unit, and a vast one has [m].
inline constexpr double smallest_part = 0.001, largest_part = 10, vast_part = 30;

/// The longest edge of the box around some points.
inline double width_of(std::span<const Vec3<double>> points, const Scale& scale = {}) {
  const auto along = [&](double Vec3<double>::*axis, double factor) {
    const auto [least, most] = std::ranges::minmax(points, {}, axis);
    return std::abs(factor) * (most.*axis - least.*axis);
  };
  return std::max({along(&Vec3<double>::x, scale.x), along(&Vec3<double>::y, scale.y),
                   along(&Vec3<double>::z, scale.z)});
}

inline Scale read_scale(const Element& mesh) {
  for (const pugi::xml_attribute attribute : mesh.node().attributes()) {
    const std::string_view name = attribute.name();
    if (name != "scale" && is_slip_of(name, "scale"))
      mesh.refuse("<mesh> has the unknown attribute ", excerpt(name), "; is \"scale\" misspelt?");
  }
  if (mesh.child("scale")) mesh.refuse("<mesh> takes its scale as an attribute, but holds <scale>");
  const Xyz scale = mesh.triple("scale", {1, 1, 1});
  return {scale.x, scale.y, scale.z};
}

/// It goes through the links twice. The first time it only finds the files, so that a missing one
/// is reported at once and the progress has a total.
class ShapeLoader {
 public:
  ShapeLoader(const UrdfContents& urdf, const ShapeOptions& options)
      : urdf_(urdf), options_(options), finder_(urdf.location, options.package_dirs) {}

  RobotShapes load() && {
    check_options({.tolerance = options_.tolerance, .range = options_.range});
    read_links();
    read_files();
    coarsen_if_in_millimetres();
    make_meshes();
    warnings_.clear();
    RobotShapes result = read_links();
    result.warnings = std::move(warnings_);
    return result;
  }

 private:
  using MeshKey = std::pair<std::filesystem::path, std::array<double, 3>>;  // a file and a scale

  struct MadeMesh {
    MeshOptions options = {};
    FileTriangles read = {};
    double width = 1;                       // [m]
    Shape shape = Sphere({0, 0, 0}, 1);     // It stands in until the mesh is made.
    std::optional<Element> needed_by = {};  // a <mesh> of a <collision>
    std::optional<std::string> error = {};

    /// A fault in a mesh that is only drawn is kept for later.
    void attempt(const auto& step) {
      if (!error) error = error_of(step);
      if (error && needed_by) needed_by->refuse(*error);
    }
  };

  RobotShapes read_links() {
    return read_shapes(urdf_.file, urdf_.nodes, urdf_.rows,
                       [this](const Element& link) { return shapes_of(link); });
  }

  LinkShapes shapes_of(const Element& link) {
    LinkShapes found = read_parts(link, "collision");
    if (found.any_extent || !found.all_read || !link.node().child("visual").child("geometry"))
      return found;

    // A drawing is no part of the collision model, so a fault in it only leaves the link uncovered.
    LinkShapes drawn;
    if (const auto error = error_of([&] { drawn = read_parts(link, "visual"); })) {
      warnings_.push_back(
          text(*error, "\nThe link has no collision shape either, so it is uncovered"));
      return found;
    }
    warnings_.push_back(
        link.message("it has no collision shape, so its <visual> is watched instead"));
    drawn.shapes.insert(drawn.shapes.begin(), found.shapes.begin(), found.shapes.end());
    return drawn;
  }

  LinkShapes read_parts(const Element& link, const char* kind) {
    LinkShapes found = read_link_shapes(urdf_.file, link, kind,
                                        [this](const Element& solid) { return read_solid(solid); });
    // Other tools keep further geometry beside a link's own, such as <self_filter>.
    std::erase_if(found.unread, [&](pugi::xml_node node) {
      const std::string_view name = node.name();
      if (!found.any_extent || name == "geometry" || is_slip_of(name, "collision")) return false;
      warn(link.at(node), "the geometry in ", tag(node), " is not watched");
      return true;
    });
    return found;
  }

  std::optional<Shape> read_solid(const Element& solid) {
    const std::string_view kind = solid.node().name();
    if (kind == "mesh") return read_mesh(solid);
    std::optional<Shape> shape = read_primitive(solid);
    if (!shape) return {};
    const Solid<AnyCore> measured = solid_of(*shape);
    const double size = width_of(corners_of(measured.core)) + 2 * measured.radius;
    if (size > largest_part)
      warn(solid, "the size of its ", tag(solid.node()), ", ", size, ",", in_millimetres);
    if (kind != "cylinder") return shape;
    // A cylinder of no length is a disc, where a Cylinder would be a ball.
    const auto& [a, b, radius] = std::get<Capsule<>>(*shape);
    const Vector3<> half(0, 0, std::max(b.z(), 1e-9 * radius));
    return Cylinder(Vector3<>(-half), half, radius);
  }

  Shape read_mesh(const Element& mesh) {
    const Scale scale = read_scale(mesh);
    const std::filesystem::path file = finder_.find(mesh);
    std::error_code ignored;
    const MeshKey key{weakly_canonical(file.parent_path(), ignored) / file.filename(),
                      {scale.x, scale.y, scale.z}};
    MadeMesh& made = meshes_.try_emplace(key, MadeMesh{{scale, options_.tolerance, options_.range}})
                         .first->second;
    if (made.error) mesh.refuse(*made.error);
    const std::string_view part = mesh.node().parent().parent().name();
    if (!made.needed_by && part == "collision") made.needed_by = mesh;

    const std::string its_size = text("the size of its mesh ", excerpt(mesh.name("filename")), ", ",
                                      static_cast<float>(made.width), ",");
    const bool is_coarse = made.options.tolerance > options_.tolerance;
    if (made.width > largest_part || is_coarse) {
      warn(mesh, its_size, in_millimetres, "; if so, give it scale=\"0.001 0.001 0.001\"",
           is_coarse ? text(". Its tolerance is raised to ",
                            static_cast<float>(made.options.tolerance), " m")
                     : "");
    }
    if (made.width < smallest_part)
      warn(mesh, its_size, " is below a millimetre; is its scale too small?");
    return made.shape;
  }

  void read_files() {
    for (auto& entry : meshes_) {
      MadeMesh& made = entry.second;
      made.attempt([&] {
        check_options(made.options);
        made.read = read_mesh_file(entry.first.first);
        made.width = width_of(made.read.vertices, made.options.scale);
      });
    }
  }

  /// A robot in millimetres is to get its warning soon, and to follow parts that are hundreds of
  /// metres wide to 2 mm would take hours.
  void coarsen_if_in_millimetres() {
    const auto is_vast = [](const auto& entry) { return entry.second.width > vast_part; };
    if (std::ranges::none_of(meshes_, is_vast)) return;
    for (auto& [key, made] : meshes_) {
      if (made.width > 2) made.options.tolerance = std::max(options_.tolerance, made.width / 100);
    }
  }

  void make_meshes() {
    const int total = static_cast<int>(meshes_.size());
    for (int done = 0; auto& entry : meshes_) {
      const std::filesystem::path& file = entry.first.first;
      MadeMesh& made = entry.second;
      if (options_.progress) options_.progress({done++, total, file});
      made.attempt([&] { made.shape = mesh_of(std::move(made.read), file, made.options); });
    }
    if (options_.progress && total > 0) options_.progress({total, total});
  }

  void warn(const Element& element, const auto&... parts) {
    warnings_.push_back(element.message(parts...));
  }

  const UrdfContents& urdf_;
  const ShapeOptions& options_;
  MeshFinder finder_;
  std::map<MeshKey, MadeMesh> meshes_;
  std::vector<std::string> warnings_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
