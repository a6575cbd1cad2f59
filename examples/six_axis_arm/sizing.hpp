// Each motor's demand beside its rating, with every set of springs.
#pragma once

#include "study.hpp"

namespace six_axis_arm {

inline constexpr const char* sizing_plot = R"(
set multiplot
set xtics scale 0
set bmargin 3.5
set style data histograms
set style histogram gap 1.5
set style fill solid noborder
set grid noxtics
set xrange [-0.6:5.6]
set yrange [0:*]
set offsets 0, 0, graph 0.12, 0
set key top right samplen 2
rating = "with xerrorbars pointtype 0 linetype 5 title 'rating'"
set errorbars 0
set size 0.62, 1
set title 'Peak torque in the 30° move, without rotors'
set ylabel 'torque at the output [N m]'
plot for [i=1:4] 'sizing.csv' using (column(word('none soft stiff optimised', i).'_peak_Nm')):xtic(2) \
       linetype i title word('"no springs" soft stiff optimised', i), \
     '' using 1:'rated_Nm':(0.45) @rating
set origin 0.62, 0
set size 0.38, 1
set title 'Peak motor speed'
set ylabel 'speed [rpm]'
set xtics rotate by 35 right
set boxwidth 0.6
plot 'sizing.csv' using 1:'speed_rpm':xtic(2) with boxes linetype 1 notitle, \
     '' using 1:'rated_rpm':(0.45) @rating
unset multiplot
)";

inline void print_marked(double demand, double margin, int decimals = 2) {
  std::printf(" %9.*f%c", decimals, demand, margin < 0 ? '!' : ' ');
}

inline lw::DriveSizing size_axis(const Study& study, const lw::Model<>& arm, const SpringSet& set,
                                 std::size_t axis) {
  const lw::Trajectory move = lw::trajectory_of(sizing_move(static_cast<int>(axis)));
  return lw::size_drives(lw::duty_of(arm, move, study.drives), set.springs)[axis];
}

inline void compare_peaks(const Study& study, example::Output& output) {
  std::printf("Sizing: each axis lifts %g kg through 30 deg in 0.5 s. ! exceeds the rating.\n\n",
              study.mass);
  std::printf("Peak torque [N m] by spring, without rotors, and motor speed [rpm]\n");
  std::printf(
      "axis           rated      none       soft      stiff  optimised      speed   rated\n");
  example::Csv csv({"axis", "name", "rated_Nm", "none_peak_Nm", "soft_peak_Nm", "stiff_peak_Nm",
                    "optimised_peak_Nm", "speed_rpm", "rated_rpm"});
  for (int axis = 0; axis < 6; ++axis) {
    const lw::Drive& drive = study.drives[axis];
    const double rated = drive.ratio * drive.rated_torque;
    std::vector<example::Cell> row{axis, study.name(axis), rated};
    std::printf("%d %-10s %7.2f", axis, study.name(axis).c_str(), rated);
    lw::DriveSizing s;
    for (const SpringSet& set : study.sets) {
      s = size_axis(study, study.laden, set, static_cast<std::size_t>(axis));
      print_marked(s.peak_torque, s.peak_margin);
      row.emplace_back(s.peak_torque);
    }
    const double speed = s.peak_speed * drive.ratio / lw::rpm(1);
    print_marked(speed, s.speed_margin, 0);
    std::printf(" %6.0f\n", drive.rated_speed / lw::rpm(1));
    row.emplace_back(speed);
    row.emplace_back(drive.rated_speed / lw::rpm(1));
    csv.row(row);
  }
  std::printf("The optimised springs are chosen for the whole working range, empty and laden.\n");
  output.write("sizing.csv", csv.text());
  output.plot("sizing", 900, 360, sizing_plot);
}

inline void size_with_rotors(const Study& study, example::Output& output) {
  std::printf("\nTorque [N m] and power [W] with the rotors' inertia; springs: %s\n",
              study.chosen.name.c_str());
  std::printf("axis           rated   holding       peak        RMS      power\n");
  example::Csv csv({"axis", "name", "holding_Nm", "peak_Nm", "rms_Nm", "power_W", "holding_margin",
                    "peak_margin", "rms_margin", "speed_margin"});
  for (int axis = 0; axis < 6; ++axis) {
    const lw::Drive& drive = study.drives[axis];
    const lw::DriveSizing s =
        size_axis(study, study.with_rotors, study.chosen, static_cast<std::size_t>(axis));
    std::printf("%d %-10s %7.2f", axis, study.name(axis).c_str(), drive.ratio * drive.rated_torque);
    print_marked(s.holding_torque, s.holding_margin);
    print_marked(s.peak_torque, s.peak_margin);
    print_marked(s.rms_torque, s.rms_margin);
    std::printf(" %9.0f\n", s.peak_power);
    csv.row({axis, study.name(axis), s.holding_torque, s.peak_torque, s.rms_torque, s.peak_power,
             s.holding_margin, s.peak_margin, s.rms_margin, s.speed_margin});
  }
  std::printf("\n");
  output.write("sizing_with_rotors.csv", csv.text());
}

inline void run_sizing(const Study& study, example::Output& output) {
  compare_peaks(study, output);
  size_with_rotors(study, output);
}

}  // namespace six_axis_arm
