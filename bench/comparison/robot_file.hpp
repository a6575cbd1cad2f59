// How linkwork reads a robot's file.
#pragma once

#include <linkwork/io/urdf.hpp>

#include "contest.hpp"

namespace bench {

inline linkwork::Urdf read_urdf(const RobotFile& robot) {
  linkwork::UrdfOptions options;
  for (const std::string& joint : robot.locked) options.locked.push_back({joint, 0});
  return linkwork::Urdf::load(robot.file, options);
}

}  // namespace bench
