// The momentum observer (De Luca and Mattone, 2003), in steps of a cycle.
//
// Over a step, the momentum M v changes by the impulse of the drives, of what the model knows, and
// of the outside torque. Solved for the last, that is inverse dynamics at the step's change of v,
// less the drives' torque. A low-pass filter sums those steps, so the noise of v is never divided
// by the time step.
#pragma once

#include <linkwork/identification/fitted_robot.hpp>

namespace linkwork::detail {

template <class = void>
class OutsideTorque {
 public:
  using Vector = JointVector<Model<>>;

  /// A longer step is bad [s].
  static constexpr double longest_step = 0.11;

  /// The filter has two poles at `rate` [1/s].
  OutsideTorque(const FittedRobot& fit, double rate) : fit_(fit), rate_(rate) {
    const int n = fit.model.dof();
    for (Vector* vector :
         {&q_, &v_, &tau_, &first_, &torque_, &load_, &doubt_, &sticking_, &dry_, &slow_})
      vector->setZero(n);
    const auto& tables = Access::tables(fit.model);
    for (const auto& [j, k, ratio] : tables.terms) {
      const auto& [speeds, shares] = fit.curves[static_cast<std::size_t>(j)];
      dry_[k] += std::abs(ratio) * tables.joint_rows[j].friction.coulomb * (1 - shares.back());
      slow_[k] = std::max(slow_[k], 3 * speeds[load_step]);
    }
  }

  const FittedRobot& fit() const { return fit_; }
  const Vector& torque() const { return torque_; }

  /// What the model is known not to explain, on each coordinate: dry friction near rest, and 2% of
  /// the load.
  const Vector& doubt() const { return doubt_; }

  void set_payload(const std::optional<Payload>& payload) { payload_ = payload; }

  void reset() { has_started_ = false; }

  /// Returns false, and starts afresh, if a number is bad.
  bool step(double dt, const double* q, const double* v, const double* tau) {
    const int n = fit_.model.dof();
    double sum = dt;
    for (int k = 0; k < n; ++k) sum += q[k] + v[k] + tau[k];
    if (!is_finite(sum) || dt <= 0 || dt > longest_step) return has_started_ = false;
    if (!has_started_) start(q, v, tau);

    // The model is taken halfway through the step.
    Vector a(n);
    for (int k = 0; k < n; ++k) {
      a[k] = (v[k] - v_[k]) / dt;
      q_[k] = q[k] - dt / 2 * v[k];
      v_[k] = (v_[k] + v[k]) / 2;
    }
    Vector needed = payload_ ? inverse_dynamics(with_payload(fit_.model, *payload_), q_, v_, a)
                             : inverse_dynamics(fit_.model, q_, v_, a);
    for (const Spring& spring : fit_.springs)
      needed[spring.coordinate] -= spring_torque(spring, q_[spring.coordinate]);
    const double share = has_started_ ? rate_ * dt / (1 + rate_ * dt) : 0;
    const double slow_share = has_started_ ? dt / (0.05 + dt) : 1;
    for (int k = 0; k < n; ++k) load_[k] += slow_share * (needed[k] - load_[k]);
    add_losses(fit_, v_.data(), load_.data(), needed.data());

    // At rest, and for a moment after a reversal, dry friction may be anything up to its level.
    const double fading = 1 - dt / (0.1 + dt);
    sum = 0;
    for (int k = 0; k < n; ++k) {
      first_[k] += share * (needed[k] - (tau_[k] + tau[k]) / 2 - first_[k]);
      torque_[k] += share * (first_[k] - torque_[k]);
      const double rest = slow_[k] * slow_[k] / (slow_[k] * slow_[k] + v[k] * v[k] + 1e-300);
      sticking_[k] = std::max(fading * sticking_[k], rest);
      const double load = std::abs(load_[k]);
      doubt_[k] =
          sticking_[k] * (dry_[k] + fit_.drives[static_cast<std::size_t>(k)].load_friction * load) +
          0.02 * load;
      v_[k] = v[k];
      tau_[k] = tau[k];
      sum += torque_[k];
    }
    return has_started_ = is_finite(sum);
  }

 private:
  void start(const double* q, const double* v, const double* tau) {
    const int n = fit_.model.dof();
    q_ = Vector::Map(q, n);
    v_ = Vector::Map(v, n);
    tau_ = Vector::Map(tau, n);
    for (Vector* vector : {&first_, &torque_, &load_, &sticking_}) vector->setZero();
  }

  FittedRobot fit_;
  double rate_;
  std::optional<Payload> payload_;
  Vector dry_, slow_;  // each coordinate's dry friction, and the speed below which it may stick
  bool has_started_ = false;
  Vector q_, v_, tau_;
  Vector first_, torque_;  // after the first pole, and after both
  Vector load_, sticking_, doubt_;
};

}  // namespace linkwork::detail
