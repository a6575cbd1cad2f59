// Tables and a picture of a fit.
#pragma once

#include <linkwork/dynamics/friction.hpp>
#include <linkwork/identification/identify.hpp>

#include "inspect/text.hpp"
#include "support/csv.hpp"
#include "support/output.hpp"

namespace fitting {

namespace lw = linkwork;

inline void print_fit(const lw::Identification& fit) {
  const lw::Model<>& model = fit.model;
  std::printf(
      "RMS error of the torque below %.3g Hz, on samples that were not fitted, in N m or N:\n\n",
      fit.cutoff);
  std::printf("  %-24s %9s %9s\n", "Coordinate", "Before", "After");
  for (int k = 0; const lw::CoordinateFit& figures : fit.coordinates) {
    std::printf("  %-24s %9.3f %9.3f\n", inspect::printable(model.coordinate_name(k++)).c_str(),
                figures.before, figures.after);
  }
  std::printf("\n  %-24s %9s %9s %9s\n", "Joint", "Mass", "Viscous", "Dry");
  for (int j = 0; j < model.joint_count(); ++j) {
    std::printf("  %-24s %9.3f %9.3f %9.3f\n", inspect::printable(model.joint_name(j)).c_str(),
                model.link_body(model.joint_link(j)).mass, model.joint_friction(j).viscous,
                model.joint_friction(j).coulomb);
  }
  std::puts("");
  for (const lw::Spring& spring : fit.springs) {
    std::printf("A spring on '%s': a rate of %.1f, %s at %.3f.\n",
                inspect::printable(model.coordinate_name(spring.coordinate)).c_str(), spring.rate,
                spring.push == lw::SpringPush::both ? "free" : "slack", spring.free_position);
  }
  for (const std::string& warning : fit.warnings)
    std::printf("Warning: %s.\n", inspect::printable(warning).c_str());
}

/// Draws the measured torque of a recording beside the file's and the fit's.
inline void plot_fit(example::Output& output, const lw::Model<>& file,
                     const lw::Identification& fit, const lw::Recording& run) {
  const int n = file.dof();
  std::vector<example::Cell> header{"time"};
  for (int k = 1; k <= n; ++k) {
    for (const char* kind : {"measured", "before", "fitted"})
      header.emplace_back(kind + std::to_string(k));
  }
  example::Csv table(header);
  const lw::SmoothedRecording smooth = lw::smoothed(file, run);
  for (Eigen::Index i = 0; i < smooth.time.size(); i += 1 + smooth.time.size() / 5000) {
    const Eigen::VectorXd q = smooth.q.col(i), v = smooth.v.col(i), a = smooth.a.col(i);
    const Eigen::VectorXd before =
        lw::inverse_dynamics(file, q, v, a) - lw::friction_torque(file, v);
    const Eigen::VectorXd after = fit.torque(q, v, a);
    std::vector<example::Cell> row{smooth.time[i] - run.time[0]};
    for (int k = 0; k < n; ++k) row.insert(row.end(), {smooth.tau(k, i), before[k], after[k]});
    table.row(row);
  }
  output.write("torques.csv", table.text());

  std::string script = "set multiplot layout " + std::to_string((n + 1) / 2) +
                       ",2\nset xlabel 'time [s]'\n"
                       "set ylabel 'torque [N m]'\nset key above horizontal right\n";
  for (int k = 0; k < n; ++k) {
    const auto line = [&](int column, const char* style) {
      return "'torques.csv' using 1:" + std::to_string(2 + 3 * k + column) + " with lines " + style;
    };
    script += "set label 1 " + example::gnuplot_string(std::string(file.coordinate_name(k))) +
              " at graph 0, 1.1\nplot " + line(0, "linetype 2 linewidth 4 title 'measured', ") +
              line(1, "linetype 6 linewidth 1 title 'before', ") +
              line(2, "linecolor 'black' linewidth 1 title 'fitted'\n");
  }
  output.plot("torques", 1200, 260 * ((n + 1) / 2), script + "unset multiplot\n");
}

}  // namespace fitting
