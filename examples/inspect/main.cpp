// Shows the robot that linkwork reads from a URDF file, or writes it as a header. Try --help.
#include "header.hpp"
#include "pairs.hpp"
#include "report.hpp"
#include "shapes.hpp"
#include "timing.hpp"
#include "tree.hpp"

namespace {

using namespace inspect;

/// A robot whose meshes are missing still gets its report, unless its picture is asked for.
void examine_collisions(const Request& request, const lw::Urdf& file, const Robot& robot,
                        const Eigen::VectorXd& q) {
  std::optional<std::vector<lw::IgnoredPair>> disabled;
  if (!request.srdf.empty()) disabled = lw::load_srdf(request.srdf, file);
  std::optional<lw::RobotShapes> shapes;
  try {
    shapes = shapes_of(file, request.meshes);
    print_shapes(*shapes, request.all);
    if (shapes->shapes.empty()) throw lw::Error("the robot has no collision shape");
    const Pairs pairs(robot, *shapes, disabled, request.threshold);
    pairs.print(q, request.all);
    if (!request.view.empty()) pairs.write_picture(request.view, q);
  } catch (const lw::Error& reason) {
    if (!request.view.empty()) throw;
    if (!shapes) print_shapes(file.shapes(), request.all);
    print_section("Collisions are not examined", {reason.what()});
  }
}

void run(const Request& request) {
  const lw::Urdf file = lw::Urdf::load(request.file, request.loading);
  if (file.floats()) std::fputs("The robot floats. It is shown with its root fixed.\n", stderr);
  const Robot robot = file.floating<Robot::max_joints>().model();
  const lw::Frame tool =
      robot.frame(request.tool.empty() ? default_tool(file.rows()) : request.tool);
  const Eigen::VectorXd q = posture_of(robot, request.posture);
  if (request.emit_header) return print_header(file, robot);

  print_summary(file.name(), robot);
  print_section("Links (a link hangs from the one above it, or from its fork)",
                tree_lines(file.rows()), request.all);
  print_section("Warnings", robot.warnings(), request.all);
  if (robot.dof() > 0) {
    print_coordinates(robot, request.all);
    print_holding_torques(robot, q, request.all);
    print_closed_form(robot, tool);
    print_times(robot, q, tool);
  }
  examine_collisions(request, file, robot, q);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (const auto request = read_request(argc, argv)) run(*request);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::runtime_error("cannot write the output");
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "inspect: %s\n", printable(error.what()).c_str());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
