// What the command line asks for.
#pragma once

#include <linkwork/io/meshes.hpp>
#include <optional>

#include "support/options.hpp"

namespace inspect {

struct Request {
  std::string file;
  linkwork::UrdfOptions loading;
  std::vector<double> posture;  ///< Empty for the default.
  std::string tool;             ///< Likewise.
  linkwork::ShapeOptions meshes;
  std::string srdf;          ///< Empty for none.
  std::string view;          ///< Likewise.
  double threshold = 0.005;  ///< Between the robot's own shapes [m].
  bool all = false;
  bool emit_header = false;
};

inline double number_in(const std::string& option, const std::string& word) {
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  if (!word.empty() && *end == '\0' && std::isfinite(number)) return number;
  throw std::invalid_argument(option + ": '" + word + "' is not a finite number");
}

inline std::vector<double> posture_in(const std::string& list) {
  std::vector<double> posture;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    posture.push_back(number_in("--posture", list.substr(start, end - start)));
    start = end + 1;
  }
  return posture;
}

inline linkwork::LockedJoint lock_in(const std::string& word) {
  const std::size_t equals = word.rfind('=');
  if (equals == std::string::npos) return {word, 0};
  return {word.substr(0, equals), number_in("--lock", word.substr(equals + 1))};
}

/// Empty after --help.
inline std::optional<Request> read_request(int argc, const char* const* argv) {
  Request request;
  example::Options options(
      "Usage: inspect FILE [options]\n\n"
      "Shows the robot that linkwork reads from a URDF file, or writes it as a C++ header.");
  options.operand(request.file);
  options.each("--posture", "Q1,Q2,...",
               "One position for each coordinate [rad] or [m]. Default: zero, or the limit "
               "nearest to it.",
               [&](const std::string& list) { request.posture = posture_in(list); });
  options.each("--lock", "JOINT[=POSITION]",
               "Fix a joint and those that mimic it, by default at zero. May be repeated.",
               [&](const std::string& word) { request.loading.locked.push_back(lock_in(word)); });
  options.number("--snap", "RAD", "Make right angles and axes exact if they are this near.",
                 request.loading.snap_tolerance, 0, 0.01);
  options.text("--tool", "LINK",
               "The frame for kinematics. Default: the last link behind the most moving joints.",
               request.tool);
  options.each(
      "--package-dir", "FOLDER", "Look here for package:// meshes. May be repeated.",
      [&](const std::string& folder) { request.meshes.package_dirs.emplace_back(folder); });
  options.number("--tolerance", "M", "How much larger than its triangles a mesh may be seen.",
                 request.meshes.tolerance, 1e-5, 1);
  options.text("--srdf", "FILE",
               "Ignore the pairs that this MoveIt file disables, in place of those that no "
               "posture parts.",
               request.srdf);
  options.number("--threshold", "M", "The robot stops when two of its shapes are this near.",
                 request.threshold, 0, 1000);
  options.text("--view", "FILE", "Write a picture of the posture, as a .glb or .gltf file.",
               request.view);
  options.flag("--all", "Print long lists in full.", request.all);
  options.flag("--emit-header", "Print a header for lw::Static instead of the report.",
               request.emit_header);
  if (!options.parse(argc, argv)) return std::nullopt;
  if (request.file.empty()) throw std::invalid_argument("name a URDF file; --help says more");
  if (request.emit_header && !request.view.empty())
    throw std::invalid_argument("--view and --emit-header cannot be used together");
  return request;
}

}  // namespace inspect
