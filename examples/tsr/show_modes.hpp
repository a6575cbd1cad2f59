// Runs and reports the three modes, and the stops.
#pragma once

#include "modes.hpp"
#include "report.hpp"

namespace tsr {

/// What the operator sets for every mode.
struct Settings {
  Readout start;
  double speed;     ///< [m/s]
  double pressure;  ///< [Pa]

  [[nodiscard]] Controller controller() const {
    return Controller(posture(start), StandInBalance{pressure});
  }
};

/// These return false if the rig stopped.
inline bool show_rig(const Settings& settings, const RigCommand& command, example::Output& output) {
  Controller controller = settings.controller();
  const bool arrived = rig_mode(controller, command);
  report_run(output, "rig", "RIG: the operator's move", controller);
  std::printf("\n");
  return arrived;
}

/// Prints every `stride`th measurement and the last, and writes them all. The first column is the
/// row's number from 0, times `step`.
inline void report_measurements(example::Output& output, const std::string& file,
                                const char* heading, double step, std::size_t stride,
                                const std::vector<Measurement>& rows) {
  example::Csv csv({heading, "Px", "Py", "Pz", "yaw", "pitch", "roll", "CA", "CY", "CN", "Cl", "Cm",
                    "Cn", "parent"});
  std::printf(
      "  %5s      Px      Py      Pz     yaw   pitch    roll     CA     CY     CN     Cl     Cm    "
      " Cn  parent\n",
      heading);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Coefficients& C = rows[k].coefficients;
    const Readout pose = readout(rows[k].cycle.pose), measured{C[0], C[1], C[2], C[3], C[4], C[5]};
    const double label = static_cast<double>(k) * step,
                 gap = rows[k].cycle.nearest[parent].distance / inch;
    std::vector<example::Cell> row{label};
    for (const Readout& numbers : {pose, measured})
      row.insert(row.end(), numbers.begin(), numbers.end());
    row.emplace_back(gap);
    csv.row(row);
    if (k % stride != 0 && k + 1 != rows.size()) continue;
    std::printf("  %5g", label);
    print_numbers(pose, "%8.3f");
    print_numbers(measured, "%7.3f");
    std::printf("%8.3f\n", gap);
  }
  std::printf("\n");
  output.write(file, csv.text());
}

inline std::vector<Readout> default_grid() {
  std::vector<Readout> poses;
  for (const double z : {-1.0, 2.0, 6.0}) {
    for (const double pitch : {-10.0, 0.0, 10.0}) poses.push_back({0, 6.5, z, 0, pitch, 0});
    poses.push_back({0, 6.5, z, 5, 0, 0});
  }
  return poses;
}

inline bool show_grid(const Settings& settings, const std::vector<Readout>& poses,
                      example::Output& output) {
  Controller controller = settings.controller();
  const auto table = grid_mode(controller, poses, settings.speed, settings.pressure);
  report_run(output, "grid", "GRID: coefficients against pose", controller);
  report_measurements(output, "grid_coefficients.csv", "point", 1, 1, table);
  return !controller.stopped();
}

inline bool show_cts(const Settings& settings, double duration, example::Output& output) {
  Controller controller = settings.controller();
  const auto path = cts_mode(controller, duration, settings.speed, settings.pressure);
  report_run(output, "cts", "CTS: the store is ejected, and the rig follows it", controller);
  report_measurements(output, "cts_trajectory.csv", "t", flight_step, 25, path);
  return !controller.stopped();
}

inline void show_stops() {
  const auto attempt = [](Controller& controller, const char* what, const RigCommand& command) {
    std::printf("  %-44s %s\n", what,
                rig_mode(controller, command) ? "arrives" : ("STOP: " + controller.why()).c_str());
  };
  const auto after_reset = [](const Readout& pose, bool overridden = false) {
    return RigCommand{.goal = store_pose(pose), .reset = true, .overridden = overridden};
  };

  std::printf("Recovery from scenario 1's stop\n");
  Controller controller = play(scenario(1));
  const double z = readout(controller.now().pose)[2];
  attempt(controller, "down, without a reset", {.goal = store_pose({0, 6.5, 0, 0, 0, 0})});
  attempt(controller, "reset, nose up", after_reset({0, 6.5, z, 0, 1, 0}));
  attempt(controller, "reset, nose down", after_reset({0, 6.5, z, 0, -1, 0}));
  attempt(controller, "reset, down", after_reset({0, 6.5, 0, 0, 0, 0}));

  std::printf("With the store's nose through the pylon\n");
  controller = Controller(posture({0, 6.5, -3, 0, 10, 0}));
  attempt(controller, "reset, down", after_reset({0, 6.5, -1, 0, 10, 0}));
  attempt(controller, "reset, down with the override", after_reset({0, 6.5, -1, 0, 10, 0}, true));

  std::printf("Other stops\n");
  attempt(controller, "Py = 100", after_reset({0, 100, 0, 0, 0, 0}));
  attempt(controller, "Px = -20", after_reset({-20, 0, 4, 0, 0, 0}));
  attempt(controller, "Pz = NaN", after_reset({0, 0, std::nan(""), 0, 0, 0}));
  controller = Controller(Joints::Zero(), [](const StorePose& pose) {
    constexpr double stiffness = 1e5;  // [N/m]
    BalanceLoad load = StandInBalance{}(pose);
    load[2] -= stiffness * std::max(0.0, pose.position.z() - 6 * inch);
    return load;
  });
  attempt(controller, "down on to a probe that the scene lacks", after_reset({0, 0, 8, 0, 0, 0}));
  std::printf("\n");
}

}  // namespace tsr
