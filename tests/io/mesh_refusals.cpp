// A mesh file that cannot be read whole is refused, with its name and the cause.

#include <sys/stat.h>

#include "io/mesh_text.hpp"

using namespace mesh_text;
using saved_text::replaced;
using urdf_text::check_says;

namespace {

std::string refusal(const std::filesystem::path& path, const lw::MeshOptions& options = {}) {
  return refusal_of([&] { (void)lw::load_mesh(path, options); });
}

void check_refuses(const char* name, Text bytes, const char* cause) {
  const support::Folder folder;
  check_says(refusal(folder.write(name, bytes)), {name, cause});
}

std::string collada_with(Text nodes, Text libraries = "") {
  return collada(bracket(), "triangles", "", nodes, libraries);
}

}  // namespace

TEST_CASE("What is no mesh file is refused", "[meshes]") {
  const support::Folder folder;
  check_says(refusal(folder.path / "absent.stl"), {"absent.stl", "no such file"});
  check_says(refusal(folder.path), {"folder"});
  REQUIRE(mkfifo((folder.path / "a.stl").c_str(), 0600) == 0);
  check_says(refusal(folder.path / "a.stl"), {"a.stl", "pipe"});
  check_says(refusal(folder.write("a.gltf", gltf(bracket(), "a.stl"))), {"a.gltf", "a.stl"});
  check_refuses("a.ply", "ply\n", ".stl, .dae, .obj, .gltf or .glb");
  for (const char* name : {"a.stl", "a.dae", "a.obj", "a.gltf", "a.glb"}) {
    check_refuses(name, "", "empty");
    check_refuses(name, "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
                  "git lfs pull");
    check_refuses(name, "<!DOCTYPE html><html>Not found</html>", ": ");
  }
  check_refuses("a.obj", binary_stl(bracket()), "zero bytes");
}

TEST_CASE("A mesh file that is cut short anywhere is refused", "[meshes]") {
  const support::Folder folder;
  for (const auto& [name, bytes] : std::initializer_list<std::pair<const char*, std::string>>{
           {"a.stl", binary_stl(bracket(), "solid")},
           {"b.stl", text_stl(bracket())},
           {"a.dae", collada(bracket())},
           {"a.glb", gltf(bracket(), "")}}) {
    for (std::size_t size = 1; size + 1 < bytes.size(); size += 1 + bytes.size() / 100)
      check_says(refusal(folder.write(name, bytes.substr(0, size))), {name});
  }
  check_refuses("a.stl", binary_stl(bracket()).substr(0, 84 + 50 * 20),
                "promises 28 triangles, but it holds 20");
  check_refuses("a.stl", replaced(text_stl(bracket()), "endsolid", ""), "cut short");
  check_refuses("a.obj", obj(bracket()) + "f 1 2", "three or more");
  folder.write("a.bin", gltf_buffer(bracket()).substr(0, 300));
  check_says(refusal(folder.write("a.gltf", gltf(bracket(), "a.bin"))), {"a.gltf", "cut short"});
}

TEST_CASE("A mesh file with no triangle is refused", "[meshes]") {
  const Part lines{bracket().vertices, {{0, 1}, {1, 2}}};
  check_refuses("a.stl", binary_stl({}), "no triangle");
  check_refuses("a.stl", text_stl({}), "no triangle");
  check_refuses("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\np 1\n", "no triangle");
  check_refuses("a.dae", collada(lines, "lines"), "no triangle");
  check_refuses("a.dae", collada_with("<node/>"), "no triangle");
  check_refuses("a.glb", replaced(gltf(bracket(), ""), R"("indices":1)", R"("mode":   1)"),
                "no triangle");
}

TEST_CASE("A mesh file with a number that is not finite is refused", "[meshes]") {
  for (const double bad : {std::nan(""), HUGE_VAL, 1e300}) {
    Part part = bracket();
    part.vertices[3].y() = bad;
    check_refuses("a.stl", text_stl(part), "finite");
    check_refuses("a.obj", obj(part), "finite");
    check_refuses("a.dae", collada(part), "finite");
    if (bad == 1e300) continue;
    check_refuses("a.stl", binary_stl(part), "finite");
    check_refuses("a.glb", gltf(part, ""), "finite");
  }
  check_refuses("a.dae",
                collada_with("<node><scale>1 nan 1</scale><instance_geometry url='#part'/></node>"),
                "finite");
  for (const std::string unit : {"0", "-1", "inf", "1 mm", ""})
    check_refuses("a.dae", collada(bracket(), "triangles", "<unit meter='" + unit + "'/>"),
                  "the unit");
}

TEST_CASE("A mesh file of which a part would be lost is refused", "[meshes]") {
  const std::string stl = text_stl(bracket()), wavefront = obj(bracket()), dae = collada(bracket());
  check_refuses("a.stl", binary_stl(bracket()) + std::string(50, '\0'),
                "promises 28 triangles, but it holds 29");
  check_refuses("a.stl", replaced(stl, "endloop", "vertex 1 1 1 endloop"),
                "line 8: a facet needs three");
  check_refuses("a.stl", replaced(stl, "vertex 0.07 0.05", "vertex 0.07 O.05"),
                "three finite numbers");
  check_refuses("a.obj", "v 1 2\n" + wavefront, "line 1: \"v 1 2\"");
  check_refuses("a.obj", "v1 2 3\n" + wavefront, "not a statement");
  check_refuses("a.obj", wavefront + "f 0 1 2\n", "counted from 1");
  check_refuses("a.obj", wavefront + "f 1 2 17\n", "out of range");
  check_refuses("a.obj", wavefront + "surf 0 1 0 1 1 2 3 4\n", "export the part as triangles");

  const std::string shown = "<node><instance_geometry url='#part'/></node>";
  check_refuses("a.dae", collada_with(shown + "<node><instance_geometry url='#lid'/></node>"),
                "\"#lid\"");
  check_refuses("a.dae", collada_with(shown + "<node><instance_node url='b.dae#lid'/></node>"),
                "b.dae#lid");
  check_refuses("a.dae", collada_with("<node id='a'><instance_node url='#a'/></node>"),
                "hold themselves");
  check_refuses("a.dae", replaced(dae, "count='28'", ""), "does not hold the 0 faces");
  check_refuses("a.dae", replaced(dae, "count='28'", "count='27'"), "does not hold the 27 faces");
  check_refuses("a.dae", replaced(dae, "count='48'", "count='45'"), "broken");
  check_refuses(
      "a.dae", replaced(dae, "</library_geometries>", "<geometry id='part'/></library_geometries>"),
      "twice");
  check_refuses("a.dae", replaced(dae, "<p>0 1 ", "<p>0 1.0 "), "<p> cannot hold \"1.0\"");
  check_refuses("a.dae", replaced(dae, "<p>0 1 ", "<p>0 -1 "), "<p> cannot hold \"-1\"");
  check_refuses("a.dae", replaced(dae, "p>", "q>"), "does not hold the 28 faces");
  check_refuses("a.dae", replaced(dae, "VERTEX", "NORMAL"), "VERTEX");
  check_refuses("a.dae", replaced(dae, "</p>", "</p><ph/>"), "<ph> is not read");
  check_refuses("a.dae", replaced(dae, "</mesh>", "<quads/></mesh>"), "<quads> is not read");
  check_refuses("a.dae", replaced(dae, "</mesh>", "</mesh><brep/>"), "<brep> is not read");
  check_refuses("a.dae", replaced(dae, "<node>", "<node><skew>45 0 1 0 1 0 0</skew>"),
                "<skew> is not read");
  check_refuses("a.dae",
                replaced(collada(bracket(true), "polylist"), "8 8 </vcount>", "8 7</vcount>"),
                "does not hold");
  check_refuses("a.glb",
                gltf(bracket(), "", R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{}}})"),
                "instancing");

  Part part = bracket();
  part.faces[5][1] = 16;
  check_refuses("a.dae", collada(part), "broken");
  check_refuses("a.glb", gltf(part, ""), "a vertex that it does not have");
}

TEST_CASE("A mesh beyond the limits, or with a bad option, is refused", "[meshes]") {
  const support::Folder folder;
  const std::filesystem::path path = folder.write("a.stl", binary_stl(bracket()));
  check_says(refusal(path, {.scale = 0}), {"scale"});
  check_says(refusal(path, {.tolerance = -1}), {"tolerance"});
  check_says(refusal(path, {.scale = 1e9}), {"a.stl", "scale"});
  std::filesystem::resize_file(path, lw::max_mesh_bytes + 1);
  check_says(refusal(path), {"a.stl", "limit of 256 MB"});

  check_refuses("a.obj", obj({bracket().vertices, {std::vector(10'001, 0)}}), "limit of 10000");

  // Each node shows the next one twice.
  const auto doubled = [](const Part& part, int times) {
    using lw::detail::text;
    std::string nodes = "<node id='0'><instance_geometry url='#part'/></node>";
    for (int i = 0; i < times; ++i)
      nodes += text("<node id='", i + 1, "'><instance_node url='#", i, "'/><instance_node url='#",
                    i, "'/></node>");
    return collada(part, "triangles", "", text("<node><instance_node url='#", times, "'/></node>"),
                   text("<library_nodes>", nodes, "</library_nodes>"));
  };
  check_refuses("a.dae", doubled(bracket(), 40), "100000 nodes");
  check_refuses("a.dae", doubled({bracket().vertices, {5000, {0, 1, 2}}}, 10), "limit of 5000000");
}
