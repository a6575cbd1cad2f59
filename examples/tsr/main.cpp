// A Two-Sting Rig, which moves a store model close to an aircraft model in a wind tunnel. After
// "Real-time Collision Detection Technique for Captive Trajectory Simulation System in Transonic
// Wind Tunnel". The parts are headers so that the monitor compiles once.
#include "input.hpp"
#include "show_modes.hpp"
#include "show_scenarios.hpp"
#include "support/options.hpp"
#include "timing.hpp"

int main(int argc, char** argv) try {
  using namespace tsr;
  std::string part = "all", number, from = "0,6.5,-2.5,0,0,0", pose, axes, grid,
              folder = "tsr_output";
  double speed = 1, pressure = nominal_pressure, duration = 0.4;
  bool reset = false, overridden = false;

  example::Options options(
      "Usage: tsr [OPTIONS]\n\n"
      "Simulates a Two-Sting Rig under a collision monitor, in inches and degrees. It prints "
      "tables,\n"
      "writes CSV files and, if gnuplot is installed, draws pictures. A POSE is\n"
      "Px,Py,Pz,yaw,pitch,roll, with x upstream, y right and z down.\n\n"
      "Exits with 1 after an error, and with 2 if RIG, GRID or CTS ends in a stop.");
  options.choice("--part", "What to run.", part,
                 {"all", "scenarios", "wing", "rig", "grid", "cts", "stops", "timing"});
  options.choice("--scenario", "Run only this scenario.", number, {"1", "2", "3", "4"});
  options.text("--from", "POSE", "Where RIG, GRID and CTS start.", from);
  options.text("--pose", "POSE", "Run RIG, to this pose. Without a goal, it goes to the origin.",
               pose);
  options.text("--joints", "X1,R1,R2,R3,R4,R5", "Run RIG, to these joints.", axes);
  options.flag("--reset", "Run RIG, and first release the stop of a start that is too close.",
               reset);
  options.flag("--override", "Run RIG at 0.05 in/s, with no proof while two shapes' cores meet.",
               overridden);
  options.text("--grid", "FILE", "Run GRID over the poses in this file, one a line.", grid);
  options.number("--speed", "IN/S", "The store's speed in the three modes.", speed, 0.05, 200);
  options.number("--pressure", "PA", "The tunnel's dynamic pressure in the three modes.", pressure,
                 100, 1e6);
  options.number("--duration", "S", "The full-scale time that CTS follows.", duration, 0, 5);
  options.text("--output", "FOLDER", "Where the files go.", folder);
  if (!options.parse(argc, argv)) return 0;

  const auto select = [&](bool wanted, const std::string& name) {
    if (!wanted) return;
    if (part != "all" && part != name)
      throw std::invalid_argument("the options ask for two parts, " + part + " and " + name);
    part = name;
  };
  select(!number.empty(), "scenarios");
  select(!pose.empty() || !axes.empty() || reset || overridden, "rig");
  select(!grid.empty(), "grid");
  if (!pose.empty() && !axes.empty())
    throw std::invalid_argument("give --pose or --joints, not both");

  const Settings settings{parse_readout(from, "--from"), speed * inch, pressure};
  RigCommand command{store_pose(pose.empty() ? Readout{} : parse_readout(pose, "--pose")),
                     settings.speed, reset, overridden};
  if (!axes.empty()) command.goal = joints(parse_readout(axes, "--joints"));
  const std::vector<Readout> poses = grid.empty() ? default_grid() : read_poses(grid);

  example::Output output(folder);
  const auto runs = [&](const char* name) { return part == "all" || part == name; };
  bool finished = true;
  for (int k = 1; k <= 4 && runs("scenarios"); ++k) {
    if (number.empty() || number == std::to_string(k)) show_scenario(k, output);
  }
  if (runs("wing")) show_wing(output);
  if (runs("rig")) finished &= show_rig(settings, command, output);
  if (runs("grid")) finished &= show_grid(settings, poses, output);
  if (runs("cts")) finished &= show_cts(settings, duration, output);
  if (runs("stops")) show_stops();
  if (runs("timing")) show_timing(output);
  if (part != "stops") output.report();
  return finished ? 0 : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "tsr: %s\n", error.what());
  return 1;
}
