// The 1 kHz loop.
#pragma once

#include <chrono>
#include <span>
#include <thread>

#include "controller/controller.hpp"

namespace control {

struct Sample {
  double seconds = 0;         ///< What the controller took, without the hardware.
  double tracking_error = 0;  ///< [rad]
  bool stopped = false;
  bool late = false;  ///< A paced cycle that ended after the next was due.
};

/// Runs one cycle for each entry of the log, by the clock if `paced`. Then it closes the brakes.
inline void run(Controller& controller, Hardware& hardware, std::span<Sample> log, bool paced) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  Clock::time_point due = Clock::now();
  Command command;
  for (Sample& sample : log) {
    const Reading reading = hardware.read();
    const Clock::time_point start = Clock::now();
    command = controller.cycle(reading);
    const Seconds taken = Clock::now() - start;
    hardware.write(command);

    due += std::chrono::round<Clock::duration>(Seconds(period));
    sample = {taken.count(), controller.tracking_error(), controller.latch().stopped(),
              paced && Clock::now() > due};
    if (paced) std::this_thread::sleep_until(due);
  }
  hardware.write({.grip = command.grip, .brake = true});
}

}  // namespace control
