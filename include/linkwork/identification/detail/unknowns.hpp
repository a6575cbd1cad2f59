// All that identify fits, as one vector in which the torque is linear.
#pragma once

#include <linkwork/dynamics/regressor.hpp>
#include <linkwork/identification/detail/prior.hpp>
#include <linkwork/identification/fitted_robot.hpp>
#include <linkwork/model/builder.hpp>
#include <random>

namespace linkwork::detail {

/// Each coordinate's usual sizes in some motion.
template <class T = double>
struct MotionScales {
  Eigen::VectorX<T> middle, range, speed, acceleration, torque;
  std::vector<int> still = {};  // the coordinates that do not move

  bool moves(int k) const { return std::ranges::count(still, k) == 0; }

  /// A coordinate that hardly moves gets sizes that it might have, so that nothing is fitted to its
  /// noise.
  static MotionScales<T> of(const SmoothLogs<T>& logs) {
    const Eigen::VectorX<T> middle =
        logs.mean([](const SmoothRun& run) { return Eigen::VectorX<T>(run.q.rowwise().sum()); });
    MotionScales<T> scales{
        middle, (logs.rms(&SmoothRun::q).cwiseAbs2() - middle.cwiseAbs2()).cwiseMax(0).cwiseSqrt(),
        logs.rms(&SmoothRun::v), logs.rms(&SmoothRun::a), logs.rms(&SmoothRun::tau)};
    for (int k = 0; k < middle.size(); ++k) {
      if (scales.range[k] < logs.small_move(k) / 20) scales.still.push_back(k);
      scales.range[k] = std::max(scales.range[k], 3 * logs.small_move(k));
      scales.speed[k] = std::max(scales.speed[k], 2 * logs.small_move(k));
      scales.acceleration[k] = std::max(scales.acceleration[k], 5 * logs.small_move(k));
    }
    if (!(scales.torque.maxCoeff() > 0)) fail("every torque of the recordings is zero");
    scales.torque = scales.torque.cwiseMax(1e-6 * scales.torque.maxCoeff());
    return scales;
  }
};

/// A state anywhere within the limits, at up to about twice the usual speed and acceleration.
template <class T = double>
std::array<Eigen::VectorXd, 3> any_state(const Model<>& model, const MotionScales<>& scales,
                                         std::mt19937& random) {
  const auto draw = [&] { return std::ldexp(static_cast<double>(random()), -31) - 1; };
  std::array<Eigen::VectorX<T>, 3> state{scales.middle, scales.speed, scales.acceleration};
  auto& [q, v, a] = state;
  for (int k = 0; k < model.dof(); ++k) {
    const double reach = slides(model, k) ? 2 * scales.range[k] : std::numbers::pi;
    const auto [lower, upper, velocity, effort] = model.limits(k);
    q[k] = std::lerp(std::clamp(q[k] - reach, lower, upper), std::clamp(q[k] + reach, lower, upper),
                     (1 + draw()) / 2);
    v[k] *= 1.7 * draw();
    a[k] *= 1.7 * draw();
  }
  return state;
}

inline double length_of(const Model<>& model) {
  const double length = Access::tables(model).scale.length;
  return length > 0 ? length : 0.1;
}

/// How much a state counts for a coordinate. At rest, its dry friction may be anything.
inline double count_at(double v, double usual_speed) {
  return std::abs(v) < 0.01 * usual_speed ? 0.2 : 1;
}

template <class T = double>
class Unknowns {
 public:
  struct OfJoint {
    int viscous, first_step;
    FrictionCurve curve;
  };
  struct OfDrive {
    int rotor, load_friction, offset, spring_rate, preload;
    Spring shape;  // The preload is the spring's torque at this free position.
  };

  Unknowns(const Model<>& file, MotionScales<T> scales) : file_(file), scales_(std::move(scales)) {
    add_bodies();
    for (int j = 0; j < file.joint_count(); ++j) add_friction(j);
    for (int k = 0; k < file.dof(); ++k) {
      const double torque = scales_.torque[k], moving = scales_.moves(k) ? 1 : 0;
      drives_.add({prior.add({file.rotor_inertia(k), moving * torque / scales_.acceleration[k]}),
                   prior.add({0, 0.1 * moving}),
                   prior.add({0, 0.3 * torque, true}),
                   prior.add({0, 0}),
                   prior.add({0, 0, true}),
                   {k, 0, scales_.middle[k]}});
    }
  }

  Prior<T> prior;

  const MotionScales<T>& scales() const { return scales_; }

  void allow_spring(int k, bool allowed) {
    const double torque = allowed && scales_.moves(k) ? 3 * scales_.torque[k] : 0;
    prior.belief(drives_[k].spring_rate).spread = torque / scales_.range[k];
    prior.belief(drives_[k].preload).spread = torque;
  }

  /// How far a spring's torque usually is from its mean.
  double spring_swing(const Eigen::VectorX<T>& x, int k) const {
    return x[drives_[k].spring_rate] * scales_.range[k];
  }

  /// The unknowns by which friction is more than viscous and dry.
  List<int> extras() const {
    List<int> all;
    for (const OfDrive& drive : drives_) all.add(drive.load_friction);
    for (int step = friction_steps - 1; step > load_step; --step) {
      for (const OfJoint& joint : joints_) all.add(joint.first_step + step);
    }
    return all;
  }

  Spring& spring_shape(int k) { return drives_[k].shape; }

  /// Takes a spring's preload into its shape. Returns whether that changed much.
  bool move_free_position(Eigen::VectorX<T>& x, int k) {
    OfDrive& drive = drives_[k];
    if (!(x[drive.spring_rate] > 0)) return false;
    const double shift = -std::exchange(x[drive.preload], 0) / x[drive.spring_rate];
    drive.shape.free_position += shift;
    return std::abs(shift) > 0.002 * scales_.range[k] && std::abs(shift) < 4 * scales_.range[k];
  }

  /// The unknowns as the file has them, even if its bodies are impossible.
  Eigen::VectorX<T> of_file() const {
    Eigen::VectorX<T> x = prior.centre();
    x.head(prior.first_belief()) = inertial_parameters(file_);
    return x;
  }

  /// The unknowns that each coordinate's torque depends on.
  std::vector<std::vector<int>> columns() const {
    std::vector<std::vector<int>> all(static_cast<std::size_t>(file_.dof()));
    const auto add = [&](int k, int first, int count) {
      std::vector<int>& own = all[static_cast<std::size_t>(k)];
      if (std::ranges::count(own, first) > 0) return;
      for (int i = 0; i < count; ++i) own.push_back(first + i);
    };
    for (int j = 0; j < joints_.size(); ++j) {
      for (const auto& term : tables().terms_of(j))
        add(term.coordinate, joints_[j].viscous, 1 + friction_steps);
      for (int i = j; i != ground; i = tables().links[i].parent) {
        for (const auto& term : tables().terms_of(i)) add(term.coordinate, 10 * j, 10);
      }
    }
    for (int k = 0; k < drives_.size(); ++k) add(k, drives_[k].rotor, 5);
    return all;
  }

  /// Writes the first columns of A, for which A x is the torque. The loads that cause friction are
  /// taken from a guess at x.
  void write(const Eigen::VectorX<T>& q, const Eigen::VectorX<T>& v, const Eigen::VectorX<T>& a,
             const Eigen::VectorX<T>& guess, Eigen::MatrixX<T>& A) const {
    const int bodies = prior.first_belief();
    regressor(file_, q, v, a, A.leftCols(bodies));
    A.middleCols(bodies, prior.beliefs.size()).setZero();
    for (int k = 0; k < drives_.size(); ++k) {
      A(k, drives_[k].rotor) = a[k];
      const double deflection = drives_[k].shape.free_position - q[k];
      if (is_slack(drives_[k].shape.push, deflection)) continue;
      A(k, drives_[k].spring_rate) = -deflection;
      A(k, drives_[k].preload) = 1;
    }
    const Eigen::VectorX<T> loads = A.leftCols(prior.size()) * guess;
    for (int k = 0; k < drives_.size(); ++k) A(k, drives_[k].offset) = 1;
    for (int j = 0; j < joints_.size(); ++j) {
      double rate = 0;
      for (const auto& [joint, k, ratio] : tables().terms_of(j)) rate += ratio * v[k];
      const auto signs = soft_signs(rate, joints_[j].curve.speeds);
      for (const auto& [joint, k, ratio] : tables().terms_of(j)) {
        A(k, joints_[j].viscous) += ratio * rate;
        for (int i = joints_[j].first_step; const double sign : signs) A(k, i++) += ratio * sign;
      }
      if (const int k = tables().links[j].place; k < drives_.size())
        A(k, drives_[k].load_friction) = std::abs(loads[k]) * signs[load_step];
    }
  }

  FittedRobot robot(const Eigen::VectorX<T>& x, const Eigen::VectorX<T>& errors) const {
    FittedRobot fit;
    Builder builder(file_);
    for (int j = 0; j < joints_.size(); ++j) {
      set_link(builder, j, body_matrix(x.data() + 10 * j));
      const auto steps = x.template segment<friction_steps>(joints_[j].first_step);
      FrictionCurve& curve = fit.curves.emplace_back(joints_[j].curve);
      if (steps.sum() > 0) Eigen::Vector4<T>::Map(curve.shares.data()) = steps / steps.sum();
      builder.set_friction(file_.joint_name(j), {x[joints_[j].viscous], steps.sum()});
    }
    std::vector<Spring> springs;
    for (int k = 0; k < drives_.size(); ++k) {
      const auto [rotor, load_friction, offset, spring_rate, preload, shape] = drives_[k];
      builder.set_rotor_inertia(file_.coordinate_name(k), x[rotor]);
      fit.drives.push_back({x[offset], x[load_friction], errors[k]});
      if (x[spring_rate] > 0) {
        springs.push_back(
            {k, x[spring_rate], shape.free_position - x[preload] / x[spring_rate], shape.push});
      } else {
        fit.drives.back().offset += x[preload];
      }
    }
    fit.model = builder.build();
    fit.springs = Springs(fit.model, springs);
    return fit;
  }

 private:
  const Tables<double, Dynamic, 64>& tables() const { return Access::tables(file_); }

  /// A link that the file gives no mass stays next to massless, but the data may add to it as if it
  /// had a tenth of the heaviest link's.
  void add_bodies() {
    const double length = length_of(file_);
    double heaviest = 0;
    for (int j = 0; j < file_.joint_count(); ++j)
      heaviest = std::max(heaviest, file_.link_body(file_.joint_link(j)).mass);
    if (heaviest == 0) heaviest = scales_.torque.maxCoeff() / length;
    for (int j = 0; j < file_.joint_count(); ++j) {
      Body body = file_.link_body(file_.joint_link(j));
      const bool is_massless = body.mass < 1e-6 * heaviest;
      const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
      const bool is_empty = is_massless && xx + yy + zz < 1e-6 * heaviest * length * length;
      if (is_massless) body.mass = 1e-4 * heaviest;
      prior.bodies.add({thickened(body, (is_massless ? 0.5 : 0.01) * length), is_empty ? 1e-3 : 1});
    }
  }

  /// The sizes of a coupled joint are those that its leaders give it. If none moves, its friction
  /// stays as it is.
  void add_friction(int j) {
    double speed = 0, torque = 0;
    for (const auto& [joint, k, ratio] : tables().terms_of(j)) {
      speed += std::abs(ratio) * scales_.speed[k];
      if (ratio != 0 && scales_.moves(k))
        torque = std::max(torque, scales_.torque[k] / std::abs(ratio));
    }
    if (speed == 0) speed = 1;
    const auto [viscous, coulomb] = file_.joint_friction(j);
    const OfJoint joint{prior.add({viscous, 0.3 * torque / speed}),
                        prior.add({coulomb, 0.3 * torque}),
                        {.speeds = {0.01 * speed, 0.03 * speed, 0.15 * speed, 0.7 * speed}}};
    for (int i = 1; i < friction_steps; ++i) prior.add({0, 0.3 * torque});
    joints_.add(joint);
  }

  /// The bodies that are fixed to the link stay as they are, if that leaves the link's own
  /// possible. Otherwise the link's own body stands for them all.
  void set_link(Builder& builder, int j, const BodyMatrix& whole) const {
    const Frame link = file_.joint_link(j);
    const BodyMatrix own =
        whole - body_matrix(file_.link_body(link)) + body_matrix(file_.frame_body(link));
    for (int i = 0; i < file_.frame_count() && !is_possible(own); ++i) {
      if (file_.frame_joint(Frame(i)) == j) builder.set_body(Frame(i), {});
    }
    builder.set_body(link, body_of(moments_in(is_possible(own) ? own : whole)));
  }

  const Model<>& file_;
  MotionScales<T> scales_;
  List<OfJoint> joints_;
  List<OfDrive> drives_;
};

}  // namespace linkwork::detail
