// A robot with meshes beside a table and a shelf, as plain numbers. linkwork's module reads the
// file and fills this in, so it is loaded before coal's.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "../support/trajectory.hpp"

namespace bench {

/// What is timed in a cell.
namespace job {
inline constexpr auto check = "`check`";
inline constexpr auto certify = "`certify`";
inline constexpr auto triangles = "Triangles";
inline constexpr auto hulls = "Hulls";
inline constexpr auto all_hulls = "All pairs of hulls";
}  // namespace job

/// The least distance [m] from the robot to the furniture, and from the robot to itself.
using Gaps = std::array<double, 2>;

struct Cell {
  static constexpr Gaps thresholds{0.02, 0.005};
  static constexpr int trial_count = 2000;

  /// A shape in its own frame. A box, sphere or cylinder is centred there, with its axis along z.
  struct Part {
    enum class Kind { mesh, box, sphere, cylinder } kind = Kind::mesh;
    std::array<double, 3> half_size{};
    std::vector<double> vertices{};  ///< Three numbers for each.
    std::vector<int> triangles{};    ///< Three indices for each.
  };

  /// Each part's pose in the world, as a 3 x 4 matrix by columns.
  using Posture = std::vector<std::array<double, 12>>;

  /// What one build of linkwork made of the cell.
  struct Build {
    std::string compiler{};
    double load_seconds = 0;
    int pieces = 0;
    double range = 0;                          ///< Up to here the meshes' tolerance holds [m].
    std::vector<Gaps> gaps{};                  ///< For each trial.
    std::vector<std::array<bool, 2>> stops{};  ///< For each trial.
  };

  std::string name{};
  std::string file{};
  std::vector<Part> parts{};  ///< The robot's, then the furniture's.
  std::array<std::vector<std::array<std::size_t, 2>>, 2> pairs{};  ///< The parts behind each gap.
  Trajectory path{};                                               ///< Clear in every state.
  std::vector<Posture> path_postures{};
  std::vector<Posture> trials{};  ///< Random postures within the limits.

  std::vector<Build> builds{};
  std::vector<Gaps> true_gaps{};  ///< For each trial, from coal on the triangles.
};

}  // namespace bench
