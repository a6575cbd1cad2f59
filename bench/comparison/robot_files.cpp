// Finds out what both sides must know of each URDF file: its names, its tree and its motion.
#include <filesystem>
#include <regex>

#include "driver.hpp"
#include "robot_file.hpp"

namespace bench {
namespace {

/// Fills in the fields that come from the file. Throws if linkwork refuses it.
RobotFile completed(RobotFile robot) {
  const linkwork::Urdf urdf = read_urdf(robot);
  const auto model = urdf.model();
  if (model.dof() == 0) throw std::runtime_error("no joint moves");
  for (int i = 0; i < model.dof(); ++i) robot.coordinates.emplace_back(model.coordinate_name(i));
  robot.path = smooth_trajectory(model.dof() + (robot.floats() ? 6 : 0));

  std::vector<int> carriers;  // For each link, the nearest joint that moves it, or -1.
  for (const linkwork::TreeRow& row : urdf.rows()) {
    robot.links.emplace_back(row.link);
    carriers.push_back(carriers.empty() ? -1 : carriers[static_cast<std::size_t>(row.parent)]);
    if (!row.type || row.locked_at) continue;
    robot.parents.push_back(carriers.back());
    carriers.back() = static_cast<int>(robot.parents.size()) - 1;
  }
  return robot;
}

std::string stem_of(const std::string& file) { return std::filesystem::path(file).stem().string(); }

/// The file's stem, or its whole path if another of the files has that stem.
std::string name_among(const std::vector<std::string>& files, const std::string& file) {
  return std::ranges::count(files, stem_of(file), stem_of) == 1 ? stem_of(file) : file;
}

}  // namespace

void add_standard_files(Contest& contest, const std::string& folder) {
  const std::string row = "inverse dynamics from URDF";
  const std::string panda = folder + "/panda_description/urdf/panda.urdf";
  for (const RobotFile& robot :
       {RobotFile{"UR5", folder + "/ur_description/urdf/ur5_robot.urdf", row},
        RobotFile{"Panda", panda, row, {"panda_finger_joint1", "panda_finger_joint2"}},
        RobotFile{"Panda", panda, row + ", fingers free"}}) {
    contest.files.push_back(completed(robot));
  }
}

void add_floating_files(Contest& contest, const std::string& folder) {
  for (const RobotFile& robot : {RobotFile{.name = "ANYmal C",
                                .file = folder + "/anymal_c_simple_description/urdf/anymal.urdf",
                                .feet = {"LF_FOOT", "LH_FOOT", "RF_FOOT", "RH_FOOT"}},
                                 RobotFile{.name = "Go2",
                                 .file = folder + "/go2_description/urdf/go2.urdf",
                                 .feet = {"FL_foot", "FR_foot", "RL_foot", "RR_foot"}},
                                 RobotFile{.name = "Talos",
                                 .file = folder + "/talos_data/robots/talos_reduced.urdf",
                                 .feet = {"left_sole_link", "right_sole_link"},
                                 .has_flat_feet = true}}) {
    contest.files.push_back(completed(robot));
  }
}

void add_users_files(Contest& contest, const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const std::string name = name_among(files, file);
    try {
      contest.files.push_back(completed({name, file}));
    } catch (const std::exception& error) {
      contest.remarks.push_back(name + " is left out: " + error.what());
    }
  }
}

void add_cells(Contest& contest, const std::vector<std::string>& files, const std::string& filter) {
  for (const std::string& file : files) {
    const std::string name = name_among(files, file);
    if (std::regex_search(name, std::regex(filter, std::regex::icase)))
      contest.cells.push_back({name, file});
  }
  if (contest.cells.empty()) throw std::runtime_error("no robot matches \"" + filter + "\"");
}

}  // namespace bench
