// The interface between the driver and the shared objects that it times. It names no Eigen type,
// since the two sides are built with different compilers and flags.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "../support/trajectory.hpp"

namespace bench {

/// One row of a DH table. The inertia is xx, yy, zz, xy, xz, yz about the centre of mass.
struct Link {
  bool prismatic = false;
  double a = 0;
  double alpha = 0;
  double d = 0;
  double theta = 0;
  double mass = 0;
  std::array<double, 3> com{};
  std::array<double, 6> inertia{};
};

/// A serial robot, as a peer needs it. Its tool is the last DH frame.
struct Robot {
  std::string name;
  bool modified_dh = false;
  std::vector<Link> links;
  Trajectory path;
};

enum class Mode {
  throughput,  ///< Calls are independent, so the processor may overlap them.
  latency,     ///< Each call's input waits for the previous call's result.
  record,      ///< Results are appended to a vector, to be checked.
};

/// Makes one call for every state of the trajectory.
using Sweep = std::function<void(Mode, std::vector<double>& record)>;

/// One way to compute one call on one robot.
struct Contender {
  std::string call{};
  std::string robot{};
  std::string library{};
  std::string form{};     ///< For linkwork, "Model<>" or "Static"; for a peer, its function.
  std::string against{};  ///< For linkwork, the peers' call to measure up to.
  bool has_latency = true;
  Sweep sweep{};
#ifdef __clang__
  std::string compiler = "clang++ " + std::to_string(__clang_major__);
#else
  std::string compiler = "g++ " + std::to_string(__GNUC__);
#endif
};

struct Contest {
  std::vector<Robot> robots;
  std::vector<Contender> contenders;
};

}  // namespace bench

/// The one symbol that each shared object exports.
extern "C" [[gnu::visibility("default")]] void add_contenders(bench::Contest& contest);
