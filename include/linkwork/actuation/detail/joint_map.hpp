// What sizing reads of a model's joints: how they follow the coordinates, and their friction.
#pragma once

#include <linkwork/actuation/detail/drive_set.hpp>
#include <linkwork/actuation/trajectory_types.hpp>

namespace linkwork::detail {

/// The sign of the speed just before (`side` -1) or after (1) an instant. Something that is at rest
/// for only that instant arrives against its acceleration and leaves along it.
constexpr int direction_of(double v, double a, int side) {
  return v != 0 ? sign(v) : side * sign(a);
}

class JointMap {
 public:
  explicit JointMap(const AnyModel auto& model) {
    const auto& tables = Access::tables(model);
    for (int j = 0; j < model.joint_count(); ++j) {
      const auto& link = tables.links[j];
      joints_.push_back(
          {{tables.terms.begin() + link.first_term, tables.terms.begin() + link.end_term},
           model.joint_friction(j),
           link.slides});
    }
  }

  /// How fast each joint turns at the velocity v [rad/s], which is 0 for one that slides.
  SampleVector turn_rates(const SampleVector& v) const {
    SampleVector rates(std::ssize(joints_));
    std::ranges::transform(joints_, rates.data(),
                           [&](const Row& joint) { return joint.slides ? 0 : joint.rate(v); });
    return rates;
  }

  /// What the joints' friction applies to each coordinate just before (-1) or after (1) a sample.
  std::vector<double> friction_torque(const TrajectorySample& x, int side) const {
    std::vector<double> tau(static_cast<std::size_t>(x.v.size()));
    for (const Row& joint : joints_) {
      const double v = joint.rate(x.v);
      const double torque = friction(joint.law, v, direction_of(v, joint.rate(x.a), side));
      for (const Term<double>& term : joint.terms) {
        tau[static_cast<std::size_t>(term.coordinate)] += term.ratio * torque;
      }
    }
    return tau;
  }

 private:
  struct Row {
    std::vector<Term<double>> terms;
    Friction law;
    bool slides;

    /// The joint's velocity or acceleration, given the coordinates'.
    double rate(const SampleVector& rates) const {
      double sum = 0;
      for (const Term<double>& term : terms) sum += term.ratio * rates[term.coordinate];
      return sum;
    }
  };

  std::vector<Row> joints_;
};

}  // namespace linkwork::detail
