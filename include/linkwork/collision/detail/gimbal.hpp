// A monitor watches a floating robot as a fixed one that hangs in nine joints: three slides, turns
// about x, y and z, and then three that hold its attitude.
//
// In a move along `integrate`, the root turns steadily about one axis. The turns about x and y aim
// z along that axis, so the move is a straight line in these joints, which every proof handles. At
// a single posture all three turns are zero, so the first six joints move as v does.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/math/detail/spatial/quaternion.hpp>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/detail/arguments.hpp>
#include <linkwork/model/floating.hpp>

namespace linkwork::detail {

inline constexpr int gimbal_joints = 9, gimbal_turn = 5;

/// Writes the gimbal's positions for the root of q, ready to turn about `axis`.
inline void aim_gimbal(const double* q, const Vec3<double>& axis, double* gimbal) {
  using Turn = Quaternion<double>;
  const bool turns = dot(axis, axis) != 0;
  const double about_x = turns ? std::atan2(-axis.y, axis.z) : 0;
  const double about_y = turns ? std::atan2(axis.x, std::hypot(axis.y, axis.z)) : 0;
  const Turn aim = Turn::turn(about_x * unit_x) * Turn::turn(about_y * unit_y);

  // The rest is Rz Ry Rz. Where one of these angles is ill defined, it has no effect.
  const auto [u, w] = aim.conjugate() * Turn::read(q + 3);
  const double half_sum = std::atan2(u.z, w), half_difference = std::atan2(-u.x, u.y);
  const double tilt = 2 * std::atan2(std::hypot(u.x, u.y), std::hypot(u.z, w));
  std::ranges::copy(
      std::array{q[0], q[1], q[2], about_x, about_y, 0.0, half_sum + half_difference,
                 is_root_pose(q) ? tilt : not_a_number<double>(), half_sum - half_difference},
      gimbal);
}

/// A floating robot's frame, as a frame of the robot in its gimbal. `frames` are the robot's own,
/// and one that is not among them stays foreign.
inline Frame in_gimbal(const List<FrameRow<double>>& frames, Frame frame) {
  constexpr int root = 1 + gimbal_joints;
  constexpr Key foreign = 1;
  return frame.is_among(frames.data(), frames.size()) ? Frame(root + frame.index())
                                                      : Frame(root, foreign);
}

template <int MaxJoints, class M>
Model<double, Dynamic, MaxJoints> in_gimbal(const Floating<M>& robot) {
  if (const int needed = robot.joint_count() + gimbal_joints; needed > MaxJoints) {
    fail("a floating root takes the room of ", gimbal_joints,
         " joints, so this robot needs Monitor<", needed, ">");
  }
  Builder own(robot.model());
  own.set_base({});
  Builder gimbal({.gravity = robot.gravity(), .base_name = "(world)"});
  Frame last = Builder::base();
  constexpr Xyz x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  for (int i = 0; const Xyz& axis : {x, y, z, x, y, z, z, y, z}) {
    const std::string name =
        i < 3 ? text("(root's position ", i, ")") : text("(root's turn ", i - 3, ")");
    last = gimbal.add_joint(last, {.name = name,
                                   .type = i < 3 ? JointType::prismatic : JointType::revolute,
                                   .axis = axis,
                                   .limits = i < 6 ? Limits{} : Limits{.velocity = 0}});
    ++i;
  }
  gimbal.append(last, own.build<Dynamic, MaxJoints>());
  return gimbal.build<Dynamic, MaxJoints>();
}

/// A file's shapes are read as if the root stood still. Here it moves, so if it has none and holds
/// over 5% of the mass, it is uncovered like any other link.
template <class M>
Scene in_gimbal(const Floating<M>& robot, const List<FrameRow<double>>& frames, Scene scene) {
  const auto is_on_root = [&](const auto& part) {
    return part.frame.is_among(frames.data(), frames.size()) &&
           frames[part.frame.index()].link == ground;
  };
  auto& [shapes, uncovered, warnings] = scene.from_file;
  if (!(shapes.empty() && uncovered.empty()) && std::ranges::none_of(shapes, is_on_root) &&
      std::ranges::none_of(uncovered, is_on_root) &&
      std::ranges::none_of(scene.moving, is_on_root) &&
      20 * robot.model().link_body(Frame(0)).mass > robot.total_mass())
    uncovered.push_back({std::string(robot.model().frame_name(Frame(0))), Frame(0)});

  for (MovingShape& shape : scene.moving) shape.frame = in_gimbal(frames, shape.frame);
  for (MovingShape& shape : shapes) shape.frame = in_gimbal(frames, shape.frame);
  for (UncoveredLink& link : uncovered) link.frame = in_gimbal(frames, link.frame);
  return scene;
}

}  // namespace linkwork::detail
