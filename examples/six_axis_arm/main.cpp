// A six-axis arm with spring compensators: motor sizing, spring design, control and inverse
// kinematics. The parts are headers so that the dynamics compile once.
#include "circle.hpp"
#include "sizing.hpp"
#include "springs.hpp"
#include "steps.hpp"
#include "support/options.hpp"

int main(int argc, char** argv) try {
  using namespace six_axis_arm;
  double mass = rated_payload;
  std::string spring = "stiff", objective = "peak", part = "all", folder = "six_axis_arm_output";

  example::Options options(
      "Usage: six_axis_arm [OPTIONS]\n\n"
      "Sizes the motors and springs of a six-axis arm, and simulates it. Each part prints a "
      "table,\n"
      "writes CSV files and, if gnuplot is installed, draws a picture.");
  options.number("--payload", "KG", "The payload's mass.", mass, 0, 100);
  options.choice("--spring", "The springs for the steps and for the sizing with rotors.", spring,
                 {"none", "soft", "stiff", "optimised"});
  options.choice("--objective", "The motor torque that the optimised springs minimise.", objective,
                 {"peak", "rms"});
  options.choice("--part", "What to run.", part, {"all", "sizing", "springs", "steps", "circle"});
  options.text("--output", "FOLDER", "Where the files go.", folder);
  if (!options.parse(argc, argv)) return 0;

  example::Output output(folder);
  const Study study(mass, spring,
                    objective == "peak" ? lw::SpringObjective::peak : lw::SpringObjective::rms);
  if (part == "all" || part == "sizing") run_sizing(study, output);
  if (part == "all" || part == "springs") run_springs(study, output);
  if (part == "all" || part == "steps") run_steps(study, output);
  if (part == "all" || part == "circle") run_circle(study, output);
  output.report();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "six_axis_arm: %s\n", error.what());
  return 1;
}
