// What identify and identify_payload are asked, and what they answer.
#pragma once

#include <functional>
#include <linkwork/identification/fitted_robot.hpp>

namespace linkwork {

/// How identify reports on its work.
struct IdentifyOptions {
  /// If set, it is called now and then with the share of the work that is done, from 0 to 1.
  std::function<void(double)> progress = {};
};

/// How the fit did on one coordinate. Errors are the RMS of the filtered torque [N m] or [N].
struct CoordinateFit {
  double before = 0;  ///< The error of the model that was given, with its friction.
  double after = 0;   ///< The error of the fit, on samples that it did not fit.

  /// The error that is to be expected from what the logs leave open, in any posture.
  double uncertainty = 0;

  /// Whether the logs leave much more open than `after` shows. Record a richer motion of it.
  bool poorly_excited = false;
};

/// A fitted robot, and how far it can be trusted.
struct Identification : FittedRobot {
  std::vector<CoordinateFit> coordinates = {};  ///< The figures of each coordinate.
  bool improved = false;  ///< Whether the fit is clearly better than the model that was given.
  double cutoff = 0;      ///< The highest frequency that was fitted [Hz].
  std::vector<std::string> warnings = {};  ///< A sentence for each reason to doubt the fit.
};

/// A payload that was weighed.
struct WeighedPayload {
  Payload payload = {};         ///< A possible body, on the frame that was named.
  double mass_uncertainty = 0;  ///< One standard deviation of its mass [kg].
};

}  // namespace linkwork
