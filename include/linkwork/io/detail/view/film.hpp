// Puts a scene into a glTF document, and then each posture as the monitor sees it.
//
// glTF cannot change a colour in time. So each of the robot's shapes has a red twin, and the one
// that is not to be seen has the scale zero.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <linkwork/io/detail/view/gltf.hpp>
#include <linkwork/io/detail/view/replace_file.hpp>
#include <linkwork/io/view_options.hpp>
#include <linkwork/kinematics/pose.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <int MaxJoints>
class Film {
 public:
  using Robot = Model<double, Dynamic, MaxJoints>;

  Film(const Robot& robot, const Scene& scene) : robot_(robot), monitor_(robot, scene) {
    for (const auto* shapes : {&scene.moving, &scene.from_file.shapes}) {
      for (const MovingShape& moving : *shapes) moving_.add(moving);
    }
    for (const ObstacleGroup& group : scene.groups) {
      for (const Obstacle& obstacle : group.obstacles) obstacles_.add({&obstacle, groups_});
      ++groups_;
    }
  }

  std::string shoot(const std::vector<Eigen::VectorXd>& postures, const ViewOptions& options,
                    bool binary) && {
    for (const auto& [index, pair] : options.stops) {
      if (!monitor_.watches(pair)) fail("the stop at posture ", index, " names no watched pair");
    }
    measure(postures);
    stand_upright();
    add_robot();
    add_obstacles();
    add_lines();
    for (std::size_t i = 0; i < postures.size(); ++i) {
      const auto stop = options.stops.find(i);
      add_posture(i, static_cast<double>(i) * options.period, postures[i],
                  stop == options.stops.end() ? WatchedPair{} : stop->second);
    }
    return std::move(gltf_).finish(static_cast<double>(postures.size()) * options.period, binary);
  }

 private:
  struct Twins {
    int plain, red;
  };

  struct Grouped {
    const Obstacle* obstacle;
    int group;
  };

  /// Finds a thickness for lines that suits the robot, and the room that half-spaces must span.
  void measure(const std::vector<Eigen::VectorXd>& postures) {
    List<Bounds> own;
    for (const MovingShape& moving : moving_)
      own.add(envelope_of(moving.shape, moving.margin).bounds());
    for (const Eigen::VectorXd& q : postures) {
      const auto X_WF = poses(robot_, q);
      for (int i = 0; i < moving_.size(); ++i) {
        const Vec3<double> centre =
            to_vec3<double>(X_WF[moving_[i].frame] * to_eigen<double>(own[i].centre()));
        room_.add(Bounds{centre, centre}.grown(norm(own[i].size()) / 2));
      }
      if (&q == &postures.front() && norm(room_.size()) > 0) thin_ = 0.003 * norm(room_.size());
    }
    for (const auto& [obstacle, group] : obstacles_)
      room_.add(envelope_of(obstacle->shape, obstacle->margin).bounds());
    room_ = room_.grown(thin_);
  }

  /// glTF's y points up. Its x is as near to the world's as it can be.
  void stand_upright() {
    const auto [up, right, back] = axes_along(unit_or(-robot_.gravity(), unit_z), unit_x);
    gltf_.set_pose(world, 0, zero3, matrix_of({right, up, -back}).transpose());
  }

  void add_robot() {
    const int red = gltf_.add_material("stop", {0.8, 0.01, 0.01, 1});
    const std::array colours{gltf_.add_material("robot", {0.75, 0.78, 0.8, 1}),
                             gltf_.add_material("robot, every other link", {0.1, 0.3, 0.6, 1})};
    for (const auto& [name, frame, shape, margin] : moving_) {
      if (!frames_.contains(frame.index()))
        frames_[frame.index()] = gltf_.add_node(world, robot_.frame_name(frame));
      const int colour = colours[robot_.frame_joint(frame) % 2 == 0 ? 1 : 0];
      const int link = frames_[frame.index()];
      const auto triangles = gltf_.add_triangles(skin_of(shape, margin, thin_, room_));
      shapes_.add({gltf_.add_node(link, name, triangles, colour),
                   gltf_.add_node(link, name + " (stop)", triangles, red)});
    }
  }

  void add_obstacles() {
    const std::array solid{gltf_.add_material("obstacle", {0.3, 0.32, 0.34, 1}),
                           gltf_.add_material("obstacle, every other group", {0.2, 0.5, 0.4, 1})};
    const int clear = gltf_.add_material("half-space", {0.4, 0.42, 0.45, 0.4});
    std::map<int, int> nodes;
    for (const auto& [obstacle, group] : obstacles_) {
      const auto& [name, shape, margin] = *obstacle;
      if (!nodes.contains(group)) nodes[group] = gltf_.add_node(world, monitor_.group_name(group));
      gltf_.add_node(nodes[group], name, gltf_.add_triangles(skin_of(shape, margin, thin_, room_)),
                     std::holds_alternative<HalfSpace<>>(shape) ? clear : solid[group % 2 != 0]);
    }
  }

  /// A line is a rod along x from 0 to 1, since viewers draw glTF's own lines one pixel wide.
  void add_lines() {
    const int yellow = gltf_.add_material("nearest pair", {1, 0.6, 0, 1});
    const auto rod = gltf_.add_triangles(skin_of(Cylinder<>({0, 0, 0}, {1, 0, 0}, 1), 0, 0, {}));
    for (int group = 0; group < monitor_.group_count(); ++group)
      lines_.add(
          gltf_.add_node(world, text("nearest in ", monitor_.group_name(group)), rod, yellow));
  }

  /// `held` is the pair that a proof stopped at, if any. It stands for its group's nearest.
  void add_posture(std::size_t index, double time, const Eigen::VectorXd& q, WatchedPair held) {
    const Clearance clearance = monitor_.check(q);
    if (!clearance.valid()) fail("posture ", index, " is too large for the monitor");
    const auto X_WF = poses(robot_, q);
    for (const auto& [frame, node] : frames_) {
      const Isometry<> X = X_WF[Frame(frame)];
      gltf_.set_pose(node, time, to_vec3<double>(X.translation()), X.linear());
    }
    for (int i = 0; i < shapes_.size(); ++i) {
      const bool stop = clearance.too_close(i) || i == held.moving || i == held.other;
      gltf_.set_scale(shapes_[i].plain, time, stop ? none : whole);
      gltf_.set_scale(shapes_[i].red, time, stop ? whole : none);
    }

    if (held.other < held.moving) std::swap(held.moving, held.other);
    for (int group = 0; Proximity nearest : clearance.groups()) {
      if (held.moving >= 0 && group == group_of(held.other)) {
        const Separation<> gap = monitor_.separation(q, held);
        nearest = {gap.distance, held, gap.on_first, gap.on_second, true};
      }
      draw_line(lines_[group++], time, nearest);
    }
  }

  int group_of(int shape) const {
    return shape < moving_.size() ? groups_ : obstacles_[shape - moving_.size()].group;
  }

  void draw_line(int line, double time, const Proximity& nearest) {
    if (nearest.pair.moving < 0) return gltf_.set_scale(line, time, none);
    const Vec3<double> from = to_vec3<double>(nearest.on_moving);
    const Vec3<double> along = to_vec3<double>(nearest.on_other) - from;
    gltf_.set_pose(line, time, from, matrix_of(axes_along(along, unit_z)));
    gltf_.set_scale(line, time, norm(along) > 0 ? Vec3{norm(along), thin_, thin_} : none);
  }

  static Eigen::Matrix3d matrix_of(const Mat3<Vec3<double>>& axes) {
    return to_eigen<double>(Pose<double>{axes, none}).linear();
  }

  static constexpr int world = 0;
  static constexpr Vec3<double> none{0, 0, 0}, whole{1, 1, 1};

  const Robot& robot_;
  Monitor<MaxJoints> monitor_;
  List<MovingShape> moving_;  // Both are in the monitor's order.
  List<Grouped> obstacles_;
  int groups_ = 0;       // without "self"
  double thin_ = 0.002;  // the radius of a line
  Bounds room_;

  Gltf gltf_{"world"};
  std::map<int, int> frames_;  // the node of each frame that has a shape
  List<Twins> shapes_;
  List<int> lines_;
};

void check_view(const auto& robot, const std::vector<Eigen::VectorXd>& postures,
                const ViewOptions& options) {
  if (postures.empty()) fail("there is no posture to show");
  if (postures.size() > max_view_postures)
    fail("there are ", postures.size(), " postures to show; the most is ", max_view_postures);
  for (std::size_t i = 0; i < postures.size(); ++i) {
    const Eigen::VectorXd& q = postures[i];
    if (q.size() != robot.dof()) {
      fail("posture ", i, " has ", q.size(), " numbers, but the robot has ", robot.dof(),
           " coordinates");
    }
    for (int k = 0; k < robot.dof(); ++k) {
      if (!is_finite(q[k]))
        fail("posture ", i, ": '", robot.coordinate_name(k), "' must be finite, but is ", q[k]);
    }
  }
  if (!is_finite(options.period) || options.period < 1e-6 || options.period > 1e6)
    fail("the period must be from 1e-6 to 1e6 s, but is ", options.period);
  if (!options.stops.empty() && options.stops.rbegin()->first >= postures.size()) {
    fail("there is a stop at posture ", options.stops.rbegin()->first, ", but the last is ",
         postures.size() - 1);
  }
}

template <int MaxJoints>
void write_gltf_kernel(const std::filesystem::path& path,
                       const Model<double, Dynamic, MaxJoints>& robot, const Scene& scene,
                       const std::vector<Eigen::VectorXd>& postures, const ViewOptions& options) {
  std::string ending = path.extension().string();
  for (char& letter : ending) letter = std::tolower(letter, std::locale::classic());
  if (ending != ".glb" && ending != ".gltf")
    fail("cannot write ", path.string(), ": the name must end in .glb or .gltf");
  check_view(robot, postures, options);
  replace_file(path, Film<MaxJoints>(robot, scene).shoot(postures, options, ending == ".glb"));
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
