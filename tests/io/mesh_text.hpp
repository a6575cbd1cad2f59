// One part as the bytes of each mesh format.
#pragma once

#include <linkwork/io/meshes.hpp>

#include "io/saved_text.hpp"
#include "io/urdf_text.hpp"
#include "support/folder.hpp"

namespace mesh_text {

using urdf_text::Text;

struct Part {
  std::vector<Eigen::Vector3d> vertices;
  std::vector<std::vector<int>> faces;

  Part moved(const Eigen::Affine3d& X) const;
};

/// A bracket that no mirror maps to itself. Seen from above it is a U with legs of two lengths. Its
/// faces are triangles, or else rectangles and two concave polygons.
Part bracket(bool as_polygons = false);

/// The bracket's distance from a point outside it, from its three boxes.
double distance_to_bracket(const Eigen::Vector3d& point);

std::string binary_stl(const Part& part, Text header = "");
std::string text_stl(const Part& part);
std::string obj(const Part& part);

/// The part is the geometry "#part", in a list of this kind: triangles, polylist or polygons.
std::string collada(const Part& part, Text kind = "triangles", Text asset = "",
                    Text nodes = "<node><instance_geometry url='#part'/></node>",
                    Text libraries = "");

/// The part is mesh 0, and node 0 is the scene. With no `uri`, it is a .glb file.
std::string gltf(const Part& part, Text uri, Text nodes = R"({"mesh":0})");
std::string gltf_buffer(const Part& part);

/// The message of the lw::Error that a call throws, or else "accepted".
std::string refusal_of(const std::function<void()>& call);

}  // namespace mesh_text
