// Seeded arms of every structure that ClosedFormIk covers, and postures at their singularities.
#pragma once

#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/dh.hpp>
#include <random>

namespace closed_form_test {

namespace lw = linkwork;
using Eigen::VectorXd;
using Rows = std::array<lw::DhRow, 6>;
using std::numbers::pi;

enum class Kind { parallel_23, parallel_12, meeting_12, meeting_23, parallel_234 };

inline lw::Isometry<> tool_pose(const lw::Model<>& model, const VectorXd& q) {
  return lw::pose(model, q, model.frame("tool"));
}

/// The largest difference between the entries of two poses, infinite for NaN.
inline double pose_error(const lw::Model<>& model, const VectorXd& q, const lw::Isometry<>& X) {
  if (!q.allFinite()) return std::numeric_limits<double>::infinity();
  return (tool_pose(model, q).matrix() - X.matrix()).cwiseAbs().maxCoeff();
}

/// The largest difference between angles, whole turns aside.
inline double apart(const VectorXd& a, const VectorXd& b) {
  double most = 0;
  for (int i = 0; i < a.size(); ++i)
    most = std::max(most, std::abs(std::remainder(a[i] - b[i], 2 * pi)));
  return most;
}

inline bool within_limits(const lw::Model<>& model, const VectorXd& q) {
  for (int i = 0; i < model.dof(); ++i) {
    if (!(q[i] >= model.limits(i).lower && q[i] <= model.limits(i).upper)) return false;
  }
  return true;
}

class Draws {
 public:
  explicit Draws(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  double length() { return between(0.1, 0.6) * (chance(0.5) ? 1 : -1); }

  VectorXd posture() {
    VectorXd q(6);
    for (double& angle : q) angle = between(-pi, pi);
    return q;
  }

  /// Half of the arms have right angles throughout, and many offsets are zero.
  Rows rows(Kind kind) {
    Rows r;
    const bool square = chance(0.5);
    for (lw::DhRow& row : r) {
      row.a = length();
      row.d = chance(0.5) ? 0 : length();
      row.alpha = square ? pi / 2 : between(0.4, pi - 0.4);
      row.alpha *= sign();
    }
    const auto parallel = [&] { return chance(0.7) ? 0 : pi; };
    r[4].a = 0;
    if (kind == Kind::parallel_234) {
      r[1].alpha = parallel();
      r[2].alpha = parallel();
      if (chance(0.7)) r[3].a = 0;
      if (chance(0.5)) r[0].a = 0;
      if (chance(0.2)) r[2].a = r[1].a;
      return r;
    }
    r[3].a = r[4].d = 0;
    if (kind == Kind::parallel_23) r[1].alpha = parallel();
    if (kind == Kind::parallel_23 && chance(0.3)) r[0].a = 0;
    if (kind == Kind::parallel_12) r[0].alpha = parallel();
    if (kind == Kind::meeting_12) r[0].a = 0;
    if (kind == Kind::meeting_23) r[1].a = 0;
    if (chance(0.2) && r[1].a != 0) r[2].a = r[1].a;
    return r;
  }

  lw::Model<> model(const Rows& table) {
    const lw::Placement base = placement(), tool = placement();
    return lw::from_dh(lw::Dh::standard, std::vector(table.begin(), table.end()),
                       {.base = base, .tool = tool});
  }

  /// Zero or nearly so.
  double nudge() {
    constexpr std::array sizes{0.0, 0.0, 0.0, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4};
    return sizes[engine_() % sizes.size()] * (chance(0.5) ? 1 : -1);
  }

  /// Straightens or folds the elbow and the wrist, and turns joint 2 or 3 to a singularity of the
  /// shoulder, each by chance and each to within a nudge.
  VectorXd singular_posture(const Rows& table, Kind kind) {
    VectorXd q = posture();
    const auto flat = [&] { return chance(0.5) ? 0 : pi; };
    if (chance(0.6)) {
      q[2] = flat();
      if (kind != Kind::parallel_234)
        q[2] += std::atan2(table[3].d * std::sin(table[2].alpha), table[2].a);
      q[2] += nudge();
    }
    if (chance(0.6)) {
      q[4] = flat();
      q[4] += nudge();
    }
    if (chance(0.2)) q[3] = flat() + pi / 2;
    if (chance(0.6)) {
      const int joint = kind == Kind::parallel_12 && chance(0.5) ? 2 : 1;
      to_shoulder_singularity(table, kind, joint, q);
      q[joint] += nudge();
    }
    return q;
  }

 private:
  lw::Placement placement() {
    const lw::Xyz shift{length(), length(), length()};
    const VectorXd angles = posture();
    return lw::translation(shift) * lw::rotation_rpy(angles[0], angles[1], angles[2]);
  }

  /// Bisects for where the wrist's centre is in the plane of axis 1 and the direction of axis 2,
  /// or for parallel axes 1 and 2, in the plane of both.
  static void to_shoulder_singularity(const Rows& table, Kind kind, int joint, VectorXd& q) {
    const lw::Model<> bare = lw::from_dh(lw::Dh::standard, std::vector(table.begin(), table.end()));
    const lw::Frame centre = bare.frame("link5");
    const auto side = [&](double angle) {
      VectorXd turned = q;
      turned[0] = 0;
      turned[joint] = q[joint] = angle;
      return lw::pose(bare, turned, centre)(kind == Kind::parallel_12 ? 1 : 0, 3) > 0;
    };
    double low = q[joint], high = low;
    const bool start = side(low);
    for (int i = 0; i < 12 && side(high) == start; ++i) high += 0.5;
    for (int i = 0; i < 56; ++i) {
      const double middle = (low + high) / 2;
      (side(middle) == start ? low : high) = middle;
    }
  }

  std::mt19937_64 engine_;
};

}  // namespace closed_form_test
