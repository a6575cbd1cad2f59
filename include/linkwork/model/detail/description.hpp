// A robot as the user described it. A Builder fills one in, and every model keeps a copy, from
// which it answers its queries and can be built again. A cycle reads only which frame a joint
// moves.
//
// Each joint has a frame J that moves with its link and whose origin is on the axis. It is the
// link's own frame, except behind a standard DH row. The base is the frame J of the ground.
#pragma once

#include <linkwork/model/detail/bodies.hpp>
#include <linkwork/model/detail/list.hpp>

namespace linkwork::detail {

struct JointEntry {
  int variable;       // its position
  int link;           // the frame that it moves
  Pose<double> X_PJ;  // in the link's parent frame, with the joint at zero
  Vec3<double> axis_J;
  Friction friction;
  bool slides;
};

struct FrameNumbers {
  Pose<double> X_PF;  // in the parent; but a link's is in its frame J, and the base's in the world
  Body body = {};
};

struct FrameEntry {
  Name name;
  Key path;
  int parent;  // a frame, or -1 for the base
  int joint;   // the last that moves it, or the ground
  int slot;    // of its numbers: its own index in a builder, and -1 if there was no room for them
  bool is_appended_base = false;
  bool breaks_triangle = false;
  bool inertia_without_mass = false;
  float odd_angle = 0;   // one that seems to be in degrees
  float odd_length = 0;  // one that seems to be in millimetres
};

/// A joint's position or a free coordinate. It is independent unless it is coupled.
struct VariableEntry {
  Name name;
  int joint;  // -1 for a free coordinate
  Limits limits;
  double rotor_inertia;
};

struct CouplingEntry {
  Name follower;
  int first_leader, end_leader;
  double offset;
};

struct LeaderEntry {
  Name name;
  double ratio;
};

/// With a Dynamic N it has no bounds.
template <int N = Dynamic, int MaxJoints = 0, int MaxFrames = 0>
struct Description {
  static constexpr int max_leaders = MaxJoints * (N + 8);
  static constexpr int max_slots = 8 + 3 * MaxJoints;

  template <class T, int Capacity>
  using Rows = List<T, N == Dynamic ? Dynamic : Capacity>;

  Rows<JointEntry, MaxJoints> joints;
  Rows<FrameEntry, MaxFrames> frames;
  Rows<FrameNumbers, max_slots> numbers;
  Rows<VariableEntry, MaxJoints + N> variables;
  Rows<CouplingEntry, MaxJoints> couplings;
  Rows<LeaderEntry, max_leaders> leaders;

  /// Slots for every frame that it may hold would double a fixed-size model. So when they run out,
  /// a fixed frame gives its body to its link, and its placement is left to the prepared form.
  constexpr void add_all(const auto& other) {
    joints.add_all(other.joints);
    frames.add_all(other.frames);
    variables.add_all(other.variables);
    couplings.add_all(other.couplings);
    leaders.add_all(other.leaders);
    int spare = (N == Dynamic ? frames.size() : max_slots) - 1 - joints.size();
    for (int i = 0; i < frames.size(); ++i) {
      if (frames[i].slot < 0) continue;
      const FrameNumbers& given = other.numbers[frames[i].slot];
      frames[i].slot = link_of(i) == i || spare-- > 0 ? numbers.add(given) : -1;
      if (frames[i].slot >= 0) continue;
      const auto X_PF = [&](int frame) { return other.numbers[other.frames[frame].slot].X_PF; };
      Body& of_link = numbers[frames[link_of(i)].slot].body;
      of_link = joined(moved(pose_in_link(i, X_PF), given.body), of_link);
    }
  }

  constexpr Frame handle(int frame) const {
    return frame < 0 ? Frame() : Frame(frame, frames[frame].path);
  }

  /// The link, or the base, that a frame is fixed to. It may be the frame itself.
  constexpr int link_of(int frame) const {
    return frames[frame].joint < 0 ? 0 : joints[frames[frame].joint].link;
  }

  /// A frame's pose in its link's frame, from a function that gives each frame's in its parent.
  constexpr Pose<double> pose_in_link(int frame, const auto& X_PF) const {
    Pose<double> X = Pose<double>::identity();
    for (int i = frame; i != link_of(frame); i = frames[i].parent) X = X_PF(i) * X;
    return X;
  }
};

}  // namespace linkwork::detail
