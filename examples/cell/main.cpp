// Watches a robot as it ships, with its meshes. The robot moves into a fixture until the monitor
// stops it, and retreats. With no robot given, two small arms then pick and place a part. Each run
// is written as an animation. Try --help.
#include <iostream>
#include <linkwork/collision/inseparable.hpp>
#include <linkwork/io/meshes.hpp>
#include <linkwork/io/view.hpp>

#include "layout.hpp"
#include "pick/pick_and_place.hpp"
#include "small_arm.hpp"
#include "support/options.hpp"

namespace {

namespace lw = linkwork;
using Eigen::VectorXd;

constexpr double self_threshold = 0.005;  // [m]
constexpr int cycles_per_move = 2000;     // at 1 kHz
constexpr int cycles_per_picture = 33;

/// The robot by itself. The pairs that no posture parts are not watched, nor those of an SRDF file.
lw::Scene robot_alone(const lw::Urdf& file, const lw::ShapeOptions& loading,
                      const std::string& srdf) {
  const lw::RobotShapes shapes = lw::load_shapes(file, loading);
  for (const std::string& warning : shapes.warnings) std::cerr << "Warning: " << warning << '\n';
  lw::Scene scene{.ignored = lw::inseparable_pairs(file.model(), shapes, self_threshold),
                  .self_collision = lw::SelfCollision{.threshold = self_threshold},
                  .from_file = shapes};
  if (!srdf.empty()) std::ranges::copy(lw::load_srdf(srdf, file), back_inserter(scene.ignored));
  for (const lw::UncoveredLink& link : shapes.uncovered) {
    std::cerr << "Warning: '" << link.name << "' has no collision shape, and is not watched\n";
    scene.waived.push_back(link.name);
  }
  return scene;
}

/// Moves q smoothly towards the goal, as long as `prove` finds each cycle's step clear. Returns the
/// last certificate.
lw::Certificate move(VectorXd& q, const VectorXd& goal, std::vector<VectorXd>& film,
                     const auto& prove) {
  const VectorXd start = q;
  VectorXd next = q;
  lw::Certificate step;
  for (int cycle = 1; cycle <= cycles_per_move; ++cycle) {
    const double t = static_cast<double>(cycle) / cycles_per_move;
    next = start + t * t * (3 - 2 * t) * (goal - start);
    step = prove(q, next);
    if (!step.clear()) break;
    q = next;  // A controller sends this to its drives.
    if (cycle % cycles_per_picture == 0) film.push_back(q);
  }
  return step;
}

void run(const lw::Model<>& robot, const cell::Layout& layout, const std::filesystem::path& path) {
  const lw::Monitor monitor(robot, layout.scene);
  VectorXd q = layout.start;
  std::vector<VectorXd> film{q};

  const lw::Certificate stop = move(q, layout.goal, film, [&](const auto& from, const auto& to) {
    return monitor.certify(from, to);
  });
  if (stop.clear()) throw std::runtime_error("the move met nothing");
  std::cout << "The monitor stopped the robot with '" << monitor.shape_name(stop.pair.moving)
            << "' " << 1000 * monitor.separation(q, stop.pair).distance << " mm from "
            << monitor.shape_name(stop.pair.other) << ".\n";

  lw::ViewOptions view{.period = 0.001 * cycles_per_picture};
  for (int pause = 0; pause < 30; ++pause) {
    view.stops[film.size()] = stop.pair;
    film.push_back(q);
  }

  const lw::Certificate back = move(q, layout.start, film, [&](const auto& from, const auto& to) {
    return monitor.certify_retreat(from, to);
  });
  if (!back.clear()) throw std::runtime_error("the retreat could not be proven clear");
  std::cout << "It retreated to its start. Every step of 1 ms was proven clear.\n";

  lw::write_gltf(path, robot, layout.scene, film, view);
  std::cout << "Open " << path << " in a glTF viewer.\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    std::string urdf, srdf, folder = "cell_output";
    lw::ShapeOptions loading{.progress = [](const lw::ShapeProgress& now) {
      if (now.done < now.total) std::cout << "Loading " << now.file.string() << std::endl;
    }};
    example::Options options(
        "Usage: cell [URDF] [options]\n\n"
        "Moves a robot into a fixture until the monitor stops it, and writes the animation.\n"
        "Without a URDF file, it makes a small arm of its own, and two of those then carry\n"
        "a part from a bin to its place while a visitor walks through.");
    options.operand(urdf);
    options.text("--srdf", "FILE", "Ignore the pairs that this MoveIt file disables.", srdf);
    options.each("--package-dir", "FOLDER", "Look here for package:// meshes. May be repeated.",
                 [&](const std::string& dir) { loading.package_dirs.emplace_back(dir); });
    options.text("--output", "FOLDER", "Where the files go.", folder);
    if (!options.parse(argc, argv)) return EXIT_SUCCESS;

    example::Output output(folder);
    const bool is_own_arm = urdf.empty();
    if (is_own_arm) {
      cell::write_small_arm(output);
      urdf = folder + "/arm.urdf";
    }
    const auto file = lw::Urdf::load(urdf);
    const lw::Model<> robot = file.model();
    const lw::Scene alone = robot_alone(file, loading, srdf);
    std::cout << "Fitting a cell around its " << alone.from_file.shapes.size() << " shapes..."
              << std::endl;
    std::cout.precision(3);
    run(robot, cell::lay_out(robot, alone), std::filesystem::absolute(folder) / "cell.glb");
    if (is_own_arm) {
      const cell::TwinCell twins(file, folder + "/arm.srdf", cell::Visitor::body);
      std::cout << "\nTwo arms pick and place a part..." << std::endl;
      cell::PickAndPlace(twins).run(std::filesystem::absolute(folder) / "pick_and_place.glb");
    }
  } catch (const std::exception& error) {
    std::cerr << "cell: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
