// Logs of a robot's motion.
#pragma once

#include <Eigen/Core>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace linkwork {

/// A log of one motion, with a column for each sample and a row for each coordinate.
struct Recording {
  Eigen::VectorXd time = {};  ///< When each sample was taken [s]. The steps may be uneven.
  Eigen::MatrixXd q = {};     ///< The positions [rad] or [m].
  Eigen::MatrixXd tau = {};   ///< The torques that the drives gave [N m] or [N].
  Eigen::MatrixXd v = {};     ///< The velocities [rad/s] or [m/s]. They may be left out.
  std::string name = {};      ///< Names the recording in messages. Empty: its number.
};

/// A recording after filtering, with a column for each sample.
struct SmoothedRecording {
  Eigen::VectorXd time = {};  ///< The times, evenly spaced except at gaps and long rests [s].
  Eigen::MatrixXd q = {};     ///< The positions [rad] or [m].
  Eigen::MatrixXd v = {};     ///< The velocities [rad/s] or [m/s].
  Eigen::MatrixXd a = {};     ///< The accelerations [rad/s^2] or [m/s^2].
  Eigen::MatrixXd tau = {};   ///< The drives' torques [N m] or [N].
};

/// An argument that refers to some recordings: a list in braces, or a vector.
class Recordings : public std::span<const Recording> {
 public:
  /// Refers to the recordings in braces, until the end of the call.
  Recordings(std::initializer_list<Recording> runs) noexcept : span(runs.begin(), runs.size()) {}

  /// Refers to the recordings of a vector, without copying them.
  Recordings(const std::vector<Recording>& runs) noexcept : span(runs) {}
};

}  // namespace linkwork
