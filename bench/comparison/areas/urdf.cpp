// linkwork's inverse dynamics on robots that it loads from URDF files.
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/io/urdf.hpp>
#include <memory>

#include "../sweep.hpp"
#include "../urdf_cases.hpp"

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  struct Loaded {
    linkwork::Model<> model;
    Trajectory path;
  };
  for (const UrdfCase& robot : urdf_cases()) {
    linkwork::UrdfOptions options;
    for (const std::string& name : robot.locked) options.locked.push_back({name, 0});
    const auto loaded = std::make_shared<const Loaded>(
        Loaded{linkwork::load_urdf(robot.path, options), smooth_trajectory(robot.dof)});
    if (loaded->model.dof() != robot.dof)
      throw std::runtime_error(robot.path + " is another robot");
    const auto step = [loaded](const State<>& s, Sink& sink) {
      sink(linkwork::inverse_dynamics(loaded->model, s.q, s.v, s.a));
    };
    contest.add_ours({.call = robot.call, .kind = Kind::other}, robot.robot, "Model<>",
                     sweep_over(loaded->path, step));
  }
}
