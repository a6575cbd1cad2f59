// Fits a robot to its logs, and writes the fitted robot. docs/identification.md describes it.
#include <linkwork/io/fit_file.hpp>

#include "inspect/progress.hpp"
#include "log_file.hpp"
#include "report.hpp"
#include "simulated_arm.hpp"
#include "support/options.hpp"

namespace {

namespace lw = linkwork;

lw::Identification fit_and_show(const lw::Model<>& robot, const std::vector<lw::Recording>& runs,
                                example::Output& output) {
  lw::Identification fit = [&] {
    const inspect::Progress progress;
    int shown = -1;
    return lw::identify(robot, runs, {.progress = [&](double done) {
                          if (const auto step = static_cast<int>(4 * done); step > shown)
                            progress.show("Fitting", shown = step, 4);
                        }});
  }();
  fitting::print_fit(fit);
  fitting::plot_fit(output, robot, fit, runs.front());
  return fit;
}

void run_simulation(example::Output& output) {
  std::puts("Designing 12 s of motion for the six-axis arm, and simulating its noisy log...");
  std::fflush(stdout);
  const fitting::SimulatedArm arm;
  const lw::Excitation motion = lw::design_excitation(
      arm.drawn, {.duration = 12, .period = 0.002, .max_velocity = Eigen::VectorXd::Ones(6)});
  const lw::Identification fit = fit_and_show(arm.drawn, {arm.record(motion)}, output);
  std::printf("The real springs have a rate of %.1f.\n", six_axis_arm::stiff_rate);
  lw::write_fit(output.add("fitted.xml"), fit);
}

void run_on_files(const std::string& urdf, const std::vector<std::string>& logs,
                  example::Output& output) {
  if (logs.empty()) throw std::invalid_argument("give at least one log after the URDF file");
  const lw::Model<> robot = lw::load_urdf(urdf);
  for (const std::string& warning : robot.warnings())
    std::fprintf(stderr, "Warning: %s\n", inspect::printable(warning).c_str());
  std::vector<lw::Recording> runs;
  for (const std::string& log : logs) {
    const inspect::Progress progress;
    progress.show("Reading " + log);
    runs.push_back(fitting::LogFile(log, robot).read());
  }
  const lw::Identification fit = fit_and_show(robot, runs, output);
  lw::write_fit(output.add("fitted.urdf"), fit, urdf);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    std::vector<std::string> files;
    std::string folder = "identify_output";
    example::Options options(
        "Usage: identify [URDF LOG...] [options]\n\n"
        "Fits a robot's bodies, rotors, friction and springs to CSV logs, whose columns are time,\n"
        "q1, q2, ..., tau1, tau2, ... and optionally v1, v2, ... A joint's name may stand for its\n"
        "number, as in q_elbow. Without files, it fits a simulated six-axis arm.");
    options.operands(files);
    options.text("--output", "FOLDER", "Where the fitted robot and the plot go.", folder);
    if (!options.parse(argc, argv)) return EXIT_SUCCESS;

    example::Output output(folder);
    if (files.empty()) {
      run_simulation(output);
    } else {
      run_on_files(files.front(), {files.begin() + 1, files.end()}, output);
    }
    output.report();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "identify: %s\n", inspect::printable(error.what()).c_str());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
