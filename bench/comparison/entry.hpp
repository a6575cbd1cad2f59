// Enters linkwork's calls in the contest.
#pragma once

#include "../support/subjects.hpp"
#include "sweep.hpp"

namespace bench {

/// A visitor of subjects that enters the Sweep from `make_sweep(subject, path)` for each.
template <class MakeSweep>
auto sweep_entrant(Contest& contest, const Entry& entry, MakeSweep make_sweep) {
  return [&contest, entry, make_sweep](const auto& subject) {
    contest.add_ours(entry, subject->robot, subject->form,
                     make_sweep(subject, contest.robot(subject->robot).path));
  };
}

/// A visitor of subjects that enters `call(robot, state, sink)` for each.
template <class Call>
auto entrant(Contest& contest, const Entry& entry, Call call) {
  return sweep_entrant(
      contest, entry, [call]<class Pointer>(const Pointer& subject, const Trajectory& path) {
        return sweep_over<Pointer::element_type::size>(
            path, [subject, call](const auto& state, Sink& sink) { call(*subject, state, sink); });
      });
}

/// UR5 and Panda, as Model<> and as Static.
void on_arms(const auto& visit) {
  visit_arms(visit);
  visit_static_arms(visit);
}

}  // namespace bench
