// Resolves couplings by name into each joint's position as an affine function of the coordinates.
#pragma once

#include <algorithm>
#include <linkwork/model/detail/draft.hpp>

namespace linkwork::detail {

class CouplingResolver {
 public:
  constexpr explicit CouplingResolver(const Draft& robot) : robot_(robot) {
    positions_.fill_to(robot.variables.size(), {});
    for (int i = 0; i < positions_.size(); ++i) by_name_.add(i);
    std::sort(by_name_.begin(), by_name_.end(),
              [&](int a, int b) { return name_of(a) < name_of(b); });
    for (const CouplingEntry& coupling : robot.couplings) {
      const std::string_view name = coupling.follower.in(robot.text);
      const int follower = find(name);
      if (follower < 0 || robot.variables[follower].joint < 0) {
        fail("cannot couple '", name, "': there is no such joint");
      }
      const Check check{"joint", name};
      if (positions_[follower].coupling != nullptr) check.refuse("it is coupled twice");
      if (robot.variables[follower].rotor_inertia != 0) {
        check.refuse("it is coupled, so its rotor inertia belongs on a coordinate");
      }
      positions_[follower].coupling = &coupling;
    }
  }

  /// Adds the coordinates and the terms to tables that already hold the links.
  constexpr void fill(LooseTables& tables) {
    for (int i = 0; i < positions_.size(); ++i) {
      if (positions_[i].coupling != nullptr) continue;
      const VariableEntry& variable = robot_.variables[i];
      positions_[i].coordinate =
          tables.coordinate_rows.add({variable.name, variable.limits, {}, variable.joint < 0});
      tables.rotors.add(variable.rotor_inertia);
    }
    dof_ = tables.coordinate_rows.size();

    for (int i = 0; i < positions_.size(); ++i) {
      const int joint = robot_.variables[i].joint;
      if (joint < 0) continue;
      const Position& position = resolve(i);
      LinkRow<double>& link = tables.links[joint];
      link.offset = position.offset;
      link.first_term = tables.terms.size();
      for (const Term<double>& term : position.terms) {
        if (term.ratio != 0) tables.terms.add({joint, term.coordinate, term.ratio});
      }
      link.end_term = tables.terms.size();
    }
    check_every_coordinate_drives(tables);
  }

 private:
  struct Position {
    const CouplingEntry* coupling = nullptr;
    int coordinate = -1;
    bool started = false;
    bool done = false;
    double offset = 0;
    List<Term<double>> terms;

    constexpr void add(int of_coordinate, double ratio) {
      for (Term<double>& term : terms) {
        if (term.coordinate != of_coordinate) continue;
        term.ratio += ratio;
        return;
      }
      terms.add({-1, of_coordinate, ratio});
    }
  };

  constexpr std::string_view name_of(int variable) const {
    return robot_.variables[variable].name.in(robot_.text);
  }

  constexpr int find(std::string_view name) const {
    const int* const found = std::partition_point(by_name_.begin(), by_name_.end(),
                                                  [&](int i) { return name_of(i) < name; });
    return found != by_name_.end() && name_of(*found) == name ? *found : -1;
  }

  // The depth of this recursion is at most the number of joints.
  constexpr const Position& resolve(int variable) {  // NOLINT(misc-no-recursion)
    Position& position = positions_[variable];
    if (position.done) return position;
    const Check check{"joint", name_of(variable)};
    if (position.started) check.refuse("it follows itself through a cycle of couplings");
    position.started = true;

    if (position.coupling == nullptr) {
      position.add(position.coordinate, 1);
    } else {
      position.offset = position.coupling->offset;
      for (int i = position.coupling->first_leader; i < position.coupling->end_leader; ++i) {
        const std::string_view name = robot_.leaders[i].name.in(robot_.text);
        const int index = find(name);
        if (index < 0) check.refuse("it follows '", name, "', which is no joint or coordinate");
        const Position& leader = resolve(index);
        const double ratio = robot_.leaders[i].ratio;
        position.offset += ratio * leader.offset;
        for (const Term<double>& term : leader.terms) {
          position.add(term.coordinate, ratio * term.ratio);
        }
      }
    }
    check.finite("the offset that its couplings add up to", position.offset);
    for (const Term<double>& term : position.terms) {
      check.finite("the product of its coupling ratios", term.ratio);
    }
    position.done = true;
    return position;
  }

  constexpr void check_every_coordinate_drives(const LooseTables& tables) const {
    List<int> uses;
    uses.fill_to(dof_, 0);
    for (const Term<double>& term : tables.terms) ++uses[term.coordinate];
    for (int k = 0; k < dof_; ++k) {
      const Check check{"coordinate", tables.coordinate_rows[k].name.in(robot_.text)};
      if (uses[k] == 0) check.refuse("no joint follows it");
    }
    if (dof_ > tables.links.size()) {
      fail("the robot has ", dof_, " coordinates but only ", tables.links.size(), " joints");
    }
  }

  const Draft& robot_;
  List<Position> positions_;
  List<int> by_name_;  // the variables, sorted
  int dof_ = 0;
};

}  // namespace linkwork::detail
