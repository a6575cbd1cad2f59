// A simulated seven-joint arm that differs from its file, and logs of it. Its torque is computed
// apart from the library's fitted robots, with friction of another shape.
#pragma once

#include <linkwork/identification/identify.hpp>
#include <random>

#include "robots/panda.hpp"
#include "support/random.hpp"

namespace support {

struct RealArm {
  static constexpr double noise = 0.3;  // [N m]
  lw::Model<> file = robots::panda, real;
  lw::Frame tool = file.frame("tool");
  lw::Spring spring{1, 12, 0.4};

  RealArm() {
    Random random(1);
    lw::Builder builder(file);
    for (int j = 0; j < 7; ++j) {
      lw::Body body = file.frame_body(file.joint_link(j));
      body.mass *= random.between(0.75, 1.3);
      body.com = {body.com.x + random.between(-0.02, 0.02),
                  body.com.y + random.between(-0.02, 0.02), body.com.z};
      builder.set_body(file.joint_link(j), body);
      builder.set_rotor_inertia(file.joint_name(j), j < 4 ? 0.3 : 0.08);
      builder.set_friction(file.joint_name(j), {random.between(1, 2.5), random.between(0.8, 2)});
    }
    real = builder.build();
  }

  VectorXd torque(const VectorXd& q, const VectorXd& v, const VectorXd& a) const {
    VectorXd tau = lw::inverse_dynamics(real, q, v, a);
    for (int j = 0; j < 7; ++j)
      tau[j] += real.joint_friction(j).viscous * v[j] +
                real.joint_friction(j).coulomb * std::tanh(v[j] / 0.01);
    tau[spring.coordinate] -= lw::spring_torque(spring, q[spring.coordinate]);
    return tau;
  }

  /// Three sines in each coordinate, at 1 kHz.
  lw::SmoothedRecording motion(int seed, double duration) const {
    Random random(seed);
    const auto count = static_cast<Eigen::Index>(1000 * duration);
    const MatrixXd zero = MatrixXd::Zero(7, count);
    lw::SmoothedRecording exact{VectorXd::LinSpaced(count, 0, duration - 0.001), zero, zero, zero,
                                zero};
    for (int k = 0; k < 7; ++k) {
      const auto [lower, upper, velocity, effort] = file.limits(k);
      exact.q.row(k).setConstant((lower + upper) / 2);
      for (const double harmonic : {1.0, 2.7, 6.0}) {
        const double w = harmonic * random.between(0.35, 0.7), phase = random.between(0, 6);
        const double size = std::min((upper - lower) / 4, 1.1) / harmonic;
        for (Eigen::Index i = 0; i < count; ++i) {
          const double s = size * std::sin(w * exact.time[i] + phase);
          exact.q(k, i) += s;
          exact.v(k, i) += size * w * std::cos(w * exact.time[i] + phase);
          exact.a(k, i) -= w * w * s;
        }
      }
    }
    for (Eigen::Index i = 0; i < count; ++i)
      exact.tau.col(i) = torque(exact.q.col(i), exact.v.col(i), exact.a.col(i));
    return exact;
  }

  static lw::Recording logged(const lw::SmoothedRecording& exact, int seed = 0) {
    std::mt19937 random(static_cast<unsigned>(seed));
    std::normal_distribution<double> normal;
    lw::Recording log{exact.time, (1e5 * exact.q).array().round() / 1e5, exact.tau, exact.v};
    for (double& torque : log.tau.reshaped()) torque += noise * normal(random);
    for (double& velocity : log.v.reshaped()) velocity += 1e-3 * normal(random);
    return log;
  }
};

/// Each coordinate's RMS error, over every `step`-th sample.
inline VectorXd error_of(const lw::FittedRobot& fit, const lw::SmoothedRecording& exact,
                         int step = 10) {
  VectorXd sum = VectorXd::Zero(exact.q.rows());
  double count = 0;
  for (Eigen::Index i = 0; i < exact.q.cols(); i += step, ++count) {
    const VectorXd q = exact.q.col(i), v = exact.v.col(i), a = exact.a.col(i);
    sum += (VectorXd(fit.torque(q, v, a)) - exact.tau.col(i)).cwiseAbs2();
  }
  return (sum / count).cwiseSqrt();
}

}  // namespace support
