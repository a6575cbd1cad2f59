// A controller to copy. docs/real-time.md describes it.
#include "controller/commissioning.hpp"
#include "controller/simulation.hpp"
#include "support/options.hpp"

namespace {

using namespace control;

void report_log(const std::vector<Sample>& log, bool paced) {
  std::vector<double> times;
  double squares = 0, worst = 0;
  int late = 0;
  for (const Sample& sample : log) {
    late += sample.late ? 1 : 0;
    if (sample.stopped && !times.empty()) continue;  // These cycles compute nothing.
    times.push_back(1e6 * sample.seconds);
    squares += sample.tracking_error * sample.tracking_error;
    worst = std::max(worst, sample.tracking_error);
  }
  std::sort(times.begin(), times.end());
  const auto count = static_cast<double>(times.size());
  const auto rank = [&](double share) {
    return times[static_cast<std::size_t>(std::ceil(share * count)) - 1];
  };
  std::printf("Cycles under control: %zu of %zu\n", times.size(), log.size());
  std::printf("Tracking error: %.3f mrad RMS, %.3f mrad worst\n", 1e3 * std::sqrt(squares / count),
              1e3 * worst);
  std::printf("Time per cycle: %.2f us median, %.2f us 99.9th percentile, %.2f us worst\n",
              rank(0.5), rank(0.999), rank(1));
  if (paced) std::printf("Late cycles: %d\n", late);
}

void report_outcome(Controller& controller, const Reading& state) {
  if (controller.latch().stopped()) {
    std::printf("Stopped: %s\n", std::string(controller.latch().reason()).c_str());
  } else if (const auto [moving, other] = controller.slowed_by(); moving >= 0) {
    std::printf("Waiting: the %s would come too near the %s\n",
                std::string(controller.monitor().shape_name(moving)).c_str(),
                std::string(controller.monitor().shape_name(other)).c_str());
  } else {
    std::puts(controller.finished() ? "Finished the route" : "Ran out of time");
  }
  if (controller.finished()) {
    const auto error = lw::pose_error(lw::pose(arm, pick_and_carry().back().q, flange),
                                      lw::pose(arm, state.q, flange));
    std::printf("The flange is %.1f mm from its goal\n", 1e3 * error.head<3>().norm());
  }
  std::printf("Final speed: %.3f rad/s, %s\n", state.v.cwiseAbs().maxCoeff(),
              state.holding ? "holding the payload" : "with no payload");
}

}  // namespace

int main(int argc, char** argv) try {
  double mass = 10, mass_error = 2, duration = 4, nan_at = std::nan(""), push_at = nan_at;
  bool obstacle = false, compliant = false, paced = false;
  example::Options options(
      "Usage: controller [OPTIONS]\n\n"
      "Controls a simulated six-axis arm at 1 kHz while it picks up a payload and carries it.\n"
      "It exits with 1 for a bad option, and with 2 if the controller latched a stop.");
  options.number("--payload", "KG", "The mass that the controller expects.", mass, 0, 25);
  options.number("--payload-error", "PERCENT", "How much heavier it really is.", mass_error, -100,
                 1000);
  options.number("--duration", "S", "How long to run.", duration, period, 3600);
  options.number("--nan-at", "S", "When an encoder reads NaN for one cycle.", nan_at, 0, 3600);
  options.number("--push-at", "S", "When something starts to push the flange with 40 N.", push_at,
                 0, 3600);
  options.flag("--impedance", "At the end of the route, give way like a spring.", compliant);
  options.flag("--obstacle", "Put a post in the way.", obstacle);
  options.flag("--real-time", "Pace the cycles by the clock.", paced);
  if (!options.parse(argc, argv)) return 0;

  Simulation hardware(mass * (1 + mass_error / 100));  // Your drives go here.
  Controller controller(workcell(obstacle), pick_and_carry(), mass, hardware.read().q);
  Simulation unladen(0);
  controller.stop_on_contact(learn_free_motion(unladen));
  if (compliant) controller.give_way_at_goal();
  if (!std::isnan(push_at)) hardware.push_at(std::lround(push_at / period), {0, 40, 0});
  if (!std::isnan(nan_at)) hardware.fail_at(std::lround(nan_at / period));
  std::vector<Sample> log(static_cast<std::size_t>(std::lround(duration / period)));

  run(controller, hardware, log, paced);

  report_log(log, paced);
  report_outcome(controller, hardware.read());
  return controller.latch().stopped() ? 2 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "controller: %s\n", error.what());
  return 1;
}
