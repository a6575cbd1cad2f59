// Steps of 30 degrees through forward dynamics, under PID and under computed-torque control.
//
// Both use a = w^3 integral(target - q) - 3 w^2 (q - start) - 3 w v, which puts three poles at -w.
// The target enters through the integral alone, so a step gives no kick. PID multiplies a by the
// axis's own inertia at the start; computed torque passes it through the inverse dynamics.
#pragma once

#include <linkwork/dynamics/forward_dynamics.hpp>

#include "study.hpp"

namespace six_axis_arm {

inline constexpr double bandwidth = 8;  // w [rad/s]
inline constexpr double cycle = 1e-3;   // [s]
inline constexpr int step_cycles = 2000;

inline constexpr const char* steps_plot = R"(
set multiplot layout 2, 2 columnsfirst
set style data lines
set key bottom right
set lmargin 10
do for [axis in 'shoulder elevation'] {
  do for [quantity in 'deg Nm'] {
    set title (quantity eq 'deg' ? axis : '')
    set xlabel (quantity eq 'deg' ? '' : 'time [s]')
    set ylabel (quantity eq 'deg' ? 'angle [°]' : 'motor torque [N m]')
    plot 'steps_'.axis.'.csv' using 1:(column('pid_'.quantity)) linetype 1 title 'PID, no springs', \
         '' using 1:(column('pid_springs_'.quantity)) linetype 3 title 'PID, springs: '.springs, \
         '' using 1:(column('computed_'.quantity)) linetype 6 dashtype 2 \
            title 'computed torque'
    unset key
  }
}
unset multiplot
)";

enum class Control { pid, computed_torque };

struct Response {
  std::vector<double> angle, torque;  ///< Of the stepping axis, in each cycle.
  double peak = 0;                    ///< [N m]
  double settling_time = 0;           ///< To within 2% of the step [s].
  double stray = 0;                   ///< The furthest that another axis is pushed [rad].
};

/// M_ii, as the torque that a unit acceleration adds.
inline double own_inertia(const lw::Model<>& arm, const lw::SampleVector& q, int axis) {
  const lw::SampleVector v = lw::SampleVector::Zero(6);
  lw::SampleVector a = v;
  a[axis] = 1;
  return lw::inverse_dynamics(arm, q, v, a)[axis] - lw::gravity_torque(arm, q)[axis];
}

/// From rest, with the PID's integral already holding the arm. The motors do not saturate.
inline Response simulate(const Study& study, int axis, const lw::Springs& springs,
                         Control control) {
  const lw::Model<>& arm = study.with_rotors;
  const lw::TrapezoidalMove move = sizing_move(axis);
  const lw::SampleVector &start = move.from, &target = move.to;
  lw::SampleVector q = start, v = lw::SampleVector::Zero(6);
  lw::SampleVector integral = v, wanted = v, tau = v, inertia = v;
  for (int i = 0; i < 6; ++i) inertia[i] = own_inertia(arm, start, i);
  const lw::SampleVector holding =
      lw::gravity_torque(arm, start) - lw::spring_torque(arm, start, springs);

  Response response;
  constexpr double w = bandwidth;
  for (int tick = 0; tick < step_cycles; ++tick) {
    integral += cycle * (target - q);
    wanted = w * w * w * integral - 3 * w * w * (q - start) - 3 * w * v;
    if (control == Control::pid) {
      tau = holding + inertia.cwiseProduct(wanted);
    } else {
      tau = lw::inverse_dynamics(arm, q, v, wanted) - lw::spring_torque(arm, q, springs);
    }

    response.angle.push_back(q[axis]);
    response.torque.push_back(tau[axis]);
    response.peak = std::max(response.peak, std::abs(tau[axis]));
    for (int i = 0; i < 6; ++i) {
      const double error = std::abs(target[i] - q[i]);
      if (i != axis) response.stray = std::max(response.stray, error);
      if (i == axis && error > 0.02 * deg(30)) response.settling_time = (tick + 1) * cycle;
    }

    constexpr int substeps = 4;  // Of the semi-implicit Euler method.
    for (int substep = 0; substep < substeps; ++substep) {
      const auto passive =
          (lw::spring_torque(arm, q, springs) + lw::friction_torque(arm, v, study.drives)).eval();
      v += cycle / substeps * lw::forward_dynamics(arm, q, v, tau + passive).value();
      q += cycle / substeps * v;
    }
  }
  return response;
}

inline void run_steps(const Study& study, example::Output& output) {
  std::printf("Steps of 30 deg with %g kg, rotors and friction; springs: %s.\n", study.mass,
              study.chosen.name.c_str());
  std::printf(
      "Peak torque [N m] (! exceeds the rating), settling time to 2%% [s], and how far the\n"
      "other axes stray [deg]. Gains are in N m, rad and s.\n\n");
  std::printf(
      "                  PID gains      PID, no springs     PID with springs      computed "
      "torque\n");
  std::printf(
      "axis          Kp    Ki   Kd    peak  time stray     peak  time stray     peak  time "
      "stray\n");
  for (int axis = 0; axis < 6; ++axis) {
    const std::array responses{
        simulate(study, axis, {}, Control::pid),
        simulate(study, axis, study.chosen.springs, Control::pid),
        simulate(study, axis, study.chosen.springs, Control::computed_torque)};
    const double I = own_inertia(study.with_rotors, sizing_move(axis).from, axis), w = bandwidth;
    const double rated = study.drives[axis].ratio * study.drives[axis].rated_torque;
    std::printf("%-10s %5.0f %5.0f %4.0f", study.name(axis).c_str(), 3 * w * w * I, w * w * w * I,
                3 * w * I);
    for (const Response& r : responses) {
      std::printf(" %7.1f%c", r.peak, r.peak > rated ? '!' : ' ');
      if (r.settling_time < step_cycles * cycle) {
        std::printf("%5.2f", r.settling_time);
      } else {
        std::printf("never");
      }
      std::printf(" %5.1f ", r.stray / deg(1));
    }
    std::printf("\n");

    example::Csv csv({"time_s", "pid_deg", "pid_Nm", "pid_springs_deg", "pid_springs_Nm",
                      "computed_deg", "computed_Nm"});
    for (std::size_t tick = 0; tick < step_cycles; tick += 5) {
      std::vector<example::Cell> row{static_cast<double>(tick) * cycle};
      for (const Response& r : responses) {
        row.emplace_back(r.angle[tick] / deg(1));
        row.emplace_back(r.torque[tick]);
      }
      csv.row(row);
    }
    output.write("steps_" + study.name(axis) + ".csv", csv.text());
  }
  std::printf("\n");
  output.plot("steps", 900, 520,
              "springs = " + example::gnuplot_string(study.chosen.name) + steps_plot);
}

}  // namespace six_axis_arm
