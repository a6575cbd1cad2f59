// A URDF's shapes, with its meshes.
#pragma once

#include <linkwork/io/detail/meshes/mesh_file.hpp>
#include <linkwork/io/detail/meshes/mesh_finder.hpp>
#include <linkwork/io/detail/urdf_contents.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A part of a robot that is larger than this, or smaller than that, has the wrong unit [m].
inline constexpr double largest_part = 10, smallest_part = 0.001;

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
    make_meshes();
    warnings_.clear();
    RobotShapes result = read_links();
    result.warnings = std::move(warnings_);
    return result;
  }

 private:
  using MeshKey = std::pair<std::filesystem::path, std::array<double, 3>>;  // a file and a scale

  struct MadeMesh {
    Shape shape = Sphere({0, 0, 0}, 1);  // It stands in until the mesh is made.
    double size = 1;                     // [m]
    std::optional<std::string> error = {};
    std::optional<Element> needed_by = {};  // a <mesh> of a <collision>
  };

  RobotShapes read_links() {
    return read_shapes(urdf_.file, urdf_.nodes, urdf_.rows,
                       [this](const Element& link) { return shapes_of(link); });
  }

  LinkShapes shapes_of(const Element& link) {
    const auto read = [&](const char* kind) {
      return read_link_shapes(urdf_.file, link, kind,
                              [this](const Element& solid) { return read_solid(solid); });
    };
    LinkShapes found = read("collision");
    if (found.any_extent || !found.all_read || !link.node().child("visual").child("geometry"))
      return found;

    // A drawing is no part of the collision model, so a fault in it only leaves the link uncovered.
    LinkShapes drawn;
    if (const auto error = error_of([&] { drawn = read("visual"); })) {
      warnings_.push_back(
          text(*error, "\nThe link has no collision shape either, so it is uncovered"));
      return found;
    }
    warnings_.push_back(
        link.message("it has no collision shape, so its <visual> is watched instead"));
    drawn.shapes.insert(drawn.shapes.begin(), found.shapes.begin(), found.shapes.end());
    return drawn;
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
    const auto [x, y, z] = read_scale(mesh);
    std::error_code ignored;
    const std::filesystem::path file = finder_.find(mesh);
    MadeMesh& made =
        meshes_[{weakly_canonical(file.parent_path(), ignored) / file.filename(), {x, y, z}}];
    if (made.error) mesh.refuse(*made.error);
    const pugi::xml_node part = mesh.node().parent().parent();
    if (!made.needed_by && part.name() == std::string_view("collision")) made.needed_by = mesh;

    const std::string its_size = text("the size of its mesh ", excerpt(mesh.name("filename")), ", ",
                                      static_cast<float>(made.size), ",");
    if (made.size > largest_part)
      warn(mesh, its_size, in_millimetres, "; if so, give it scale=\"0.001 0.001 0.001\"");
    if (made.size < smallest_part)
      warn(mesh, its_size, " is below a millimetre; is its scale too small?");
    return made.shape;
  }

  void make_meshes() {
    ShapeProgress progress{.total = static_cast<int>(meshes_.size())};
    for (auto& entry : meshes_) {
      progress.file = entry.first.first;
      if (options_.progress) options_.progress(progress);
      MadeMesh& made = entry.second;
      made.error = error_of([&] { make_mesh(entry.first, made); });
      if (made.error && made.needed_by) made.needed_by->refuse(*made.error);
      ++progress.done;
    }
    progress.file.clear();
    if (options_.progress && progress.total > 0) options_.progress(progress);
  }

  void make_mesh(const MeshKey& key, MadeMesh& made) const {
    const auto& [file, factors] = key;
    const MeshOptions options{
        {factors[0], factors[1], factors[2]}, options_.tolerance, options_.range};
    check_options(options);
    FileTriangles read = read_mesh_file(file);
    made.size = width_of(read.vertices, options.scale);
    made.shape = mesh_of(std::move(read), file, options);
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
