// The circle test: a full turn of the base through inverse kinematics and back through forward.
// The wrist stays straight all the way, so every pose is singular.
#pragma once

#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "study.hpp"

namespace six_axis_arm {

inline constexpr const char* circle_plot = R"(
set multiplot layout 1, 2
set title 'The tool from above'
set size ratio -1
set xlabel 'x [mm]'
set ylabel 'y [mm]'
set key center
plot 'circle.csv' using 'target_x_mm':'target_y_mm' with lines linetype 2 title 'target', \
     '' every 3 using 'x_mm':'y_mm' with points pointtype 7 pointsize 0.7 linetype 3 title 'reached'
set size noratio
set title 'Distance from the target'
set xlabel 'turn [°]'
set ylabel 'error [1e-15 m]'
set xrange [0:360]
set xtics 90
plot 'circle.csv' using 1:(column('error_m') * 1e15) with impulses linetype 3 notitle
unset multiplot
)";

inline void run_circle(const Study& study, example::Output& output) {
  const lw::Model<>& arm = study.laden;
  const lw::Frame tool = arm.frame("flange");
  const lw::ClosedFormIk solver(arm, tool);
  lw::SampleVector q = lw::SampleVector::Zero(6);
  const lw::Isometry<> X_home = lw::pose(arm, q, tool);

  std::printf("Circle test: the home pose, turned about the base in steps of 5 deg.\n\n");
  std::printf("turn [deg]  turret [deg]  radius [mm]  height [mm]  error [m]\n");
  example::Csv csv(
      {"turn_deg", "turret_deg", "target_x_mm", "target_y_mm", "x_mm", "y_mm", "z_mm", "error_m"});
  const auto distance = [](const lw::Isometry<>& A, const lw::Isometry<>& B) {
    return std::hypot(A(0, 3) - B(0, 3), A(1, 3) - B(1, 3), A(2, 3) - B(2, 3));
  };
  double worst = 0;
  lw::Isometry<> X = X_home;
  for (int turn = 0; turn <= 360; turn += 5) {
    const double c = std::cos(deg(turn)), s = std::sin(deg(turn));
    lw::Isometry<> target = X_home;
    for (int j = 0; j < 4; ++j) {
      target(0, j) = c * X_home(0, j) - s * X_home(1, j);
      target(1, j) = s * X_home(0, j) + c * X_home(1, j);
    }
    const auto found = solver.nearest(target, q);
    if (!found) throw std::runtime_error("no posture at " + std::to_string(turn) + " deg");
    q = found.q;
    X = lw::pose(arm, q, tool);

    const double error = distance(X, target);
    worst = std::max(worst, error);
    csv.row({turn, q[turret] / deg(1), 1000 * target(0, 3), 1000 * target(1, 3), 1000 * X(0, 3),
             1000 * X(1, 3), 1000 * X(2, 3), error});
    if (turn % 90 == 0) {
      std::printf("%10d %13.3f %12.3f %12.3f %10.1e\n", turn, q[turret] / deg(1),
                  1000 * std::hypot(X(0, 3), X(1, 3)), 1000 * X(2, 3), error);
    }
  }
  std::printf("Closing error %.1e m; the largest on the way is %.1e m.\n\n", distance(X, X_home),
              worst);
  output.write("circle.csv", csv.text());
  output.plot("circle", 900, 360, circle_plot);
  if (!(worst < 1e-12)) throw std::runtime_error("the circle test misses by more than 1e-12 m");
}

}  // namespace six_axis_arm
