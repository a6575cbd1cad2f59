// Makes a Subject of any type of model. Every new type takes seconds to compile, so add one only
// for a mechanism that no other type has.
#pragma once

#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/joint_wrenches.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/joint_axes.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/static.hpp>
#include <stdexcept>

#include "support/allocations.hpp"
#include "support/subject.hpp"

namespace support {
inline namespace LINKWORK_ISA {

template <lw::AnyModel M, Calls Wanted>
class ModelSubject final : public Subject {
 public:
  explicit ModelSubject(M model) : model_(std::move(model)) {}

  Calls calls() const override { return Wanted; }
  int dof() const override { return model_.dof(); }
  int frame_count() const override { return model_.frame_count(); }

  MatrixXd pose(const State& x, lw::Frame frame) const override {
    return run(x, [&](const Input& in) { return lw::pose(model_, in.q, frame).matrix(); });
  }
  MatrixXd poses(const State& x, lw::Frame frame) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x, [&](const Input& in) { return lw::poses(model_, in.q)[frame].matrix(); });
    }
    throw not_compiled();
  }
  MatrixXd jacobian(const State& x, lw::Frame frame) const override {
    return run(x, [&](const Input& in) { return lw::jacobian(model_, in.q, frame); });
  }
  MatrixXd velocity(const State& x, lw::Frame frame) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x, [&](const Input& in) { return lw::velocity(model_, in.q, in.v, frame); });
    }
    throw not_compiled();
  }
  MatrixXd bias_acceleration(const State& x, lw::Frame frame) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x,
                 [&](const Input& in) { return lw::bias_acceleration(model_, in.q, in.v, frame); });
    }
    throw not_compiled();
  }
  MatrixXd joint_axes(const State& x) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x, [&](const Input& in) { return lw::joint_axes(model_, in.q); });
    }
    throw not_compiled();
  }
  MatrixXd gravity_torque(const State& x) const override {
    return run(x, [&](const Input& in) { return lw::gravity_torque(model_, in.q); });
  }
  MatrixXd inverse_dynamics(const State& x) const override {
    return run(x, [&](const Input& in) { return lw::inverse_dynamics(model_, in.q, in.v, in.a); });
  }
  MatrixXd loaded_inverse_dynamics(const State& x) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x, [&](const Input& in) {
        return lw::inverse_dynamics(model_, in.q, in.v, in.a, in.loads);
      });
    }
    throw not_compiled();
  }
  MatrixXd joint_wrenches(const State& x) const override {
    if constexpr (Wanted == Calls::all) {
      return run(x, [&](const Input& in) {
        return lw::joint_wrenches(model_, in.q, in.v, in.a, in.loads);
      });
    }
    throw not_compiled();
  }

 private:
  using T = typename M::Scalar;

  /// A state in the model's scalar.
  struct Input {
    [[gnu::noinline]] explicit Input(const State& x)
        : q(x.q.cast<T>()), v(x.v.cast<T>()), a(x.a.cast<T>()) {
      for (const Push& push : x.loads) loads.emplace_back(push.frame, push.wrench.cast<T>());
    }
    Eigen::VectorX<T> q, v, a;
    std::vector<lw::Load<T>> loads;
  };

  static std::logic_error not_compiled() {
    return std::logic_error("that call is not compiled for this type");
  }

  static MatrixXd run(const State& x, const auto& call) {
    const Input input(x);
    const long before = allocation_count();
    const auto result = call(input);
    if (allocation_count() != before) throw std::logic_error("a per-cycle call allocated");
    return dense(result);
  }

  M model_;
};

template <Calls Wanted = Calls::all, lw::AnyModel M>
AnySubject make_subject(const M& model) {
  return std::make_unique<ModelSubject<M, Wanted>>(model);
}

}  // namespace LINKWORK_ISA
}  // namespace support
