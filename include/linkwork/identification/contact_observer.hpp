// Feels contact through the drives' torques, with no sensor.
#pragma once

#include <linkwork/collision/results.hpp>
#include <linkwork/identification/detail/thresholds.hpp>

namespace linkwork {

/// How quick and how keen a ContactObserver is.
struct ObserverOptions {
  /// The time in which it feels 90% of a steady push [s]. A longer one passes less noise.
  double response_time = 0.04;

  /// The thresholds over the most that free motion showed. A lower one feels lighter pushes, and
  /// raises more false alarms.
  double caution = 1.5;
};

/// What a ContactObserver feels in one cycle. A StopLatch can observe it.
struct Felt : Touch {
  /// What the environment applies to each coordinate [N m] or [N]. NaN for invalid input.
  JointVector<Model<>> torque = {};

  /// The size of outside torque that is contact now, on each coordinate [N m] or [N].
  JointVector<Model<>> threshold = {};
};

/// A momentum observer: it compares the drives' torques with a fitted robot's, and needs no
/// acceleration. It keeps a copy of the fit. After construction it never allocates or throws.
class ContactObserver {
 public:
  /// Learns its thresholds from recordings of motion without contact, which should include the
  /// fastest moves that it will watch. Throws Error for a faulty recording, fit or option.
  template <std::derived_from<FittedRobot> Fit = FittedRobot>
  ContactObserver(const Fit& fit, Recordings free_runs, const ObserverOptions& options = {})
      : outside_(checked(fit, options), 4 / options.response_time),
        levels_(options.caution * detail::free_levels(outside_, free_runs)) {}

  /// Takes one cycle's readings: the time since the last [s], the positions, the velocities and the
  /// drives' torques. A wrong size, a number that is not finite, and a time step that is not above
  /// zero or is over 0.11 s are all contact, after which it starts afresh. O(n).
  template <VectorFor<Model<>> Q, detail::VectorLike<Model<>, Q> V,
            detail::VectorLike<Model<>, Q> Tau>
    requires std::same_as<typename Q::Scalar, double>
  [[nodiscard]] Felt update(double dt, const Q& q, const V& v, const Tau& tau) noexcept {
    const Model<>& model = outside_.fit().model;
    const int n = model.dof();
    if (detail::is_sized(q, n) && detail::is_sized(v, n) && detail::is_sized(tau, n))
      return felt(outside_.step(dt, detail::in(model, q).data(), detail::in(model, v).data(),
                                detail::in(model, tau).data()));
    reset();
    return felt(false);
  }

  /// Replaces the payload that the robot carries beyond the fit's bodies. If it has a bad number or
  /// frame, this returns false, and every update is contact until a good one is set. O(n).
  bool set_payload(const Payload& payload) noexcept {
    outside_.set_payload(payload);
    return detail::Access::valid(with_payload(outside_.fit().model, payload));
  }

  /// Says that the robot carries no payload any more.
  void clear_payload() noexcept { outside_.set_payload({}); }

  /// Forgets the last cycle, as after a pause in the updates.
  void reset() noexcept { outside_.reset(); }

 private:
  static const FittedRobot& checked(const FittedRobot& fit, const ObserverOptions& options) {
    detail::check_fit(fit);
    for (const double option : {options.response_time, options.caution}) {
      if (!detail::is_finite(option) || option <= 0)
        detail::fail("the observer's response time and caution must be above zero, but one is ",
                     option);
    }
    return fit;
  }

  /// A push loads only the joints between the base and its link, so the link is the last that feels
  /// a fair share of its threshold.
  template <class = void>
  Felt felt(bool valid) const {
    Felt result;
    result.torque = outside_.torque();
    result.threshold = levels_ + outside_.doubt();
    result.valid = valid;
    result.contact = !valid || (result.torque.array().abs() > result.threshold.array()).any();
    if (!valid) detail::fill_with_nan(result.torque);
    if (!valid || !result.contact) return result;
    const auto& tables = detail::Access::tables(outside_.fit().model);
    for (const auto& [joint, k, ratio] : tables.terms) {
      const bool is_own = tables.links[joint].place == k || tables.coordinate_rows[k].is_free;
      if (is_own && std::abs(result.torque[k]) > result.threshold[k] / 2)
        result.link = tables.described.handle(tables.described.joints[joint].link);
    }
    return result;
  }

  detail::OutsideTorque<> outside_;
  JointVector<Model<>> levels_;
};

}  // namespace linkwork
