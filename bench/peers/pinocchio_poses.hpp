// Pinocchio's side of `poses`, for robots that are read from files.
#pragma once

#include <pinocchio/algorithm/kinematics.hpp>

#include "../comparison/sweep.hpp"

namespace bench {

/// Both libraries place the moving joints, and leave each frame until it is asked for.
template <class Workspace>
void poses(Workspace& w, Eigen::Index i, Sink& sink) {
  pinocchio::forwardKinematics(w.model, w.data, w.q.col(i));
  if (!sink.recording()) return Sink::keep_alive(w.data.oMi.data());
  for (const std::string& link : w.robot->links) {
    const pinocchio::Frame& frame = w.model.frames.at(w.model.getFrameId(link, pinocchio::BODY));
    const pinocchio::SE3 X = w.data.oMi[frame.parentJoint] * frame.placement;
    sink(X.rotation(), X.translation());
  }
}

}  // namespace bench
