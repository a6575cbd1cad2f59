// Runs and reports the scenarios and the move through the wing.
#pragma once

#include "report.hpp"

namespace tsr {

inline void show_scenario(int number, example::Output& output) {
  const Scenario plan = scenario(number);
  const Controller run = play(plan);
  report_run(output, formatted("scenario%d", number),
             formatted("Scenario %d: %s", number, plan.title.c_str()), run);
  const ProofCount count = certify_steps(run);
  std::printf("  Sampled every 20 ms. Of its %d steps, %d can be certified (evaluations: %d)\n\n",
              count.steps, count.certified, count.evaluations);
}

inline void show_wing(example::Output& output) {
  const Controller sampled = play(through_the_wing(), Rule::sampled);
  std::printf("One step through the wing, sampled\n");
  print_run(sampled);
  std::printf("The same step, certified\n");
  print_run(play(through_the_wing(), Rule::certified));

  const lw::Monitor<>& monitor = sampled.monitor();
  const Joints from = sampled.log().front().q, to = sampled.now().q;
  const lw::Certificate certificate = monitor.certify(from, to);
  std::printf(
      "  %.2f%% of the step is proven clear (evaluations: %d); dense sampling finds %.2f%%\n\n",
      100 * certificate.proven, certificate.evaluations,
      100 * first_sampled_stop(monitor, from, to));

  const auto nearest_at = [&](double fraction) {
    const lw::Clearance clearance = monitor.check(between(from, to, fraction));
    return clearance.groups()[parent];
  };
  constexpr int samples = 200;
  example::Csv csv({"fraction", "parent"});
  for (int k = 0; k <= samples; ++k)
    csv.row({1.0 * k / samples, nearest_at(1.0 * k / samples).distance / inch});
  output.write("wing.csv", csv.text());
  draw(output, "wing",
       "One step through the wing: both ends are clear, and the certificate ends short of it",
       sampled, between(from, to, certificate.proven), nearest_at(certificate.proven),
       formatted(
           "set title 'Distance to the parent within the step'; set xlabel 'fraction of the step'\n"
           "set ylabel 'distance [in]'; set xrange [-0.02:1.02]; set key top center\n"
           "plot 'wing.csv' using 1:2 with lines linetype 1 title 'true distance', "
           "'' using 1:($1 <= %f ? $2 : NaN) with lines linetype 4 linewidth 5 title 'proven "
           "clear', "
           "'' using 1:2 every %d pointtype 7 pointsize 1.3 linetype 3 title 'the two samples', "
           "%f linetype 5 linewidth 1 dashtype 2 title 'threshold'\n",
           certificate.proven, samples, tunnel().groups[parent].threshold / inch));
}

}  // namespace tsr
