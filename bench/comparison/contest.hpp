// The interface between the driver and the shared objects that it times. It names no Eigen type,
// since the two sides are built with different compilers and flags.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cell.hpp"
#include "robot.hpp"

namespace bench {

enum class Mode {
  throughput,  ///< Calls are independent, so the processor may overlap them.
  latency,     ///< Each call's input waits for the previous call's result.
  record,      ///< Results are kept, to be checked.
};

/// The entries of each vector or matrix that the calls gave.
using Record = std::vector<std::vector<double>>;

/// Which states of the trajectory to go through, and how.
struct Pass {
  Mode mode = Mode::throughput;
  int first = 0;
  int end = state_count;
  Record* record = nullptr;
};

/// Makes one call for each state of the pass.
using Sweep = std::function<void(const Pass&)>;

/// How a row is timed, and which table shows it.
enum class Kind {
  call,   ///< In a loop, for the main table.
  other,  ///< In a loop, for the table of other rows.
  cold,   ///< One call after a sleep, for the table of other rows.
  cycle,  ///< As `other`, and call by call for the table of latencies.
  file,   ///< In a loop, for the tables of the user's robots.
};

/// What linkwork's contenders of one row have in common.
struct Entry {
  std::string call{};
  std::string against = call;  ///< The peers' call to measure up to.
  Kind kind = Kind::call;
  bool has_latency = true;
  /// False if the peers' call is only a yardstick. The sweep must then check its own results while
  /// recording, and throw.
  bool same_result = true;
};

enum class Role {
  ours,
  rival,      ///< The ratios are taken against the fastest of a row's rivals.
  bystander,  ///< Checked and timed alike, and shown in a column of its own.
};

/// One way to compute one call on one robot.
struct Contender {
  Entry entry{};  ///< A peer gives only the call.
  std::string robot{};
  Role role = Role::rival;
  std::string library{};
  std::string form{};  ///< For linkwork, "Model<>" or "Static"; for a peer, its function.
  /// How far others may differ from it, relative to a result's largest entry or 1. The default
  /// leaves room for the conditioning of forward dynamics.
  double tolerance = 1e-10;
  Sweep sweep{};
#ifdef __clang__
  std::string compiler = "clang++ " + std::to_string(__clang_major__);
#else
  std::string compiler = "g++ " + std::to_string(__GNUC__);
#endif
};

/// The calls that are timed on the user's robots, as the columns of their tables name them.
inline constexpr std::array file_calls{"`poses`", "Gravity", "Inverse",
                                       "M",       "Forward", "Derivatives"};

/// The further calls that are timed on floating robots.
inline constexpr std::array floating_calls{"Centroidal", "Constrained", "Impact"};

/// A URDF file, which linkwork and Pinocchio each read with their own parser.
struct RobotFile {
  std::string name{};
  std::string file{};
  /// If not empty, only inverse dynamics is timed, under this name in the table of other rows.
  std::string only_row{};
  std::vector<std::string> locked{};       ///< Joints that are fixed at zero.
  std::vector<std::string> coordinates{};  ///< In the order of `path` and of recorded results.
  std::vector<std::string> links{};        ///< In the order of recorded poses.
  std::vector<int> parents{};  ///< For each moving joint, the one that carries it, or -1.
  Trajectory path{};
  std::vector<std::string> feet{};  ///< The links that a floating robot stands on.
  bool has_flat_feet = false;       ///< Each is held in six directions, and not in three.

  [[nodiscard]] bool floats() const { return !feet.empty(); }

  /// The entry for one of `file_calls`, or none if that call is not timed on this robot.
  [[nodiscard]] std::optional<Entry> entry(const std::string& call) const {
    if (only_row.empty()) return Entry{.call = call, .kind = Kind::file, .has_latency = false};
    if (call == "Inverse") return Entry{.call = only_row, .kind = Kind::other};
    return {};
  }
};

struct Contest {
  std::vector<Robot> robots{};
  std::vector<RobotFile> files{};
  std::vector<Cell> cells{};
  std::vector<Contender> contenders{};
  std::vector<std::string> remarks{};  ///< What is amiss with the user's robots.

  [[nodiscard]] const Robot& robot(const std::string& name) const {
    for (const Robot& candidate : robots) {
      if (candidate.name == name) return candidate;
    }
    throw std::invalid_argument("the contest has no robot named " + name);
  }

  void add_ours(const Entry& entry, const std::string& name, const char* form, const Sweep& sweep) {
    contenders.push_back({.entry = entry,
                          .robot = name,
                          .role = Role::ours,
                          .library = "linkwork",
                          .form = form,
                          .sweep = sweep});
  }
};

}  // namespace bench

/// The symbol by which the driver enters each shared object.
extern "C" [[gnu::visibility("default")]] void add_contenders(bench::Contest& contest);
