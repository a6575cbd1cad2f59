// Levenberg-Marquardt on a frame's weighted pose error. The damping is proportional to the squared
// error, so steps are short far from the target and converge quadratically near it. Lengths count
// in a unit of about the arm's size, so the steps are the same in metres and in millimetres.
#pragma once

#include <linkwork/kinematics/detail/numerical/limited_step.hpp>
#include <linkwork/kinematics/detail/numerical/new_starts.hpp>
#include <linkwork/kinematics/detail/numerical/pose_error.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/numerical_ik_types.hpp>
#include <linkwork/math/detail/spatial/target_pose.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T>
bool are_usable(const NumericalIkOptions<T>& options) {
  return are_weights(options.weights) && !is_nan(options.position_tolerance) &&
         !is_nan(options.angle_tolerance) && options.position_tolerance >= 0 &&
         options.angle_tolerance >= 0 && options.max_steps >= 0 && options.restarts >= 0;
}

template <class M>
class PoseSearch {
  using T = typename M::Scalar;

 public:
  PoseSearch(const M& model, const Pose<T>& X_WG, Frame frame, const Pose<T>& X_WT,
             const NumericalIkOptions<T>& options, const T* q_start)
      : model_(model),
        X_WG_(X_WG),
        frame_(frame),
        X_WT_(X_WT),
        options_(options),
        allowed_(Access::tables(model), Access::tables(model).frames[frame.index()], q_start) {
    std::copy_n(q_start, model.dof(), u());
    const T largest = *std::max_element(options.weights.begin(), options.weights.end());
    for (int i = 0; i < 6; ++i) {
      weights_[i] = options.weights[static_cast<std::size_t>(i)] / largest /
                    (i < 3 ? allowed_.length_unit() : 1);
    }
  }

  /// Fills `result`, which starts as that of an invalid input.
  void run(NumericalIkResult<M>& result) {
    const int n = model_.dof();
    Array<T, M::max_dof> start;
    std::copy_n(u(), n, start.data());
    if (options_.whole_turns) allowed_.unwind(start.data());
    if (!allowed_.confine(start.data())) {
      result.status = NumericalIkStatus::contradictory_limits;
      return;
    }

    NewStarts starts(allowed_, options_.seed);
    std::copy_n(start.data(), n, u());
    attempt(starts, result);
    while (!result.converged && result.restarts < options_.restarts) {
      ++result.restarts;
      starts.restart(start.data(), u());
      if (allowed_.confine(u())) attempt(starts, result);
    }
  }

 private:
  /// A posture with its weighted error and Jacobian.
  struct Point {
    Array<T, M::max_dof> u;
    Array<T, 6 * M::max_dof> J;
    Array<T, 6> e;
    T cost, position_error, angle_error;
  };

  T* u() { return points_[current_].u.data(); }

  /// Descends from the current posture, and again after each way out of a stall.
  void attempt(NewStarts<T, M::max_dof, M::max_joints>& starts, NumericalIkResult<M>& result) {
    int steps_left = options_.max_steps;
    for (bool go_on = true; go_on;) {
      const NumericalIkStatus status = descend(steps_left);
      keep_if_best(status, result);
      if (status == NumericalIkStatus::converged || steps_left == 0) break;
      go_on = ((options_.whole_turns && starts.go_round(u())) || starts.nudge(u())) &&
              allowed_.confine(u());
    }
    result.steps += options_.max_steps - steps_left;
  }

  NumericalIkStatus descend(int& steps_left) {
    // It has stalled when this many steps together leave this share of the cost.
    constexpr int patience = 6;
    constexpr T stalled_share = T(0.999);

    LimitedStep step(allowed_);
    evaluate(points_[current_]);
    T boldness = 10;
    T cost_to_beat = stalled_share * points_[current_].cost;
    bool limited = false;
    for (int idle = 0; !is_solution(points_[current_]); ++idle, --steps_left) {
      if (idle == patience)
        return limited ? NumericalIkStatus::blocked_by_limits : NumericalIkStatus::stalled;
      if (steps_left == 0) return NumericalIkStatus::out_of_steps;

      const Point& here = points_[current_];
      Point& next = points_[1 - current_];
      std::copy_n(here.u.data(), model_.dof(), next.u.data());
      const T lambda = std::min(here.cost, T(1)) / boldness;
      limited = step.take(here.J.data(), here.e, lambda, next.u.data());
      const bool allowed = allowed_.confine(next.u.data());
      if (allowed) evaluate(next);
      if (!allowed || !(next.cost < here.cost || is_solution(next))) {
        boldness /= 8;
        continue;
      }
      current_ = 1 - current_;
      boldness = std::min(3 * boldness, T(1e4));
      if (next.cost < cost_to_beat) {
        cost_to_beat = stalled_share * next.cost;
        idle = -1;
      }
    }
    return NumericalIkStatus::converged;
  }

  [[gnu::noinline]] void evaluate(Point& at) const {
    auto tree = tree_of(model_);
    LinkPoses X_WL(tree, Posture(tree, at.u.data()), Columns<T>::from(X_WG_));
    const auto& row = tree.tables.frames[frame_.index()];
    auto X_WF = X_WL[row];
    auto J = six_rows(at.J.data());
    point_jacobian(tree, X_WL, row.link, X_WF.origin, J);
    auto error = pose_error(X_WT_, X_WF.pose());

    // With equal weights on the three angles, the angular rows already give the cost's gradient.
    if (weights_[3] != weights_[4] || weights_[4] != weights_[5]) {
      RotationErrorRate rate(error.w);
      for (int k = 0; k < model_.dof(); ++k) J.set(3, k, rate({J(3, k), J(4, k), J(5, k)}));
    }
    weigh_rows(weights_.data(), model_.dof(), at.J.data());

    at.e = {{error.v.x, error.v.y, error.v.z, error.w.x, error.w.y, error.w.z}};
    Array<T, 2> squares{};
    at.cost = 0;
    for (int i = 0; i < 6; ++i) {
      if (weights_[i] > 0) squares[i / 3] += at.e[i] * at.e[i];
      at.e[i] *= weights_[i];
      at.cost += at.e[i] * at.e[i];
    }
    at.position_error = std::sqrt(squares[0]);
    at.angle_error = std::sqrt(squares[1]);
  }

  bool is_solution(const Point& at) const {
    return at.position_error <= options_.position_tolerance &&
           at.angle_error <= options_.angle_tolerance;
  }

  /// A later descent must be clearly better, so that rounding does not choose between equals.
  void keep_if_best(NumericalIkStatus status, NumericalIkResult<M>& result) {
    const Point& at = points_[current_];
    if (status != NumericalIkStatus::converged && !(at.cost < T(0.999) * best_cost_)) return;
    best_cost_ = at.cost;
    result.converged = status == NumericalIkStatus::converged;
    result.status = status;
    std::copy_n(at.u.data(), model_.dof(), result.q.data());
    result.position_error = at.position_error;
    result.angle_error = at.angle_error;
  }

  const M& model_;
  const Pose<T>& X_WG_;
  Frame frame_;
  Pose<T> X_WT_;
  const NumericalIkOptions<T>& options_;
  AllowedPostures<T, M::max_dof, M::max_joints> allowed_;
  Array<T, 6> weights_;
  Array<Point, 2> points_;
  int current_ = 0;
  T best_cost_ = std::numeric_limits<T>::infinity();
};

/// Fills `result`, which starts as that of an invalid input.
template <AnyModel M, class T>
void inverse_kinematics_kernel(const M& model, Frame frame, const auto& target, const T* q_start,
                               const NumericalIkOptions<T>& options, NumericalIkResult<M>& result) {
  const auto X_WT = target_pose<T>(target);
  if (X_WT && is_finite(dot(X_WT->p, X_WT->p)) && are_usable(options))
    PoseSearch<M>(model, Access::tables(model).X_WG, frame, *X_WT, options, q_start).run(result);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
