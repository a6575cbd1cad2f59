// A glTF document of coloured triangles and of nodes that jump from place to place.
#pragma once

#include <tiny_gltf.h>

#include <bit>
#include <cstdint>
#include <linkwork/io/detail/view/skin.hpp>
#include <map>
#include <sstream>

namespace linkwork::detail {

/// The bytes of the first character, or 0 if that is a NUL or is not UTF-8.
inline std::size_t character_length(std::string_view name) {
  const auto first = static_cast<unsigned char>(name[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) return first == 0 ? 0 : 1;
  if (length == 1 || length > 4 || length > name.size()) return 0;
  std::uint32_t code = first & (0x7fU >> length);
  for (const char byte : name.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  const std::uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

/// JSON holds only Unicode, so any other byte becomes the replacement character.
inline std::string as_unicode(std::string_view name) {
  std::string result;
  while (!name.empty()) {
    const std::size_t length = character_length(name);
    result += length > 0 ? name.substr(0, length) : "\xef\xbf\xbd";
    name.remove_prefix(std::max(length, std::size_t{1}));
  }
  return result;
}

/// glTF's numbers are floats.
inline float as_float(double number) {
  if (!(std::abs(number) < 1e30)) fail("a length of ", number, " m is too large for a glTF file");
  return static_cast<float>(number);
}

class Gltf {
 public:
  /// Node 0 is the root.
  explicit Gltf(std::string_view root) {
    model_.asset.version = "2.0";
    model_.asset.generator = "linkwork";
    model_.buffers.emplace_back();
    model_.nodes.emplace_back().name = root;
    model_.scenes.emplace_back().nodes = {0};
    model_.defaultScene = 0;
  }

  /// Red, green, blue and opacity, with the colours in linear light.
  int add_material(std::string_view name, const std::array<double, 4>& colour) {
    tinygltf::Material& material = model_.materials.emplace_back();
    material.name = name;
    material.pbrMetallicRoughness.baseColorFactor.assign(colour.begin(), colour.end());
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.6;
    material.alphaMode = colour[3] < 1 ? "BLEND" : "OPAQUE";
    material.doubleSided = true;  // A mesh may be open or inside out.
    return last_of(model_.materials);
  }

  /// Dots have no surface to be lit, so they glow.
  int add_glow(std::string_view name, const std::array<double, 3>& colour) {
    const int material = add_material(name, {colour[0], colour[1], colour[2], 1});
    model_.materials.back().emissiveFactor.assign(colour.begin(), colour.end());
    return material;
  }

  /// Stores triangles, for any number of nodes. Without normals, viewers shade them flat.
  tinygltf::Primitive add_triangles(const Skin& skin) {
    std::vector<std::uint32_t> indices;
    for (const auto& face : skin.faces) indices.insert(indices.end(), face.begin(), face.end());
    tinygltf::Primitive triangles = add_points(skin.vertices);
    triangles.mode = TINYGLTF_MODE_TRIANGLES;
    triangles.indices = add_accessor(indices, 1, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    return triangles;
  }

  tinygltf::Primitive add_points(const std::vector<Vec3<double>>& points) {
    std::vector<float> numbers;
    for (const auto& [x, y, z] : points)
      numbers.insert(numbers.end(), {as_float(x), as_float(y), as_float(z)});
    tinygltf::Primitive dots;
    dots.mode = TINYGLTF_MODE_POINTS;
    dots.attributes["POSITION"] = add_accessor(numbers, 3, TINYGLTF_TARGET_ARRAY_BUFFER);
    return dots;
  }

  int add_node(int parent, std::string_view name) {
    model_.nodes.emplace_back().name = as_unicode(name);
    node(parent).children.push_back(last_of(model_.nodes));
    return last_of(model_.nodes);
  }

  /// Gives a node what it shows, and returns the node.
  int dress(int index, tinygltf::Primitive primitive, int material) {
    primitive.material = material;
    tinygltf::Mesh& mesh = model_.meshes.emplace_back();
    mesh.name = node(index).name;
    mesh.primitives = {primitive};
    node(index).mesh = last_of(model_.meshes);
    return index;
  }

  /// These two hold from `time` [s] on. A node gets its times in order, and the first is 0.
  void set_pose(int index, double time, const Vec3<double>& p, const Eigen::Matrix3d& R) {
    const Eigen::Quaternion<double, Eigen::DontAlign> turn(R);
    set(index, "translation", node(index).translation, time, {p.x, p.y, p.z});
    set(index, "rotation", node(index).rotation, time, {turn.x(), turn.y(), turn.z(), turn.w()});
  }
  void set_scale(int index, double time, const Vec3<double>& scale) {
    set(index, "scale", node(index).scale, time, {scale.x, scale.y, scale.z});
  }

  /// The file's bytes, with an animation that lasts until `end` [s] if anything changes.
  std::string finish(double end, bool binary) && {
    for (auto& [target, track] : tracks_) {
      if (track.times.size() > 1) add_channel(target, std::move(track), end);
    }
    std::ostringstream bytes;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, bytes, false, binary) || !bytes)
      fail("tinygltf could not write the picture");
    return bytes.str();
  }

 private:
  using Target = std::pair<int, std::string_view>;  // a node and its property

  /// The changes of one property.
  struct Track {
    std::vector<float> times, values, latest;

    void add(double time) {
      times.push_back(static_cast<float>(time));
      values.insert(values.end(), latest.begin(), latest.end());
    }
  };

  static int last_of(const auto& items) { return static_cast<int>(items.size()) - 1; }

  tinygltf::Node& node(int index) { return model_.nodes[static_cast<std::size_t>(index)]; }

  /// `still` is what a viewer shows while it does not play.
  void set(int index, std::string_view property, std::vector<double>& still, double time,
           std::initializer_list<double> numbers) {
    std::vector<float> value(numbers.size());
    std::ranges::transform(numbers, value.begin(), as_float);
    Track& track = tracks_[{index, property}];
    if (value == track.latest) return;
    if (track.times.empty()) still.assign(value.begin(), value.end());
    track.latest = value;
    track.add(time);
  }

  void add_channel(const Target& target, Track track, double end) {
    track.add(end);
    model_.animations.resize(1);
    tinygltf::Animation& animation = model_.animations[0];
    animation.name = "postures";
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = add_accessor(track.times, 1, 0);
    sampler.output = add_accessor(track.values, track.latest.size(), 0);
    sampler.interpolation = "STEP";
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = last_of(animation.samplers);
    channel.target_node = target.first;
    channel.target_path = target.second;
  }

  /// Stores rows of `width` numbers, for a `target` of the graphics card or else 0.
  template <class Number>
  int add_accessor(const std::vector<Number>& numbers, std::size_t width, int target) {
    static_assert(std::endian::native == std::endian::little, "glTF's numbers are little-endian");
    std::vector<unsigned char>& data = model_.buffers[0].data;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = numbers.size() * sizeof(Number);
    view.target = target;
    if (view.byteOffset + view.byteLength > 1'000'000'000)
      fail("the picture would take more than 1 GB; give fewer postures or smaller meshes");
    const auto* bytes = reinterpret_cast<const unsigned char*>(numbers.data());
    data.insert(data.end(), bytes, bytes + view.byteLength);

    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = last_of(model_.bufferViews);
    accessor.componentType = std::integral<Number> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                   : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = width == 1   ? TINYGLTF_TYPE_SCALAR
                    : width == 3 ? TINYGLTF_TYPE_VEC3
                                 : TINYGLTF_TYPE_VEC4;
    accessor.count = numbers.size() / width;
    accessor.minValues.assign(width, infinity);
    accessor.maxValues.assign(width, -infinity);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const auto number = static_cast<double>(numbers[i]);
      accessor.minValues[i % width] = std::min(accessor.minValues[i % width], number);
      accessor.maxValues[i % width] = std::max(accessor.maxValues[i % width], number);
    }
    return last_of(model_.accessors);
  }

  tinygltf::Model model_;
  std::map<Target, Track> tracks_;
};

}  // namespace linkwork::detail
