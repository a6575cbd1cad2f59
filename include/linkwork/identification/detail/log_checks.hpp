// Refuses recordings that cannot be right, by their name and the sample or joint.
#pragma once

#include <linkwork/identification/recording.hpp>
#include <linkwork/model/model.hpp>
#include <numbers>

namespace linkwork::detail {

inline constexpr Eigen::Index fewest_samples = 50;

inline bool slides(const Model<>& model, int coordinate) {
  const int joint = model.coordinate_joint(coordinate);
  return joint >= 0 && model.joint_type(joint) == JointType::prismatic;
}

/// The median step between different time stamps, or 0.
template <class = void>
double usual_step(const Eigen::VectorXd& time) {
  std::vector<double> steps;
  for (Eigen::Index i = 1; i < time.size(); ++i) {
    if (time[i] > time[i - 1]) steps.push_back(time[i] - time[i - 1]);
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

template <class = void>
class LogCheck {
 public:
  LogCheck(const Model<>& model, const Recording& run, std::ptrdiff_t number)
      : model_(model),
        run_(run),
        name_(run.name.empty() ? text("recording ", number) : text("recording '", run.name, "'")) {}

  [[noreturn]] void refuse(const auto&... parts) const { fail(name_, ": ", parts...); }

  void run() const {
    check_numbers("q", run_.q);
    check_numbers("tau", run_.tau);
    if (run_.v.size() > 0) check_numbers("v", run_.v);
    check_time();
    check_units();
  }

 private:
  void check_numbers(std::string_view field, const Eigen::MatrixXd& numbers) const {
    if (!is_sized(numbers, model_.dof(), run_.time.size())) {
      refuse(field, " is ", numbers.rows(), " x ", numbers.cols(),
             ", but needs a row for each of the ", model_.dof(),
             " coordinates and a column for each of the ", run_.time.size(), " times");
    }
    for (Eigen::Index i = 0; i < numbers.cols(); ++i) {
      for (int k = 0; k < model_.dof(); ++k) {
        if (is_finite(numbers(k, i)) && std::abs(numbers(k, i)) < 1e30) continue;
        refuse("sample ", i, ": ", field, " of '", model_.coordinate_name(k), "' is ",
               numbers(k, i));
      }
    }
  }

  void check_time() const {
    const Eigen::VectorXd& time = run_.time;
    if (time.size() < fewest_samples)
      refuse("it has ", time.size(), " samples, but needs at least ", fewest_samples);
    for (Eigen::Index i = 0; i < time.size(); ++i) {
      if (!is_finite(time[i])) refuse("sample ", i, ": the time is ", time[i]);
      if (i > 0 && time[i] < time[i - 1])
        refuse("sample ", i, ": time runs backwards, from ", time[i - 1], " to ", time[i]);
    }
    const double step = usual_step(time);
    if (step < 1e-6) refuse("its time stands still, or its steps are under a microsecond");
    if (step > 0.11)
      refuse("its samples are ", step,
             " s apart, but may be at most 0.1 s; is its time in seconds?");
  }

  /// A joint with no limits may really turn often, so there it takes half of all joints.
  void check_units() const {
    constexpr double turn = 2 * std::numbers::pi;
    int turning = 0, far_out = 0, culprit = 0;
    for (int k = 0; k < model_.dof(); ++k) {
      const Limits limits = model_.limits(k);
      const double most = run_.q.row(k).cwiseAbs().maxCoeff();
      const double limit = std::max(std::abs(limits.lower), std::abs(limits.upper));
      if (limit > 0 && most > 2 * limit + (slides(model_, k) ? 0.1 : turn)) refuse_unit(k);
      if (slides(model_, k)) continue;
      ++turning;
      if (most > 2.5 * turn && most < 1100 && !(limit < 1000 && most <= limit) && far_out++ == 0)
        culprit = k;
    }
    if (far_out >= 2 && 2 * far_out >= turning) refuse_unit(culprit);
  }

  [[noreturn]] void refuse_unit(int k) const {
    Eigen::Index sample = 0;
    run_.q.row(k).cwiseAbs().maxCoeff(&sample);
    refuse("sample ", sample, ": '", model_.coordinate_name(k), "' is at ", run_.q(k, sample),
           ", which", slides(model_, k) ? in_millimetres : in_degrees);
  }

  const Model<>& model_;
  const Recording& run_;
  std::string name_;
};

template <class = void>
void check_logs(const Model<>& model, Recordings runs) {
  if (model.dof() == 0) fail("the robot has no coordinate");
  if (runs.empty()) fail("there is no recording");
  for (const Recording& run : runs) LogCheck<>(model, run, &run - runs.data()).run();
}

}  // namespace linkwork::detail
