// Shows the robot that linkwork reads from a URDF file, or writes it as a header. Try --help.
#include "header.hpp"
#include "report.hpp"
#include "timing.hpp"
#include "tree.hpp"

namespace {

using namespace inspect;

void run(const Request& request) {
  const lw::Urdf file = lw::Urdf::load(request.file, request.loading);
  const Robot robot = file.model<Robot::max_joints>();
  const lw::Frame tool =
      robot.frame(request.tool.empty() ? default_tool(file.rows()) : request.tool);
  const Eigen::VectorXd q = posture_of(robot, request.posture);
  if (request.emit_header) return print_header(file, robot);

  const lw::RobotShapes shapes = file.shapes();
  print_summary(file.name(), robot);
  print_section("Links (a link hangs from the one above it, or from its fork)",
                tree_lines(file.rows()), request.all);
  print_section("Warnings", robot.warnings(), request.all);
  print_uncovered(shapes, request.all);
  if (robot.dof() == 0) return;
  print_coordinates(robot, request.all);
  print_holding_torques(robot, q, request.all);
  print_closed_form(robot, tool);
  print_times(robot, q, tool);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (const auto request = read_request(argc, argv)) run(*request);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::runtime_error("cannot write the output");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "inspect: %s\n", printable(error.what()).c_str());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
