// A run's table, CSV file and picture, in inches and degrees.
#pragma once

#include "picture.hpp"
#include "scenarios.hpp"
#include "support/csv.hpp"

namespace tsr {

/// Without the sign of a zero that is left by rounding.
inline void print_numbers(const Readout& numbers, const char* format = "%9.4f") {
  for (const double number : numbers) std::printf(format, std::abs(number) < 5e-5 ? 0 : number);
}

inline void print_outcome(const Controller& run) {
  if (run.stopped()) {
    std::printf("  STOP in cycle %d: %s\n", run.cycle(), run.why().c_str());
  } else {
    std::printf("  No stop in %d cycles\n", run.cycle());
  }
}

inline void print_run(const Controller& run) {
  print_outcome(run);
  std::printf("  Px, Py, Pz, yaw, pitch, roll");
  print_numbers(readout(run.now().pose));
  std::printf("\n  X1, R1 to R5                ");
  print_numbers(readout(run.now().q));
  std::printf("\n  %-8s %9s %9s %9s  %s\n", "[in]", "threshold", "least", "last",
              "last nearest pair");
  const lw::Scene scene = tunnel();
  for (const Group group : {wall, parent, sting}) {
    const lw::Proximity& last = run.now().nearest[group];
    std::printf("  %-8s %9.3f %9.3f %9.3f  %s%s\n", scene.groups[group].name.c_str(),
                scene.groups[group].threshold / inch,
                nearest_cycle(run.log(), group).nearest[group].distance / inch,
                last.distance / inch, run.pair_name(last.pair).c_str(),
                last.stop ? "  <- too close" : "");
  }
}

inline example::Csv cycle_table(const Controller& run) {
  example::Csv csv({"time", "Px", "Py", "Pz", "yaw", "pitch", "roll", "X1", "R1", "R2", "R3", "R4",
                    "R5", "wall", "wall pair", "parent", "parent pair", "sting", "sting pair"});
  int number = 0;
  for (const Cycle& cycle : run.log()) {
    std::vector<example::Cell> row{cycle_time * number++};
    for (const Readout& numbers : {readout(cycle.pose), readout(cycle.q)})
      row.insert(row.end(), numbers.begin(), numbers.end());
    for (const lw::Proximity& nearest : cycle.nearest) {
      row.emplace_back(nearest.distance / inch);
      row.emplace_back(run.pair_name(nearest.pair));
    }
    csv.row(row);
  }
  return csv;
}

/// Prints the table, and writes `name`.csv and a picture of the moment nearest to a stop.
inline void report_run(example::Output& output, const std::string& name, const std::string& title,
                       const Controller& run) {
  std::printf("%s\n", title.c_str());
  print_run(run);
  output.write(name + ".csv", cycle_table(run).text());

  const lw::Scene scene = tunnel();
  const auto spare = [&](Group group) {
    return nearest_cycle(run.log(), group).nearest[group].distance - scene.groups[group].threshold;
  };
  const Group tightest = std::ranges::min({wall, parent, sting}, {}, spare);
  const Cycle& shown = nearest_cycle(run.log(), tightest);

  std::string curve = formatted(
      "set title 'Least distances, and their thresholds dashed'; set xlabel 'rig time [s]'\n"
      "set ylabel 'distance [in]'; set logscale y; set yrange [0.03:90]; set xrange [0:%f]\n"
      "set key top right horizontal\nplot ",
      std::max(1, run.cycle()) * cycle_time * 1.02);
  for (const Group group : {wall, parent, sting}) {
    const lw::ObstacleGroup& obstacles = scene.groups[group];
    const int colour = std::array{3, 5, 4}[group];
    curve += formatted(
        "'%s.csv' using 'time':'%s' with lines linetype %d title '%s', "
        "%f linetype %d linewidth 1 dashtype 2 notitle, ",
        name.c_str(), obstacles.name.c_str(), colour, obstacles.name.c_str(),
        obstacles.threshold / inch, colour);
  }
  curve += formatted(
      "'+' using (%f):(%f) every ::0::0 pointtype 6 pointsize 1.5 linecolor 'black' title "
      "'pictured'\n",
      static_cast<double>(&shown - run.log().data()) * cycle_time,
      shown.nearest[tightest].distance / inch);
  draw(output, name, title, run, shown.q, shown.nearest[tightest], curve);
}

}  // namespace tsr
