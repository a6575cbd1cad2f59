// One part in every format, unit and mirroring, and however an editor saved it, gives one distance.

#include "io/mesh_text.hpp"

using namespace mesh_text;
using namespace saved_text;
using Eigen::Affine3d;
using Eigen::Vector3d;

namespace {

lw::Mesh loaded(Text name, Text bytes, const lw::MeshOptions& options = {}) {
  const support::Folder folder;
  folder.write("my part.bin", gltf_buffer(bracket()));
  return lw::load_mesh(folder.write(name, bytes), options);
}

/// CHECKs the distances from points around the bracket, which X places, and in its notch.
void check_is_bracket(const lw::Mesh& mesh, const Affine3d& X = Affine3d::Identity()) {
  for (const Vector3d& p :
       {Vector3d(0.04, 0.04, 0.012), Vector3d(0.035, 0.03, 0.025), Vector3d(0.05, 0.03, 0),
        Vector3d(0.06, 0.07, 0.01), Vector3d(0, 0, 0), Vector3d(0.09, 0.03, 0.05)}) {
    const double shortfall =
        distance_to_bracket(p) - lw::distance(mesh, lw::Sphere(Vector3d(X * p), 0));
    CAPTURE(p.x(), p.y(), p.z());
    CHECK((shortfall >= 0 && shortfall <= mesh.tolerance()));
  }
  CHECK(lw::distance(mesh, lw::Sphere(Vector3d(X * Vector3d(0.04, 0.015, 0.012)), 0)) <= 0);
}

/// CHECKs that a file has just the bracket's triangles, which is quicker than making its mesh.
void check_reads_as_bracket(Text name, Text bytes) {
  const support::Folder folder;
  folder.write("my part.bin", gltf_buffer(bracket()));
  const lw::detail::FileTriangles read = lw::detail::read_mesh_file(folder.write(name, bytes));
  const Part part = bracket();
  REQUIRE(read.triangles.size() == part.faces.size());
  double worst = 0;
  for (std::size_t i = 0; i < 3 * part.faces.size(); ++i) {
    const auto [x, y, z] = read.vertices[static_cast<std::size_t>(read.triangles[i / 3][i % 3])];
    worst = std::max(worst, (part.vertices[static_cast<std::size_t>(part.faces[i / 3][i % 3])] -
                             Vector3d(x, y, z))
                                .norm());
  }
  CHECK(worst <= read.rounding);
  CHECK(read.rounding < 1e-7);
}

std::string upper_case(std::string text) {
  for (char& letter : text) letter = std::toupper(letter, std::locale::classic());
  return text;
}

}  // namespace

TEST_CASE("One part gives one distance in every format, unit and mirroring", "[meshes]") {
  for (const Vector3d& scale : {Vector3d(1, 1, 1), Vector3d(0.001, 0.001, 0.001),
                                Vector3d(1, -1, 1), Vector3d(-0.0254, 0.001, 2)}) {
    const Affine3d to_file(scale.cwiseInverse().asDiagonal());
    const Part part = bracket().moved(to_file), polygons = bracket(true).moved(to_file);
    for (const auto& [name, bytes] : std::initializer_list<std::pair<const char*, std::string>>{
             {"binary.stl", binary_stl(part)},
             {"SOLID.STL", binary_stl(part, "solid part\n")},
             {"text.stl", utf8(text_stl(part))},
             {"triangles.obj", obj(part)},
             {"polygons.OBJ", obj(polygons)},
             {"triangles.dae", collada(part)},
             {"polylist.DAE", collada(polygons, "polylist")},
             {"polygons.dae", collada(polygons, "polygons")},
             {"part.Glb", gltf(part, "")}}) {
      CAPTURE(name, scale.x(), scale.y());
      check_is_bracket(loaded(name, bytes, {.scale = {scale.x(), scale.y(), scale.z()}}));
    }
  }
  check_is_bracket(loaded("part.gltf", gltf(bracket(), "my%20part.bin")));
}

TEST_CASE("A COLLADA file's unit and transforms apply, and its up axis does not", "[meshes]") {
  const Part in_inches = bracket().moved(Affine3d(Eigen::Scaling(1 / 0.0254)));
  const CommaLocale locale;
  for (const std::string up : {"X_UP", "Y_UP", "Z_UP"}) {
    const std::string asset = "<unit name='inch' meter='0.0254'/><up_axis>" + up + "</up_axis>";
    check_is_bracket(loaded("a.dae", collada(in_inches, "triangles", asset)));
    const std::string nodes =
        "<node><translate>10 0 0</translate><rotate>0 0 2 90</rotate><node>"
        "<matrix>-1 0 0 0  0 1 0 20  0 0 1 0  0 0 0 1</matrix><scale>1 1 -1</scale>"
        "<instance_geometry url='#part'/></node></node>";
    check_is_bracket(loaded("a.dae", collada(in_inches, "triangles", asset, nodes)),
                     Eigen::Translation3d(0.254, 0, 0) *
                         Eigen::AngleAxisd(lw::deg(90), Vector3d::UnitZ()) *
                         Eigen::Translation3d(0, 0.508, 0) * Eigen::Scaling(-1.0, 1.0, -1.0));
  }
}

TEST_CASE("A part that several nodes show is in each place", "[meshes]") {
  const std::string library =
      "<library_nodes><node id='one'><instance_geometry url='#part'/></node></library_nodes>";
  const std::string nodes =
      "<node><instance_node url='#one'/></node><node><translate>0 0 1</translate><instance_node "
      "url='#one'/></node>";
  for (const lw::Mesh& mesh :
       {loaded("a.dae", collada(bracket(), "triangles", "", nodes, library)),
        loaded("a.glb", gltf(bracket(), "",
                             R"({"mesh":0,"children":[1]},{"mesh":0,"translation":[0,0,1]})"))}) {
    check_is_bracket(mesh);
    check_is_bracket(mesh, Affine3d(Eigen::Translation3d(0, 0, 1)));
  }
}

TEST_CASE("A mesh encloses a part that float holds badly", "[meshes]") {
  // Drawn 100 m away, where floats are 8 micrometres apart, and brought back by a node.
  const Part far = bracket().moved(Affine3d(Eigen::Translation3d(100.1, -100.1, 100.1)));
  check_is_bracket(
      loaded("a.dae", collada(far, "triangles", "",
                              "<node><translate>-100.1 100.1 -100.1</translate><instance_geometry "
                              "url='#part'/></node>")));
}

TEST_CASE("The triangles of a concave polygon have just its area", "[meshes]") {
  const support::Folder folder;
  std::mt19937 random(5);
  for (int trial = 0; trial < 200; ++trial) {
    // Columns of whole heights, so that many corners lie in line or are repeated.
    const int columns = 2 + trial % 7;
    Part part{{{0, 0, 0}, {1.0 * columns, 0, 0}}, {{}}};
    double area = 0;
    for (int x = columns; x > 0; --x) {
      const auto height = static_cast<double>(1 + random() % 4);
      part.vertices.insert(part.vertices.end(), {{1.0 * x, height, 0}, {x - 1.0, height, 0}});
      area += height;
    }
    const int count = 2 + 2 * columns;
    for (int i = 0; i < count; ++i)
      part.faces[0].push_back((trial + (trial % 2 == 0 ? i : count - i)) % count);
    const Affine3d X(Eigen::AngleAxisd(trial % 3, Vector3d(0.6, 0, 0.8)));
    const auto read = lw::detail::read_mesh_file(folder.write("a.obj", obj(part.moved(X))));
    for (const std::array<int, 3>& triangle : read.triangles) {
      const auto at = [&](std::size_t k) {
        return read.vertices[static_cast<std::size_t>(triangle[k])];
      };
      area -= norm(cross(at(1) - at(0), at(2) - at(0))) / 2;
    }
    CAPTURE(trial);
    CHECK(std::abs(area) < 1e-4);
  }
}

TEST_CASE("A polygon that touches or crosses itself is covered", "[meshes]") {
  const std::string square =
      "v 0 0 0\nv .09 0 0\nv .09 .09 0\nv 0 .09 0\nv .03 .03 0\nv .03 .06 0\nv .06 .06 0\nv .06 "
      ".03 0\n";
  for (const char* face : {"f 1 2 3 4 1 5 6 7 8 5", "f 1 2 2 3 3 4 4", "f 1 2 3 4 1 2 3 4"}) {
    CAPTURE(face);
    const lw::Mesh mesh = loaded("a.obj", square + face);
    for (const double x : {0.015, 0.075}) {
      CHECK(lw::distance(mesh, lw::Sphere({x, 0.045, 0}, 0)) <= 0);
      CHECK(lw::distance(mesh, lw::Sphere({0.045, x, 0}, 0)) <= 0);
    }
  }
  const lw::Mesh frame = loaded("a.obj", square + "f 1 2 3 4 1 5 6 7 8 5");
  CHECK(lw::distance(frame, lw::Sphere({0.045, 0.045, 0}, 0)) >= 0.015 - frame.tolerance());
}

TEST_CASE("Every encoding and line end of a text mesh gives the same triangles", "[meshes]") {
  const CommaLocale locale;
  for (const auto& [name, latin1] : std::initializer_list<std::pair<const char*, std::string>>{
           {"a.stl", text_stl(bracket())},
           {"a.obj", obj(bracket())},
           {"a.dae", collada(bracket())},
           {"a.gltf", gltf(bracket(), "my part.bin")}}) {
    for (int number = 0; Text form : every_form(latin1)) {
      CAPTURE(name, number++);
      check_reads_as_bracket(name, form);
    }
    CAPTURE(name);
    check_reads_as_bracket(name, latin1.substr(0, latin1.size() - 1));
    check_reads_as_bracket(name, replaced(latin1, "\n", " \t\n\n\t "));
  }
}

TEST_CASE("Other spellings of a mesh file give the same triangles", "[meshes]") {
  const std::string stl = text_stl(bracket()), wavefront = obj(bracket()), dae = collada(bracket());
  const std::string textured =
      "<library_images><image id='i'><init_from>absent.png</init_from></image></library_images>"
      "<library_materials><material id='m'><instance_effect "
      "url='#absent'/></material></library_materials>";
  for (int number = 0;
       const auto& [name, bytes] : std::initializer_list<std::pair<const char*, std::string>>{
           {"a.stl", upper_case(stl)},
           {"a.stl", replaced(stl, "\n", " ")},
           {"a.stl", replaced(stl, "0.", "0,")},
           {"a.stl", replaced(stl, "normal 0 0 0", "normal -nan(ind) 1.#QNAN nan")},
           {"a.stl", replaced(stl, "endfacet\n", "endfacet\nendsolid a vertex\nsolid a vertex\n")},
           {"a.stl", replaced(stl, "endsolid", "end solid")},
           {"a.stl", binary_stl(bracket(), "\xff\xfe")},
           {"a.stl", binary_stl(bracket()) + "\r\n"},
           {"a.obj", replaced(wavefront, " 0.", " .")},
           {"a.obj", replaced(wavefront, " 0.", "\t+0,")},
           {"a.obj", replaced(wavefront, "\nv ", " 1 0.5 0 # with a colour\nv ")},
           {"a.obj", replaced(wavefront, "//1 ", "/7/9 \\\n")},
           {"a.obj", replaced(replaced(wavefront, "\nf", "\ng a\nl 1 2\nf"), " 16//", " -1//")},
           {"a.dae", replaced(dae, "0.005\n", "0.005 <!-- z --> ")},
           {"a.dae", replaced(dae, "0.0", "0,0")},
           {"a.dae", replaced(dae, "<p>0 1 ", "<p>0<!-- -->\t1 ")},
           {"a.dae", replaced(dae, "</mesh>", "<lines count='1'/><polylist count='0'/></mesh>")},
           {"a.dae", collada(bracket(), "triangles", "<unit meter='1,0'/>",
                             "<node><instance_geometry url='#part'/></node>", textured)}}) {
    CAPTURE(number++);
    check_reads_as_bracket(name, bytes);
  }
}
