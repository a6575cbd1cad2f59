// A robot as the builder collects it, before it is prepared.
//
// Each joint has a frame J that moves with its link and whose origin is on the axis. The base is
// the frame J of the ground.
#pragma once

#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

struct Description {
  struct JointEntry {
    Name name;
    int parent;
    bool slides;
    Pose<double> X_PJ;  // in the parent's frame J, with the joint at zero
    Vec3<double> axis_J;
    Limits limits;
    Friction friction;
  };
  struct FrameEntry {
    FrameLabel label;
    Key path;
    int joint;
    Pose<double> X_JF;
    Moments<double> body_F;
  };
  /// A joint's position or a free coordinate. It is independent unless it is coupled.
  struct Variable {
    Name name;
    int joint;  // -1 for a free coordinate
    Limits limits;
    double rotor_inertia;
  };
  struct Coupling {
    Name follower;
    int first_leader, end_leader;
    double offset;
  };
  struct LeaderEntry {
    Name name;
    double ratio;
  };

  Xyz gravity_W;
  Pose<double> X_WB = Pose<double>::identity();
  List<JointEntry> joints;
  List<FrameEntry> frames;
  List<Variable> variables;
  List<Coupling> couplings;
  List<LeaderEntry> leaders;
  List<char> text;
  List<char> warnings;  // each with a zero at its end
  RobotScale scale;
};

}  // namespace linkwork::detail
