// The second route to every result: each frame as it was described, every vector in world axes.

#include "support/robot.hpp"

namespace support {
namespace {

using Eigen::Isometry3d;
using Eigen::Matrix3d;
using Eigen::Vector3d;

Vector3d cross(const Vector3d& a, const Vector3d& b) { return a.cross(b); }

VectorXd stacked(const Vector3d& a, const Vector3d& b) {
  return column({a.x(), a.y(), a.z(), b.x(), b.y(), b.z()});
}

/// A frame's pose and joint axis, and the linear and angular velocity and acceleration.
struct Motion {
  Isometry3d X = Isometry3d::Identity();
  Vector3d axis{0, 0, 0};
  Vector3d v{0, 0, 0}, w{0, 0, 0}, a{0, 0, 0}, dw{0, 0, 0};

  Vector3d origin() const { return X.translation(); }
  Vector3d turn(const Vector3d& local) const { return X.linear() * local; }
  Vector3d acceleration_at(const Vector3d& r) const {
    return a + cross(dw, r) + cross(w, cross(w, r));
  }
};

struct Wrench {
  Vector3d f{0, 0, 0}, n{0, 0, 0};
};

class Textbook final : public Subject {
 public:
  explicit Textbook(Robot robot) : robot_(std::move(robot)) {
    for (std::size_t i = 0; i < robot_.variables.size(); ++i) {
      if (robot_.variables[i].leaders.empty()) coordinates_.push_back(i);
    }
    G_.setZero(frame_count(), dof());
    offsets_.setZero(frame_count());
    for (std::size_t i = 0; i < robot_.variables.size(); ++i) {
      const int part = robot_.variables[i].part;
      if (part < 0) continue;
      joints_.push_back(part);
      follow(part, i, 1);
    }
  }

  int dof() const override { return static_cast<int>(coordinates_.size()); }
  int frame_count() const override { return static_cast<int>(robot_.parts.size()); }

  MatrixXd pose(const State& x, lw::Frame frame) const override {
    return dense(outward(x.q, x.v, x.a)[frame.index()].X.matrix());
  }

  MatrixXd poses(const State& x, lw::Frame frame) const override { return pose(x, frame); }

  MatrixXd jacobian(const State& x, lw::Frame frame) const override {
    const List<Motion> motions = outward(x.q, x.v, x.a);
    MatrixXd J = MatrixXd::Zero(6, dof());
    for (int i = frame.index(); i > 0; i = robot_.parts[i].parent) {
      const Vector3d& z = motions[i].axis;
      const Vector3d r = motions[frame.index()].origin() - motions[i].origin();
      const VectorXd unit = slides(i) ? stacked(z, {0, 0, 0}) : stacked(cross(z, r), z);
      for (int k = 0; k < dof(); ++k) {
        for (int row = 0; row < 6; ++row) J(row, k) += unit[row] * G_(i, k);
      }
    }
    return J;
  }

  MatrixXd velocity(const State& x, lw::Frame frame) const override {
    const Motion motion = outward(x.q, x.v, x.a)[frame.index()];
    return stacked(motion.v, motion.w);
  }

  MatrixXd bias_acceleration(const State& x, lw::Frame frame) const override {
    const Motion motion = outward(x.q, x.v, VectorXd::Zero(dof()))[frame.index()];
    return stacked(motion.a, motion.dw);
  }

  MatrixXd joint_axes(const State& x) const override {
    const List<Motion> motions = outward(x.q, x.v, x.a);
    MatrixXd axes(3, joint_count());
    for (int j = 0; j < joint_count(); ++j) {
      std::copy_n(motions[joints_[j]].axis.data(), 3, &axes(0, j));
    }
    return axes;
  }

  MatrixXd gravity_torque(const State& x) const override {
    return loaded_inverse_dynamics({x.q, VectorXd::Zero(dof()), VectorXd::Zero(dof()), {}});
  }

  MatrixXd inverse_dynamics(const State& x) const override {
    return loaded_inverse_dynamics({x.q, x.v, x.a, {}});
  }

  MatrixXd loaded_inverse_dynamics(const State& x) const override {
    const List<Motion> motions = outward(x.q, x.v, x.a);
    const List<Wrench> carried = inward(motions, x.loads);
    MatrixXd tau(dof(), 1);
    for (int k = 0; k < dof(); ++k) {
      tau(k) = robot_.variables[coordinates_[k]].rotor_inertia * x.a[k];
      for (const int i : joints_) {
        tau(k) += G_(i, k) * motions[i].axis.dot(slides(i) ? carried[i].f : carried[i].n);
      }
    }
    return tau;
  }

  MatrixXd joint_wrenches(const State& x) const override {
    const List<Wrench> carried = inward(outward(x.q, x.v, x.a), x.loads);
    MatrixXd wrenches(6, joint_count());
    for (int j = 0; j < joint_count(); ++j) {
      std::copy_n(carried[joints_[j]].f.data(), 3, &wrenches(0, j));
      std::copy_n(carried[joints_[j]].n.data(), 3, &wrenches(3, j));
    }
    return wrenches;
  }

 private:
  int joint_count() const { return static_cast<int>(joints_.size()); }
  bool slides(int part) const { return robot_.parts[part].joint == lw::JointType::prismatic; }

  /// Adds `ratio` times a variable to a part's position.
  void follow(int part, std::size_t variable, double ratio) {
    for (int k = 0; k < dof(); ++k) {
      if (coordinates_[k] == variable) G_(part, k) += ratio;
    }
    offsets_[part] += ratio * robot_.variables[variable].offset;
    for (const Robot::Term& term : robot_.variables[variable].leaders) {
      follow(part, term.leader, ratio * term.ratio);
    }
  }

  double joint_share(int part, const VectorXd& u) const {
    double sum = 0;
    for (int k = 0; k < dof(); ++k) sum += G_(part, k) * u[k];
    return sum;
  }

  /// Base to tips: each frame moves with its parent and its joint.
  List<Motion> outward(const VectorXd& q, const VectorXd& v, const VectorXd& a) const {
    List<Motion> motions;
    for (int i = 0; i < frame_count(); ++i) {
      const Robot::Part& part = robot_.parts[i];
      const Motion parent = i == 0 ? Motion{} : motions[part.parent];
      const double position = joint_share(i, q) + offsets_[i];
      const Vector3d axis = part.axis.normalized();

      Isometry3d moved = Isometry3d::Identity();
      if (slides(i)) {
        moved.translation() = position * axis;
      } else {
        moved.linear() = Eigen::AngleAxisd(position, axis).toRotationMatrix();
      }
      Motion own = parent;
      own.X = parent.X * part.placement * moved;
      own.axis = own.turn(axis);

      const Vector3d r = own.origin() - parent.origin();
      const Vector3d rate = joint_share(i, v) * own.axis;
      const Vector3d change = joint_share(i, a) * own.axis;
      own.v += cross(parent.w, r);
      own.a = parent.acceleration_at(r);
      if (slides(i)) {
        own.v += rate;
        own.a += change + 2 * cross(parent.w, rate);
      } else {
        own.w += rate;
        own.dw += change + cross(parent.w, rate);
      }
      motions.push_back(own);
    }
    return motions;
  }

  /// Tips to base: what each frame takes from its parent, about its own origin.
  List<Wrench> inward(const List<Motion>& motions, const std::vector<Push>& loads) const {
    List<Wrench> carried(motions.size());
    for (const auto& [frame, wrench] : loads) {
      carried[frame.index()].f -= Vector3d(wrench[0], wrench[1], wrench[2]);
      carried[frame.index()].n -= Vector3d(wrench[3], wrench[4], wrench[5]);
    }
    for (int i = frame_count() - 1; i > 0; --i) {
      const Motion& motion = motions[i];
      for (const auto& [body, placement] : robot_.parts[i].masses) {
        const auto [xx, yy, zz, xy, xz, yz] = body.inertia;
        const Matrix3d R = (motion.X * placement).linear();
        const Matrix3d local{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
        const Matrix3d I = R * local * R.transpose();
        const Vector3d c = motion.turn(placement * Vector3d(body.com.x, body.com.y, body.com.z));
        const Vector3d F = body.mass * (motion.acceleration_at(c) - robot_.gravity);
        carried[i].f += F;
        carried[i].n += Vector3d(I * motion.dw) + cross(motion.w, I * motion.w) + cross(c, F);
      }
      const int parent = robot_.parts[i].parent;
      const Vector3d r = motion.origin() - motions[parent].origin();
      carried[parent].f += carried[i].f;
      carried[parent].n += carried[i].n + cross(r, carried[i].f);
    }
    return carried;
  }

  Robot robot_;
  List<std::size_t> coordinates_;  // indices of variables
  List<int> joints_;               // indices of parts
  MatrixXd G_;                     // The parts' positions are G q + offsets, or 0 if fixed.
  VectorXd offsets_;
};

}  // namespace

AnySubject textbook(const Robot& robot) { return std::make_unique<Textbook>(robot); }

}  // namespace support
