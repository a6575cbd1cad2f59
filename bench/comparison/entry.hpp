// Enters linkwork's calls in the contest.
#pragma once

#include <stdexcept>
#include <string>

#include "../support/subjects.hpp"
#include "sweep.hpp"

namespace bench {

inline const Trajectory& path_of(const Contest& contest, const std::string& robot) {
  for (const Robot& candidate : contest.robots) {
    if (candidate.name == robot) return candidate.path;
  }
  throw std::invalid_argument("the contest has no robot named " + robot);
}

/// A row of the table. It is measured against the peers' call of the same name, unless told.
struct Entry {
  std::string call{};
  std::string against = call;
  bool has_latency = true;
};

/// A visitor of subjects that enters the Sweep from `make_sweep(subject, path)` for each.
template <class MakeSweep>
auto sweep_entrant(Contest& contest, const Entry& entry, MakeSweep make_sweep) {
  return [&contest, entry, make_sweep](const auto& subject) {
    contest.contenders.push_back({.call = entry.call,
                                  .robot = subject->robot,
                                  .library = "linkwork",
                                  .form = subject->form,
                                  .against = entry.against,
                                  .has_latency = entry.has_latency,
                                  .sweep = make_sweep(subject, path_of(contest, subject->robot))});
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
