// The recursive Newton-Euler algorithm (Luh, Walker and Paul, 1980), in each link's own frame.
// P is the parent's frame and L the link's, whose origin lies on its joint's axis z.
#pragma once

#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A link's angular velocity w, angular acceleration dw, and the acceleration a of its origin.
template <class W, class Dw, class A>
struct Motion {
  W w;
  Dw dw;
  A a;

  /// The matrix U for which the link's point r accelerates at a + U r = a + dw x r + w x (w x r).
  LINKWORK_INLINE auto field() const {
    LINKWORK_FUSE
    auto [xx, yy, zz] = Vec3{w.x * w.x, w.y * w.y, w.z * w.z};
    return Mat3{Vec3{-(zz + yy), w.x * w.y + dw.z, w.x * w.z - dw.y},
                Vec3{w.x * w.y - dw.z, -(zz + xx), w.y * w.z + dw.x},
                Vec3{w.x * w.z + dw.y, w.y * w.z - dw.x, -(xx + yy)}};
  }

  /// That acceleration.
  LINKWORK_INLINE auto at(const auto& r) const {
    auto U = field();
    return a + r.x * U.x + r.y * U.y + r.z * U.z;
  }

  template <class B, class C, class D>
  LINKWORK_INLINE operator Motion<B, C, D>() const {
    return {w, dw, a};
  }
};
template <class W, class Dw, class A>
Motion(W, Dw, A) -> Motion<W, Dw, A>;

/// A link's motion, from its parent's and its joint's velocity and acceleration.
LINKWORK_INLINE auto link_motion(const auto& X_PL, const auto& parent, const auto& joint_v,
                                 const auto& joint_a) {
  auto w_P = X_PL.to_child(parent.w);
  auto dw_P = X_PL.to_child(parent.dw);
  auto a_P = X_PL.to_child(parent.at(X_PL.p));
  return Motion{w_P + joint_v.w,                           //
                dw_P + joint_a.w + cross(w_P, joint_v.w),  //
                a_P + joint_a.v + cross(w_P, two * joint_v.v)};
}

/// Newton's and Euler's laws: the integrals of (a + U r) dm and of r x (a + U r) dm.
LINKWORK_INLINE auto net_wrench(const auto& body, const auto& motion) {
  auto U = motion.field();
  auto K = body.K.full();
  auto turning = add_cross(add_cross(cross(K.z, U.z), K.x, U.x), K.y, U.y);
  return Wrench{body.m * motion.a + U * body.h, add_cross(turning, body.h, motion.a)};
}

/// The root's motion, in G. Gravity acts like an upward acceleration of it.
LINKWORK_INLINE auto root_motion(const auto& root, auto v, auto a, const auto& gravity_A) {
  auto V = root.to_G(root.turning_A(v));
  auto dV = root.to_G(root.acceleration_A(a) + Twist{-gravity_A, zero3});
  return Motion{V.w, dV.w, dV.v + cross(V.w, V.v)};
}

/// Finds the wrench that each joint passes on to its link, and gives it to `report(link, wrench)`.
/// `needs(link, motion)` is the wrench that the link itself takes to move so. Returns what the
/// root passes on to its joints.
template <class S, class Tree, class V, class A>
LINKWORK_INLINE auto newton_euler(const Tree& tree, const Posture<S, Tree>& posture,
                                  const auto& root, const V& v, const A& a, const auto& needs,
                                  const auto& report) {
  // Base to tip: each link moves with its parent and its joint.
  auto outward = [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
    auto i = link.index;
    return link_motion(link.pose(posture), parent, link.motion(v[i]), link.motion(a[i]));
  };

  // Tip to base: each joint carries its link and everything beyond it.
  auto inward = [&](const auto& link, const auto& own, const auto& beyond) LINKWORK_LAMBDA {
    auto carried = own + beyond;
    report(link, carried);
    return link.pose(posture) * carried;
  };

  // Velocities and accelerations that are AtRest stay Zero all the way out.
  using T = typename Tree::template Number<S>;
  using W = std::conditional_t<std::same_as<V, AtRest>, Zero, T>;
  using Dw = std::conditional_t<std::same_as<A, AtRest>, W, T>;
  return tree.template sweep<Motion<Vec3<W>, Vec3<Dw>, Vec3<T>>, WrenchOf<T>>(root, outward, needs,
                                                                              no_wrench, inward);
}

/// Stands for link loads when there are none.
struct Unloaded {
  LINKWORK_INLINE auto operator[](auto /*link*/) const { return no_wrench; }
};

/// Writes tau, rotors left out. v and a point to the robot's or are AtRest, and `applied[i]` is the
/// load on link i in L.
template <class Root, class S, class Tree, class Loads = Unloaded>
LINKWORK_INLINE void link_torques(const Root& root, const Tree& tree,
                                  const Posture<S, Tree>& posture, auto v, auto a,
                                  const auto& gravity_A, S* out, const Loads& applied = {}) {
  auto joint_v = joint_rates(root, tree, v);
  auto joint_a = joint_rates(root, tree, a);
  auto moves = root_motion(root, v, a, gravity_A);
  JointEfforts tau(tree, out + Root::dof);
  [[maybe_unused]] auto passed_on = newton_euler(
      tree, posture, moves, joint_v, joint_a,
      [&](const auto& link, const auto& motion)
          LINKWORK_LAMBDA { return net_wrench(link.inertia, motion) - applied[link.index]; },
      [&](const auto& link, const auto& carried)
          LINKWORK_LAMBDA { tau.set(link.index, link.effort(carried)); });
  tau.finish();

  if constexpr (Root::floats) {
    auto own = net_wrench(tree.masses[ground].regrouped, moves) - applied[ground];
    auto [f, n] = root.to_A(own + at_root<WrenchOf<Real<S>>>(tree, passed_on));
    write_six(f, n, out);
  }
}

/// Adds what accelerating the rotors takes.
template <class S>
LINKWORK_INLINE void add_rotor_torques(const auto& tree, const S* a, S* tau) {
  if (!tree.tables.has_rotors) [[likely]]
    return;
  for (int k = 0; k < tree.dof(); ++k) {
    tau[k] += as<S>(tree.tables.rotors[k] * finite_or_nan(as<Real<S>>(a[k])));
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
