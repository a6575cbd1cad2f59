// The root of a tree: the ground, or a link that floats. Kernels read either through these types,
// and on the ground the root's terms are exact zeros, which cost nothing.
//
// Walkers always start from the frame G, which is fixed to the root. B is the root's described
// frame. Sums over links are taken in a frame A that keeps their digits: G on the ground, and
// otherwise the world's axes at the origin of B.
#pragma once

#include <linkwork/math/detail/spatial/quaternion.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The linear and the angular part of six numbers.
template <class S>
LINKWORK_INLINE TwistOf<Real<S>> read_twist(const S* x) {
  auto number = [&](Eigen::Index i, int) LINKWORK_LAMBDA { return x[i]; };
  return {to_vec3<Real<S>>(number), to_vec3<Real<S>>(number, 3)};
}

template <class S>
LINKWORK_INLINE void write_six(const auto& linear, const auto& angular, S* x) {
  const MatrixRef<S, UnitStep> column{x, {}, 6};
  column.set(0, 0, linear);
  column.set(3, 0, angular);
}

/// Calls `visit(k, twist)` for each of a floating root's velocities, with its unit twist in A.
LINKWORK_INLINE void for_each_root_twist(const auto& visit) {
  auto along = [&](int k, const auto& e) LINKWORK_LAMBDA {
    visit(k, Twist{e, zero3});
    visit(3 + k, Twist{zero3, e});
  };
  along(0, unit_x), along(1, unit_y), along(2, unit_z);
}

inline constexpr Twist<Vec3<Zero>> no_twist{};

struct FixedRoot {
  static constexpr bool floats = false;
  static constexpr int dof = 0, positions = 0;

  LINKWORK_INLINE static Pose<double> X_AG() { return Pose<double>::identity(); }
  LINKWORK_INLINE static const auto& X_WG(const auto& tree) { return tree.tables.X_WG; }
  LINKWORK_INLINE static const auto& in_world_axes(const auto& tree) { return X_WG(tree); }
  LINKWORK_INLINE static auto gravity_A(const auto& tree) { return tree.gravity(); }
  LINKWORK_INLINE static auto turning_A(auto /*v*/) { return no_twist; }
  LINKWORK_INLINE static auto acceleration_A(auto /*a*/) { return no_twist; }
  LINKWORK_INLINE static auto to_G(const auto& twist_A) { return twist_A; }
};

template <class S>
class FloatingRoot {
 public:
  using T = Real<S>;
  static constexpr bool floats = true;
  static constexpr int dof = 6, positions = 7;

  LINKWORK_INLINE FloatingRoot(const auto& tables, const S* q)
      : p_WB_{as<T>(q[0]), as<T>(q[1]), as<T>(q[2])}, p_GB_(tables.frames[0].X_LF.p) {
    auto attitude = Quaternion<T>::read(q + 3);
    attitude.w = attitude.w + zero_or_nan(p_WB_.x + p_WB_.y + p_WB_.z);
    Mat3<Vec3<T>> R_WB = attitude.rotation();
    auto R_BG = transpose(tables.frames[0].X_LF.R);
    R_WG_ = {R_WB * R_BG.x, R_WB * R_BG.y, R_WB * R_BG.z};
  }

  LINKWORK_INLINE Pose<T> X_AG() const { return {R_WG_, -(R_WG_ * p_GB_)}; }
  LINKWORK_INLINE Pose<T> X_WG(const auto& /*tree*/) const { return {R_WG_, p_WB_ + X_AG().p}; }

  /// The pose of G for the terms that depend on the world's axes but not on its origin.
  LINKWORK_INLINE Pose<T> in_world_axes(const auto& /*tree*/) const { return X_AG(); }

  LINKWORK_INLINE static Vec3<T> gravity_A(const auto& tree) { return tree.tables.gravity_W; }

  /// The root's velocity as seen by one who moves along with its origin, which changes no force.
  LINKWORK_INLINE static auto turning_A(const S* v) {
    auto [linear, w] = read_twist(v);
    const T verdict = zero_or_nan(dot(Vec3<One>{}, linear + w));
    return Twist{zero3, w + Vec3{verdict, verdict, verdict}};
  }
  LINKWORK_INLINE static auto turning_A(AtRest /*v*/) { return no_twist; }

  LINKWORK_INLINE static TwistOf<T> acceleration_A(const S* a) {
    auto [linear, dw] = read_twist(a);
    const T verdict = zero_or_nan(dot(Vec3<One>{}, linear + dw));
    return {linear, dw + Vec3{verdict, verdict, verdict}};
  }
  LINKWORK_INLINE static auto acceleration_A(AtRest /*a*/) { return no_twist; }

  template <class... A>
  LINKWORK_INLINE auto to_G(const Twist<A...>& twist_A) const {
    auto w = R_WG_.transposed_times(twist_A.w);
    return Twist{R_WG_.transposed_times(twist_A.v) + cross(p_GB_, w), w};
  }

  LINKWORK_INLINE WrenchOf<T> to_G(const WrenchOf<T>& wrench_A) const {
    auto [n, f] = to_G(Twist{wrench_A.n, wrench_A.f});
    return {f, n};
  }

  LINKWORK_INLINE TwistOf<T> to_A(const TwistOf<T>& twist_G) const {
    return {R_WG_ * (twist_G.v - cross(p_GB_, twist_G.w)), R_WG_ * twist_G.w};
  }

  LINKWORK_INLINE WrenchOf<T> to_A(const WrenchOf<T>& wrench_G) const {
    auto [n, f] = to_A(TwistOf<T>{wrench_G.n, wrench_G.f});
    return {f, n};
  }

 private:
  Vec3<T> p_WB_, p_GB_;
  Mat3<Vec3<T>> R_WG_;
};

template <class M, class S>
LINKWORK_INLINE auto root_of([[maybe_unused]] const M& model, [[maybe_unused]] const S* q) {
  if constexpr (is_floating<M>) {
    return FloatingRoot<S>(Access::tables(model), q);
  } else {
    return FixedRoot{};
  }
}

/// The joints' share of a robot's velocities or accelerations.
template <class Root, class Tree, class S>
LINKWORK_INLINE auto joint_rates(const Root& /*root*/, const Tree& tree, const S* v) {
  return JointValues(tree, v + Root::dof);
}
LINKWORK_INLINE AtRest joint_rates(const auto& /*root*/, const auto& /*tree*/, AtRest v) {
  return v;
}

/// What a sweep has returned to the root, from all lanes, as an Item.
template <class Item, class Tree>
LINKWORK_INLINE Item at_root(const Tree& /*tree*/, const auto& sum) {
  if constexpr (Tree::lanes == 1) {
    return sum;
  } else {
    Item total;
    zip(total, sum,
        [](double& to, const LimbPack& x) LINKWORK_LAMBDA { to = sum_of_lanes<double>(x); });
    return total;
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
