// Pictures are read back and played as a viewer would, and compared with what the monitor sees.
#include <sys/resource.h>

#include <csignal>
#include <cstring>
#include <linkwork/geometry/distance.hpp>

#include "gltf/every_shape.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/matrices.hpp"

namespace {

namespace lw = linkwork;
namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using Eigen::Vector3d;

class Picture {
 public:
  explicit Picture(const fs::path& path) {
    tinygltf::TinyGLTF reader;
    std::string errors, warnings;
    const bool is_read = path.extension() == ".gltf"
                             ? reader.LoadASCIIFromFile(&file, &errors, &warnings, path.string())
                             : reader.LoadBinaryFromFile(&file, &errors, &warnings, path.string());
    REQUIRE(errors + warnings == "");
    REQUIRE(is_read);
  }

  /// The node that draws the shape or line of this name.
  int node(const std::string& name) const {
    for (int i = 0; const tinygltf::Node& each : file.nodes) {
      if (each.name == name && each.mesh >= 0) return i;
      ++i;
    }
    FAIL("there is no node named " << name);
    return -1;
  }

  /// In the frame of the root, which is the world. A negative time gives the still picture.
  Eigen::Affine3d placement(int index, double time) const {
    if (index == 0) return Eigen::Affine3d::Identity();
    const auto holds = [&](const tinygltf::Node& parent) {
      return std::ranges::count(parent.children, index) > 0;
    };
    const auto parent = std::ranges::find_if(file.nodes, holds) - file.nodes.begin();
    return placement(static_cast<int>(parent), time) * own_placement(index, time);
  }

  Eigen::Affine3d own_placement(int index, double time) const {
    const tinygltf::Node& own = at(file.nodes, index);
    const auto p = property(index, "translation", own.translation, {0, 0, 0}, time);
    const auto r = property(index, "rotation", own.rotation, {0, 0, 0, 1}, time);
    const auto s = property(index, "scale", own.scale, {1, 1, 1}, time);
    return Eigen::Translation3d(p[0], p[1], p[2]) * Eigen::Quaterniond(r.data()) *
           Eigen::Scaling(s[0], s[1], s[2]);
  }

  bool shows(const std::string& name, double time) const {
    return !placement(node(name), time).linear().isZero(0);
  }

  /// Three corners for each triangle, in the world.
  std::vector<Vector3d> corners(const std::string& name, double time) const {
    const tinygltf::Primitive& triangles = primitive(name);
    const auto numbers = read<float>(triangles.attributes.at("POSITION"));
    const Eigen::Affine3d X = placement(node(name), time);
    std::vector<Vector3d> result;
    for (const std::size_t i : read<std::uint32_t>(triangles.indices))
      result.push_back(X * Vector3d(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]));
    return result;
  }

  bool is_red(const std::string& name) const {
    const auto& colour =
        at(file.materials, primitive(name).material).pbrMetallicRoughness.baseColorFactor;
    return colour[0] > 0.5 && colour[1] < 0.1 && colour[2] < 0.1;
  }

  tinygltf::Model file;

 private:
  template <class T>
  static const T& at(const std::vector<T>& items, int index) {
    return items.at(static_cast<std::size_t>(index));
  }

  const tinygltf::Primitive& primitive(const std::string& name) const {
    return at(file.meshes, at(file.nodes, node(name)).mesh).primitives.at(0);
  }

  template <class Number>
  std::vector<Number> read(int accessor) const {
    const tinygltf::BufferView& view =
        at(file.bufferViews, at(file.accessors, accessor).bufferView);
    std::vector<Number> numbers(view.byteLength / sizeof(Number));
    std::memcpy(numbers.data(), file.buffers[0].data.data() + view.byteOffset, view.byteLength);
    return numbers;
  }

  std::vector<double> property(int index, const std::string& name, const std::vector<double>& still,
                               const std::vector<double>& unset, double time) const {
    for (const tinygltf::Animation& animation : file.animations) {
      for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (time < 0 || channel.target_node != index || channel.target_path != name) continue;
        const tinygltf::AnimationSampler& sampler = at(animation.samplers, channel.sampler);
        const auto times = read<float>(sampler.input), values = read<float>(sampler.output);
        const auto key = std::ranges::upper_bound(times, time) - times.begin() - 1;
        const auto first = values.begin() + key * std::ssize(unset);
        return {first, first + std::ssize(unset)};
      }
    }
    return still.empty() ? unset : still;
  }
};

struct Cell {
  Picture write(const std::string& name, const lw::ViewOptions& options = {}) const {
    lw::write_gltf(folder.path / name, robot, scene, postures, options);
    return Picture(folder.path / name);
  }

  support::Folder folder;
  lw::Model<> robot = every_shape::robot();
  lw::Scene scene = every_shape::scene(robot);
  std::vector<Eigen::VectorXd> postures = every_shape::postures();
};

const std::string replaced = "�|���|��|����|�|��";

void check_line(const Picture& picture, const std::string& group, double time,
                const lw::Separation<>& expected) {
  const Eigen::Affine3d X = picture.placement(picture.node("nearest in " + group), time);
  CHECK((X * Vector3d::Zero() - expected.on_first).norm() < 1e-6);
  CHECK((X * Vector3d::UnitX() - expected.on_second).norm() < 1e-6);
}

}  // namespace

TEST_CASE_METHOD(Cell, "A picture plays the poses, lines and stops of each posture", "[view]") {
  const Picture picture = write(GENERATE("cell.glb", "cell.gltf", "CELL.GLB"), {.period = 0.5});
  const lw::Monitor monitor(robot, scene);
  const std::array<std::string, 3> names{"bar", every_shape::quoted, replaced};
  int stops = 0;
  for (std::size_t i = 0; i < postures.size(); ++i) {
    CAPTURE(i);
    const double time = 0.5 * static_cast<double>(i) + 0.25;
    const lw::Clearance clearance = monitor.check(postures[i]);
    stops += clearance.stop() ? 1 : 0;
    for (std::size_t k = 0; k < names.size(); ++k) {
      const bool stop = clearance.too_close(static_cast<int>(k));
      const std::string red = names[k] + " (stop)", shown = stop ? red : names[k];
      CHECK_FALSE(picture.shows(stop ? names[k] : red, time));
      CHECK(picture.is_red(shown) == stop);
      CHECK((picture.placement(picture.node(shown), time).matrix() -
             lw::pose(robot, postures[i], scene.moving[k].frame).matrix())
                .norm() < 1e-6);
    }
    for (const std::string& group : {std::string("plain"), every_shape::quoted, {"self"}}) {
      const auto& nearest = clearance.groups()[static_cast<std::size_t>(monitor.group(group))];
      check_line(picture, group, time, monitor.separation(postures[i], nearest.pair));
    }
    CHECK_FALSE(picture.shows("nearest in empty", time));
  }
  CHECK((stops > 2 && stops < 20));
  for (int node = 0; node < std::ssize(picture.file.nodes); ++node)
    CHECK(picture.placement(node, -1).isApprox(picture.placement(node, 0.25)));
}

TEST_CASE_METHOD(Cell, "A picture shows a proof's stop at a posture that is clear", "[view]") {
  const lw::Monitor monitor(robot, scene);
  const lw::WatchedPair pair{0, monitor.shape("convex")};
  REQUIRE_FALSE(monitor.check(postures[2]).stop());
  const Picture picture = write("cell.glb", {.period = 1, .stops = {{2, {pair.other, 0}}}});
  check_line(picture, "plain", 2.5, monitor.separation(postures[2], pair));
  for (const double time : {1.5, 2.5, 3.5}) {
    CHECK(picture.shows("bar (stop)", time) == (time == 2.5));
    CHECK(picture.shows("nearest in grown", time));
  }
}

TEST_CASE_METHOD(Cell, "An animation follows parts, poses and clouds as they change", "[view]") {
  const lw::Sphere part{{3, 0, 0}, 0.1};
  scene.groups.push_back({"changing", 0, {{"part", part, 0, true}, {"camera", lw::PointCloud{9}}}});
  lw::Monitor monitor(robot, scene);
  lw::Animation animation(robot, scene, 1);
  const int number = monitor.shape("part"), camera = monitor.shape("camera");
  const lw::Frame hand = scene.moving[0].frame;
  const Eigen::Isometry3d mirror(Eigen::Matrix3d(Vector3d(-1, 1, 1).asDiagonal()));
  monitor.set_points(camera, Vector3d(9, 0, 0));
  animation.add(monitor, postures[0]);
  monitor.attach(number, hand, postures[0]);
  animation.add(monitor, postures[2]);
  monitor.detach(number, postures[2]);
  monitor.set_pose(number, mirror);
  monitor.set_points(camera, Vector3d(0, 9, 0));
  animation.add(monitor, postures[2]);
  monitor.set_enabled(number, false);
  animation.add(monitor, postures[2]);
  CHECK_THROWS_WITH(animation.add(lw::Monitor(robot, every_shape::scene(robot)), postures[0]),
                    ContainsSubstring("another robot or scene"));
  animation.write(folder.path / "changes.glb");

  const Picture picture(folder.path / "changes.glb");
  const auto centre_at = [&](double time) {
    return Vector3d(picture.placement(
                        picture.node(picture.shows("part", time) ? "part" : "part (stop)"), time) *
                    part.centre);
  };
  const Vector3d carried = lw::pose(robot, postures[2], hand) *
                           (lw::pose(robot, postures[0], hand).inverse() * part.centre);
  CHECK(centre_at(0.5).isApprox(part.centre, 1e-6));
  CHECK(centre_at(1.5).isApprox(carried, 1e-6));
  CHECK(centre_at(2.5).isApprox(-part.centre, 1e-6));
  CHECK_FALSE(picture.shows("part", 3.5));
  for (const double time : {0.5, 1.5, 2.5}) {
    CHECK(picture.shows("view 0", time) == (time < 2));
    CHECK(picture.shows("view 2", time) == (time > 2));
  }
}

TEST_CASE_METHOD(Cell, "A picture's triangles are the shapes' surfaces", "[view]") {
  const Picture picture = write("cell.glb");
  for (const lw::ObstacleGroup& group : {scene.groups[0], scene.groups[1]}) {
    for (const auto& [name, shape, margin, graspable] : group.obstacles) {
      INFO(name);
      const std::vector<Vector3d> corners = picture.corners(name, -1);
      double outermost = -1, volume = 0;
      for (std::size_t i = 0; i < corners.size(); i += 3) {
        outermost = std::max(outermost, lw::distance(shape, lw::Sphere(corners[i], 0)));
        volume += corners[i].dot(corners[i + 1].cross(corners[i + 2])) / 6;
      }
      CHECK(outermost == Catch::Approx(margin).margin(1e-4));
      if (name == "box") CHECK(volume == Catch::Approx(8 * 0.12 * 0.05 * 0.1).epsilon(1e-4));
      if (name == "convex") CHECK(volume == Catch::Approx(0.008 / 6).epsilon(1e-4));

      // From every side, the triangles reach as far as the shape does.
      for (int side = 0; side < 20; ++side) {
        const Vector3d n =
            Vector3d(std::sin(side), std::cos(2 * side), std::sin(3 * side + 1)).normalized();
        double drawn = 10;
        for (const Vector3d& corner : corners) drawn = std::min(drawn, n.dot(corner));
        CHECK(drawn ==
              Catch::Approx(lw::distance(shape, lw::HalfSpace(n, 0)) - margin).margin(0.003));
      }
    }
  }
  CHECK(picture.corners("mesh", -1).size() == 6);
  for (const char* name : {"point", "wire"}) CHECK(picture.corners(name, -1).size() > 100);

  Eigen::AlignedBox3d floor;
  for (const Vector3d& corner : picture.corners("floor", -1)) floor.extend(corner);
  CHECK(floor.sizes().z() == 0);
  CHECK(floor.center().z() == Catch::Approx(-0.05));
  CHECK((floor.min().y() < -1.4 && floor.max().y() > 1.5 && floor.max().x() > 1.3));
  for (const Vector3d& corner : picture.corners("wall", -1))
    CHECK(corner.dot(Vector3d(-1, 0.2, 0)) == Catch::Approx(-1.3));
}

TEST_CASE_METHOD(Cell, "A picture stands the right way up", "[view]") {
  scene.groups.resize(1);
  postures.resize(1);
  for (const Vector3d& gravity :
       {Vector3d(0, 0, -9.81), Vector3d(0, -1, 0), Vector3d(3, 0, 0), Vector3d(0, 0, 0)}) {
    robot = every_shape::robot(gravity);
    const Picture picture = write("still.glb");
    const Vector3d up = gravity.isZero() ? Vector3d(0, 0, 1) : Vector3d(-gravity.normalized());
    CHECK((picture.own_placement(0, -1) * up - Vector3d::UnitY()).norm() < 1e-6);
    CHECK(picture.file.animations.empty());
  }
}

TEST_CASE_METHOD(Cell, "Bad input to a picture is refused, and the old file stays", "[view]") {
  scene.groups.resize(1);
  const fs::path path = folder.path / "cell.glb";
  write("cell.glb");
  const auto size = fs::file_size(path);
  const auto refusal = [&](const fs::path& to, const std::vector<Eigen::VectorXd>& given,
                           const lw::ViewOptions& options = {}) -> std::string {
    try {
      lw::write_gltf(to, robot, scene, given, options);
    } catch (const lw::Error& error) {
      return error.what();
    }
    return "accepted";
  };
  const Eigen::VectorXd q = postures[0];
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK_THAT(refusal(path, {}), ContainsSubstring("no posture"));
  CHECK_THAT(refusal(path, {q, support::column({0, nan})}),
             ContainsSubstring("posture 1: 'slide'"));
  CHECK_THAT(refusal(path, {support::column({0, 0, 0})}), ContainsSubstring("has 3 numbers"));
  CHECK_THAT(refusal(path, {support::column({0, 1e35})}), ContainsSubstring("too large"));
  CHECK_THAT(refusal(path, std::vector(lw::max_view_postures + 1, q)), ContainsSubstring("most"));
  for (const double period : {0.0, -1.0, nan})
    CHECK_THAT(refusal(path, {q}, {.period = period}), ContainsSubstring("period"));
  CHECK_THAT(refusal(path, {q}, {.stops = {{1, {0, 3}}}}), ContainsSubstring("the last is 0"));
  CHECK_THAT(refusal(path, {q}, {.stops = {{0, {0, 99}}}}), ContainsSubstring("no watched pair"));
  CHECK_THAT(refusal(folder.path / "cell.png", {q}), ContainsSubstring(".glb or .gltf"));
  CHECK_THAT(refusal(folder.path / "none" / "a.glb", {q}),
             ContainsSubstring("none/a.glb: No such"));
  fs::create_directory(folder.path / "folder.glb");
  CHECK_THAT(refusal(folder.path / "folder.glb", {q}), ContainsSubstring("a folder"));

  // A limit on the size of this process's files stands for a full disk.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string full = refusal(path, {q});
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  CHECK_THAT(full, ContainsSubstring("cell.glb: File too large"));

  scene.moving[0].margin = -1;
  CHECK_THAT(refusal(path, {q}), ContainsSubstring("'bar'"));
  CHECK(fs::file_size(path) == size);
  CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 2);
}
