// The robot files that linkwork and Pinocchio each load with their own parser.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

struct UrdfCase {
  std::string call{};
  std::string robot{};
  std::string path{};
  int dof = 0;
  std::vector<std::string> locked{};  ///< At zero.
  bool last_is_mimicked = false;      ///< One more joint moves as the last coordinate does.
};

inline std::vector<UrdfCase> urdf_cases() {
  const char* folder = std::getenv("LINKWORK_ROBOT_DIR");
  if (folder == nullptr) throw std::runtime_error("LINKWORK_ROBOT_DIR is not set");
  const std::string call = "inverse dynamics from URDF";
  const std::string panda = std::string(folder) + "/panda.urdf";
  return {{call, "UR5", std::string(folder) + "/ur5_robot.urdf", 6},
          {call, "Panda", panda, 7, {"panda_finger_joint1", "panda_finger_joint2"}},
          {call + ", fingers free", "Panda", panda, 8, {}, true}};
}

}  // namespace bench
