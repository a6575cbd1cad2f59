// What each spring saves, and its torque against angle beside gravity's.
#pragma once

#include "study.hpp"

namespace six_axis_arm {

inline constexpr const char* springs_plot = R"(
set multiplot layout 1, 2
set xlabel 'angle [°]'
set ylabel 'torque [N m]'
set style data lines
set key samplen 2
set offsets 0, 0, graph 0.08, graph 0.02
do for [axis in 'shoulder elevation'] {
  set title axis.': springs, and gravity from empty to laden'
  file = 'springs_'.axis.'.csv'
  plot file using 1:'gravity_empty_Nm':'gravity_laden_Nm' with filledcurves \
         fillstyle transparent solid 0.15 noborder linetype 1 title 'gravity', \
       '' using 1:'soft_Nm' linetype 2 title 'soft', \
       '' using 1:'stiff_Nm' linetype 3 title 'stiff', \
       '' using 1:'optimised_Nm' linetype 4 title 'optimised'
  unset key
}
unset multiplot
)";

inline void print_effect(const Study& study, const SpringSet& set, Axis axis, const lw::Duty& duty,
                         example::Csv& csv) {
  const lw::SpringEffect effect = lw::spring_effect(duty, set.on(axis));
  const lw::Spring& spring = effect.spring;
  const double wire =
      spring.rate > 0 ? 1000 * lw::with_rate(housing, spring.rate).coil.wire_diameter : 0;
  std::printf("%-9s %-9s %8.2f %5.2f %6.1f %6.1f %5.0f%% %4.0f%%  ", study.name(axis).c_str(),
              set.name.c_str(), spring.rate, wire, spring.free_position / deg(1),
              spring.travel / deg(1), 100 * effect.peak_saving, 100 * effect.rms_saving);
  const auto whole = [](double angle) { return std::lround(angle / deg(1)); };
  for (const auto& [lower, upper] : effect.overcompensated) {
    std::printf("%ld to %ld deg, ", whole(lower), whole(upper));
  }
  if (effect.overcompensated.empty()) {
    std::printf("nowhere\n");
  } else {
    std::printf("by %.1f N m\n", effect.overcompensation);
  }
  csv.row({study.name(axis), set.name, spring.rate, wire, spring.free_position / deg(1),
           spring.travel / deg(1), effect.peak_saving, effect.rms_saving, effect.overcompensation});
}

inline std::string torque_curves(const Study& study, Axis axis) {
  example::Csv csv({"angle_deg", "gravity_empty_Nm", "gravity_laden_Nm", "none_Nm", "soft_Nm",
                    "stiff_Nm", "optimised_Nm"});
  lw::SampleVector q = lw::SampleVector::Zero(6);
  for (int step = 0; step <= 320; ++step) {
    q[axis] = working_range(axis).lower + deg(step / 4.0 - 15);
    std::vector<example::Cell> row{q[axis] / deg(1), lw::gravity_torque(study.empty, q)[axis],
                                   lw::gravity_torque(study.laden, q)[axis]};
    for (const SpringSet& set : study.sets) {
      const bool solid = lw::spring_overtravel(study.laden, q, set.springs)[axis] > 0;
      row.emplace_back(solid ? std::nan("") : lw::spring_torque(study.laden, q, set.springs)[axis]);
    }
    csv.row(row);
  }
  return csv.text();
}

inline void run_springs(const Study& study, example::Output& output) {
  std::printf("Springs: over the working range and the sizing move, with 0 and %g kg.\n\n",
              study.mass);
  std::printf("                        rate  wire   free travel     saving\n");
  std::printf("axis      spring     N m/rad    mm    deg    deg   peak   RMS  over-compensates\n");
  example::Csv csv({"axis", "spring", "rate_Nm_per_rad", "wire_mm", "free_deg", "travel_deg",
                    "peak_saving", "rms_saving", "overcompensation_Nm"});
  for (const Axis axis : sprung_axes) {
    const lw::Duty duty = study.design_duty(axis);
    for (const SpringSet& set : study.sets) {
      if (set.name != "none") print_effect(study, set, axis, duty, csv);
    }
    output.write("springs_" + study.name(axis) + ".csv", torque_curves(study, axis));
  }
  std::printf("\n");
  output.write("springs.csv", csv.text());
  output.plot("springs", 900, 360, springs_plot);
}

}  // namespace six_axis_arm
