// Fits a robot, or its payload, to logs of its motion. This is set-up.
#pragma once

#include <linkwork/identification/detail/identify.hpp>
#include <linkwork/identification/detail/weigh.hpp>

namespace linkwork {

/// Fits bodies, rotors, friction, offsets and any spring compensator to one or more recordings of
/// free motion. Every body is physically possible, and what the motion leaves open stays near the
/// model's value. Throws Error, with the recording and the sample or joint, for wrong sizes, a
/// number that is not finite, time that runs backwards, wrong units or too little motion.
template <AnyModel M>
[[nodiscard]] Identification identify(const M& model, Recordings runs,
                                      const IdentifyOptions& options = {}) {
  const Model<> file = Builder(model).build();
  return detail::Identifier<>(file, runs, options).run();
}

/// Fits the body that a frame carried in some recordings of free motion, beyond those of the fit.
/// Throws Error as identify does, and for a frame that no joint moves.
template <std::derived_from<FittedRobot> Fit = FittedRobot>
[[nodiscard]] WeighedPayload identify_payload(const Fit& fit, Frame frame, Recordings runs) {
  return detail::weigh(fit, frame, runs);
}

/// A recording as identify sees it: filtered, thinned, and with accelerations. Use it to plot a fit
/// or to judge one on another motion. Throws Error for a faulty recording.
template <AnyModel M>
[[nodiscard]] SmoothedRecording smoothed(const M& model, const Recording& run) {
  const Model<> robot = Builder(model).build();
  return detail::SmoothLogs<>(robot, {run}).joined();
}

}  // namespace linkwork
