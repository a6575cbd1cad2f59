#include "io/mesh_text.hpp"

namespace mesh_text {

using Eigen::Vector3d;
using lw::detail::text;

namespace {

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string bytes_of_floats(const Vector3d& p) {
  std::string bytes;
  for (const double x : p) bytes += bytes_of(static_cast<float>(x));
  return bytes;
}

std::string words_of(const Vector3d& p) { return text(p.x(), " ", p.y(), " ", p.z()); }

const Vector3d& corner_of(const Part& part, int index) {
  return part.vertices[static_cast<std::size_t>(index)];
}

}  // namespace

Part Part::moved(const Eigen::Affine3d& X) const {
  Part part = *this;
  for (Vector3d& p : part.vertices) p = X * p;
  return part;
}

Part bracket(bool as_polygons) {
  const double outline[][2]{{1, 1}, {7, 1}, {7, 5}, {6, 5}, {6, 2}, {2, 2}, {2, 7}, {1, 7}};
  Part part;
  for (const double z : {0.5, 2.0}) {
    for (const auto& [x, y] : outline) part.vertices.emplace_back(x / 100, y / 100, z / 100);
  }
  const auto add = [&](int a, int b, int c, int d) {
    if (as_polygons) return part.faces.push_back({a, b, c, d});
    part.faces.insert(part.faces.end(), {{a, b, c}, {a, c, d}});
  };
  for (int i = 0; i < 8; ++i) add(i, (i + 1) % 8, 8 + (i + 1) % 8, 8 + i);
  if (as_polygons) {
    part.faces.push_back({7, 6, 5, 4, 3, 2, 1, 0});
    part.faces.push_back({10, 11, 12, 13, 14, 15, 8, 9});
    return part;
  }
  for (const int k : {0, 8}) {
    add(k, k + 1, k + 4, k + 5);
    add(k + 1, k + 2, k + 3, k + 4);
    add(k, k + 5, k + 6, k + 7);
  }
  return part;
}

double distance_to_bracket(const Vector3d& point) {
  const auto to_box = [&](double x0, double y0, double x1, double y1) {
    return Eigen::AlignedBox3d(Vector3d(x0, y0, 0.5), Vector3d(x1, y1, 2))
               .exteriorDistance(100 * point) /
           100;
  };
  return std::min({to_box(1, 1, 7, 2), to_box(6, 1, 7, 5), to_box(1, 1, 2, 7)});
}

std::string binary_stl(const Part& part, Text header) {
  std::string bytes = header;
  bytes.resize(80);
  bytes += bytes_of(static_cast<std::uint32_t>(part.faces.size()));
  for (const std::vector<int>& face : part.faces) {
    bytes.append(12, '\0');
    for (const int i : face) bytes += bytes_of_floats(corner_of(part, i));
    bytes.append(2, '\0');
  }
  return bytes;
}

std::string text_stl(const Part& part) {
  std::string all =
      "solid pi\xe9"
      "ce\n";
  for (const std::vector<int>& face : part.faces) {
    all += " facet normal 0 0 0\n  outer loop\n";
    for (const int i : face) all += text("   vertex ", words_of(corner_of(part, i)), "\n");
    all += "  endloop\n endfacet\n";
  }
  return all + "endsolid\n";
}

std::string obj(const Part& part) {
  std::string all;
  for (const Vector3d& p : part.vertices) all += text("v ", words_of(p), "\n");
  all +=
      "# pi\xe9"
      "ce <1>\nmtllib absent.mtl\nusemtl steel\nvn 0 0 1\n";
  for (const std::vector<int>& face : part.faces) {
    all += "f";
    for (const int i : face) all += text(" ", i + 1, "//1");
    all += "\n";
  }
  return all;
}

std::string collada(const Part& part, Text kind, Text asset, Text nodes, Text libraries) {
  std::string numbers, counts, indices;
  for (const Vector3d& p : part.vertices) numbers += words_of(p) + "\n";
  for (const std::vector<int>& face : part.faces) {
    if (kind == "polygons" && !indices.empty()) indices += "</p><p>";
    counts += text(face.size(), " ");
    for (const int i : face) indices += text(i, " ");
  }
  return text(
      "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n<asset>", asset, "</asset>\n", libraries,
      "<library_geometries><geometry id='part' name='pi\xe9"
      "ce'><mesh>\n"
      "<source id='xyz'><float_array id='all' count='",
      3 * part.vertices.size(), "'>", numbers,
      "</float_array>\n<technique_common><accessor source='#all' count='", part.vertices.size(),
      "' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
      "<param name='Z' type='float'/></accessor></technique_common></source>\n"
      "<vertices id='points'><input semantic='POSITION' source='#xyz'/></vertices>\n<",
      kind, " count='", part.faces.size(),
      "'><input semantic='VERTEX' source='#points' offset='0'/>",
      kind == "polylist" ? text("<vcount>", counts, "</vcount>") : "", "<p>", indices, "</p></",
      kind,
      ">\n</mesh></geometry></library_geometries>\n<library_visual_scenes><visual_scene "
      "id='scene'>",
      nodes,
      "</visual_scene></library_visual_scenes>\n<scene><instance_visual_scene "
      "url='#scene'/></scene>\n</COLLADA>\n");
}

std::string gltf_buffer(const Part& part) {
  std::string bytes;
  for (const Vector3d& p : part.vertices) bytes += bytes_of_floats(p);
  for (const std::vector<int>& face : part.faces) {
    for (const int i : face) bytes += bytes_of(i);
  }
  return bytes;
}

std::string gltf(const Part& part, Text uri, Text nodes) {
  const std::string buffer = gltf_buffer(part);
  const std::size_t split = 12 * part.vertices.size();
  std::string json = text(
      R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],)", "\n", R"("nodes":[)",
      nodes, R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],)", "\n",
      R"("accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count": )",
      part.vertices.size(), R"(},{"bufferView":1,"componentType":5125,"type":"SCALAR","count":)",
      3 * part.faces.size(), R"(}],"bufferViews":[{"buffer":0,"byteLength":)", split,
      R"(},{"buffer":0,"byteOffset":)", split, R"(,"byteLength":)", buffer.size() - split,
      R"(}],"buffers":[{"byteLength":)", buffer.size(),
      uri.empty() ? "" : text(R"(,"uri":")", uri, "\""), "}]}\n");
  if (!uri.empty()) return json;
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto length = [](std::size_t size) { return bytes_of(static_cast<std::uint32_t>(size)); };
  return text("glTF", length(2), length(28 + json.size() + buffer.size()), length(json.size()),
              "JSON", json, length(buffer.size()), std::string("BIN\0", 4), buffer);
}

std::string refusal_of(const std::function<void()>& call) {
  return lw::detail::error_of(call).value_or("accepted");
}

}  // namespace mesh_text
