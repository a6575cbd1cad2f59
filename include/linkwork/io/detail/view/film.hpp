// Puts a scene into a glTF document, and then each picture as a monitor sees it.
//
// glTF cannot change a colour in time. So each shape that can move with the robot has a red twin,
// and whatever is not to be seen has the scale zero.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <linkwork/io/detail/replace_file.hpp>
#include <linkwork/io/detail/view/gltf.hpp>
#include <linkwork/io/view_options.hpp>
#include <linkwork/kinematics/pose.hpp>

namespace linkwork::detail {

template <int MaxJoints>
class Film {
 public:
  Film(const Watch<MaxJoints>& watch, const Scene& scene, double period)
      : watch_(watch), period_(period) {
    if (!is_finite(period) || period < 1e-6 || period > 1e6)
      fail("the period must be from 1e-6 to 1e6 s, but is ", period);
    // glTF's y points up. Its x is as near to the world's as it can be.
    const auto [up, right, back] = axes_along(unit_or(-watch_.model.gravity(), unit_z), unit_x);
    gltf_.set_pose(world, 0, zero3, matrix_of({right, up, -back}).transpose());
    add_robot(scene);
    add_obstacles();
    add_lines();
  }

  /// `held` is the pair that a proof stopped at, if any. It stands for its group's nearest.
  void add(const Monitor<MaxJoints>& monitor, const Eigen::VectorXd& q, WatchedPair held) {
    const Watch<MaxJoints>& now = WatchAccess::of(monitor);
    const Clearance clearance = monitor.check(q);
    check_picture(now, q, held);
    const double time = count_++ * period_;
    const auto posture = now.posture(q);
    place_frames(time, Eigen::VectorXd::Map(posture.data(), now.model.dof()));
    const auto X_WL = link_poses(now.model, posture.data());
    for (int i = 0; i < actors_.size(); ++i) {
      const WatchedShape& shape = now.list.shapes[i];
      if (now.list.is_in_group(i)) {
        const Pose<double>& X = now.list.placements[i];
        place_obstacle(i, time, shape.moves ? X_WL[shape.link].pose() * X : X);
      }
      if (shape.is_cloud()) show_cloud(actors_[i], time, now.list, shape);
      const bool stop =
          shape.moves && (clearance.too_close(i) || i == held.moving || i == held.other);
      show(actors_[i], time, !shape.enabled ? Look::hidden : stop ? Look::red : Look::plain);
    }

    const bool is_in_order = now.list.is_moving(held.moving) &&
                             (held.moving < held.other || !now.list.is_moving(held.other));
    if (!is_in_order) std::swap(held.moving, held.other);
    for (int group = 0; Proximity nearest : clearance.groups()) {
      if (held.moving >= 0 && clearance.valid() && group == now.list.group_of(held)) {
        const Separation<> gap = monitor.separation(q, held);
        if (is_finite(gap.distance))
          nearest = {gap.distance, held, gap.on_first, gap.on_second, true};
      }
      draw_line(lines_[group++], time, nearest);
    }
  }

  void write(const std::filesystem::path& path) const {
    std::string ending = path.extension().string();
    for (char& letter : ending) letter = std::tolower(letter, std::locale::classic());
    if (ending != ".glb" && ending != ".gltf")
      fail("cannot write ", path.string(), ": the name must end in .glb or .gltf");
    if (count_ == 0) fail("there is no posture to show");

    // The shapes are drawn last, once the room that half-spaces must span is known.
    Gltf gltf = gltf_;
    for (int i = 0; i < actors_.size(); ++i) {
      const Actor& actor = actors_[i];
      if (watch_.list.shapes[i].is_cloud()) continue;
      const auto triangles = gltf.add_triangles(skin_of(
          watch_.list.described[i], watch_.list.shapes[i].margin, thin_, room_.grown(thin_)));
      gltf.dress(actor.plain, triangles, actor.colour);
      if (actor.red >= 0) gltf.dress(actor.red, triangles, red_);
    }
    replace_file(path, std::move(gltf).finish(count_ * period_, ending == ".glb"));
  }

 private:
  enum class Look { unknown, hidden, plain, red };

  /// A shape's nodes, and how they were last shown.
  struct Actor {
    int colour, plain, red = -1;
    Frame frame = {};    // of one of the robot's own
    Bounds bounds = {};  // as it is described
    Look look = Look::unknown;
    std::optional<Pose<double>> X_WO = {};
    std::vector<Vec3<double>> points = {};  // of a cloud, which the node `dots` shows
    int dots = -1;
  };

  void add_actor(int parent, int colour, bool has_twin, Frame frame = {}) {
    const int number = actors_.size();
    const std::string& name = watch_.list.shape_names[number];
    const int plain = gltf_.add_node(parent, name);
    actors_.add(
        {colour, plain, has_twin ? gltf_.add_node(parent, name + " (stop)") : -1, frame,
         envelope_of(watch_.list.described[number], watch_.list.shapes[number].margin).bounds()});
  }

  void add_robot(const Scene& scene) {
    const std::array colours{gltf_.add_material("robot", {0.75, 0.78, 0.8, 1}),
                             gltf_.add_material("robot, every other link", {0.1, 0.3, 0.6, 1})};
    for (const auto* shapes : {&scene.moving, &scene.from_file.shapes}) {
      for (const MovingShape& shape : *shapes) {
        const Frame frame = watch_.own(shape.frame);
        if (!frames_.contains(frame.index()))
          frames_[frame.index()] = gltf_.add_node(world, watch_.model.frame_name(frame));
        add_actor(frames_[frame.index()], colours[watch_.model.frame_joint(frame) % 2 == 0 ? 1 : 0],
                  true, frame);
      }
    }
  }

  void add_obstacles() {
    const std::array solid{gltf_.add_material("obstacle", {0.3, 0.32, 0.34, 1}),
                           gltf_.add_material("obstacle, every other group", {0.2, 0.5, 0.4, 1})};
    const int clear = gltf_.add_material("half-space", {0.4, 0.42, 0.45, 0.4});
    const int part = gltf_.add_material("graspable part", {0.9, 0.35, 0.05, 1});
    const int dots = gltf_.add_glow("point cloud", {0.5, 0.05, 0.6});
    std::map<int, int> nodes;
    for (const WatchedShape& shape : watch_.list.shapes) {
      const int group = shape.group;
      if (group < 0) continue;
      if (!nodes.contains(group))
        nodes[group] = gltf_.add_node(world, watch_.list.group_names[group]);
      const int colour = shape.is_cloud()                  ? dots
                         : shape.part >= 0                 ? part
                         : is_half_space(shape.solid.core) ? clear
                                                           : solid[group % 2 != 0];
      add_actor(nodes[group], colour, shape.part >= 0);
    }
  }

  /// A line is a rod along x from 0 to 1, since viewers draw glTF's own lines one pixel wide.
  void add_lines() {
    const int yellow = gltf_.add_material("nearest pair", {1, 0.6, 0, 1});
    const auto rod = gltf_.add_triangles(skin_of(Cylinder<>({0, 0, 0}, {1, 0, 0}, 1), 0, 0, {}));
    for (const std::string& group : watch_.list.group_names)
      lines_.add(gltf_.dress(gltf_.add_node(world, text("nearest in ", group)), rod, yellow));
  }

  void check_picture(const Watch<MaxJoints>& now, const Eigen::VectorXd& q,
                     WatchedPair held) const {
    if (count_ == max_view_postures) fail("the most postures to show is ", max_view_postures);
    if (!std::ranges::equal(now.list.shape_names, watch_.list.shape_names) ||
        now.list.groups.size() != lines_.size() ||
        Access::tables(now.model).coordinates_key != Access::tables(watch_.model).coordinates_key)
      fail("the monitor watches another robot or scene than the animation shows");
    if (q.size() != now.position_count()) {
      fail("posture ", count_, " has ", q.size(), " numbers, but the robot has ",
           now.position_count(), " coordinates");
    }
    if (now.floats() && !is_root_pose(q.data()))
      fail("posture ", count_,
           ": the root needs a finite position and a quaternion that is not zero");
    const auto posture = now.posture(q);
    for (int k = 0; k < now.model.dof(); ++k) {
      if (!is_finite(posture[k]))
        fail("posture ", count_, ": '", now.model.coordinate_name(k), "' must be finite, but is ",
             posture[k]);
    }
    if (!posture_allowance(now, posture.data(), 0))
      fail("posture ", count_, " is too large for the monitor");
    if (held != WatchedPair{} && !now.list.watches(held))
      fail("the stop at posture ", count_, " names no watched pair");
  }

  /// The robot in its first posture also sets the thickness of lines.
  void place_frames(double time, const Eigen::VectorXd& q) {
    const auto X_WF = poses(watch_.model, q);
    for (const auto& [frame, node] : frames_) {
      const Isometry<> X = X_WF[Frame(frame)];
      gltf_.set_pose(node, time, to_vec3<double>(X.translation()), X.linear());
    }
    for (int i = 0; i < watch_.list.moving_count; ++i)
      make_room(pose_of(X_WF[actors_[i].frame]), actors_[i].bounds);
    if (time == 0 && norm(room_.size()) > 0) thin_ = 0.003 * norm(room_.size());
  }

  /// A mirror image is a rotation with the scale -1.
  void place_obstacle(int number, double time, const Pose<double>& X_WO) {
    Actor& actor = actors_[number];
    const auto is_same = [&](const Pose<double>& X) {
      return size_of(X.p - X_WO.p, X.R.x - X_WO.R.x, X.R.y - X_WO.R.y, X.R.z - X_WO.R.z) == 0;
    };
    if (actor.X_WO && is_same(*actor.X_WO)) return;
    actor.X_WO = X_WO;
    actor.look = Look::unknown;
    make_room(X_WO, actor.bounds);
    for (const int node : {actor.plain, actor.red}) {
      if (node >= 0) gltf_.set_pose(node, time, X_WO.p, hand_of(X_WO) * matrix_of(X_WO.R));
    }
  }

  void make_room(const Pose<double>& X, const Bounds& bounds) {
    if (!(bounds.low.x <= bounds.high.x)) return;
    for_each_corner(X * BoxCore{{{unit_x, unit_y, unit_z}, bounds.centre()}, 0.5 * bounds.size()},
                    [&](const Vec3<double>& p) { room_.add(p); });
  }

  void show(Actor& actor, double time, Look look) {
    if (std::exchange(actor.look, look) == look) return;
    const Vec3<double> seen = (actor.X_WO ? hand_of(*actor.X_WO) : 1.0) * whole;
    gltf_.set_scale(actor.plain, time, look == Look::plain ? seen : none);
    if (actor.red >= 0) gltf_.set_scale(actor.red, time, look == Look::red ? seen : none);
  }

  /// Each new view is a node of its own. Points that are too far away for a float are left out.
  void show_cloud(Actor& actor, double time, const WatchList& list, const WatchedShape& shape) {
    const CloudTree& cloud = list.clouds[static_cast<std::size_t>(shape.cloud)];
    std::vector<Vec3<double>> points;
    for (int i = 0; i < cloud.size(); ++i) {
      if (size_of(cloud[i]) < 1e30) points.push_back(cloud[i]);
    }
    const auto is_same = [](const Vec3<double>& a, const Vec3<double>& b) {
      return size_of(a - b) == 0;
    };
    if (std::ranges::equal(points, actor.points, is_same)) return;
    if (actor.dots >= 0) gltf_.set_scale(actor.dots, time, none);
    actor.points = std::move(points);
    actor.dots = -1;
    if (actor.points.empty()) return;
    actor.dots = gltf_.dress(gltf_.add_node(actor.plain, text("view ", count_ - 1)),
                             gltf_.add_points(actor.points), actor.colour);
    if (time > 0) gltf_.set_scale(actor.dots, 0, none);
    gltf_.set_scale(actor.dots, time, whole);
  }

  void draw_line(int line, double time, const Proximity& nearest) {
    if (nearest.pair.moving < 0 || !(nearest.distance < 1e29)) {
      if (time == 0) gltf_.set_pose(line, 0, none, Eigen::Matrix3d::Identity());
      return gltf_.set_scale(line, time, none);
    }
    const Vec3<double> from = to_vec3<double>(nearest.on_moving);
    const Vec3<double> along = to_vec3<double>(nearest.on_other) - from;
    gltf_.set_pose(line, time, from, matrix_of(axes_along(along, unit_z)));
    gltf_.set_scale(line, time, norm(along) > 0 ? Vec3{norm(along), thin_, thin_} : none);
  }

  static double hand_of(const Pose<double>& X) {
    return dot(cross(X.R.x, X.R.y), X.R.z) < 0 ? -1 : 1;
  }

  static Eigen::Matrix3d matrix_of(const Mat3<Vec3<double>>& axes) {
    return to_eigen<double>(Pose<double>{axes, none}).linear();
  }

  static constexpr int world = 0;
  static constexpr Vec3<double> none{0, 0, 0}, whole{1, 1, 1};

  Watch<MaxJoints> watch_;  // as the scene describes it
  double period_;
  int count_ = 0;        // of pictures
  double thin_ = 0.002;  // the radius of a line
  Bounds room_;

  Gltf gltf_{"world"};
  int red_ = gltf_.add_material("stop", {0.8, 0.01, 0.01, 1});
  std::map<int, int> frames_;  // the node of each frame that has a shape
  List<Actor> actors_;         // in the monitor's order
  List<int> lines_;
};

}  // namespace linkwork::detail
