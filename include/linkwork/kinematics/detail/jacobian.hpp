// The kernels of the Jacobians, their rate, and velocities.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The motion that a unit rate of joint i gives a point p_W beyond it.
template <class T, int MaxJoints>
LINKWORK_INLINE TwistOf<T> joint_column(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL,
                                        int i, const Column<T>& p_W) {
  Vec3<T> z = X_WL[i].axes.z.vec3();
  if (tree.has_slides() && tree.tables.links[i].slides) [[unlikely]]
    return {z, zero3};
  return {cross(X_WL[i].axes.z, p_W - X_WL[i].origin), z};
}

/// Calls visit(i, column) for every joint that moves a link's point p_W, from that link inwards.
template <class T, int MaxJoints>
LINKWORK_INLINE void for_each_column(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL,
                                     int link, const Column<T>& p_W, const auto& visit) {
  for (int i = link; i != ground; i = tree.parent(i)) visit(i, joint_column(tree, X_WL, i, p_W));
}

/// The 6 x n Jacobian of a link's point p_W. Each joint's column may pass through
/// `change(i, column)` first.
template <class T, int MaxJoints, class S, class Step, class... Change>
LINKWORK_INLINE void point_jacobian(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL, int link,
                                    const Column<T>& p_W, MatrixRef<S, Step> J,
                                    const Change&... change) {
  auto changed = [&]([[maybe_unused]] int i, const auto& column) LINKWORK_LAMBDA {
    if constexpr (sizeof...(Change) == 0) {
      return column;
    } else {
      return (change(i, column), ...);
    }
  };
  if (!tree.coupled()) [[likely]] {
    if (tree.branched() || link != tree.joints() - 1) J.set_zero(6, tree.dof());
    for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
      J.set(i, changed(i, column));
    });
    return;
  }
  J.set_zero(6, tree.dof());
  for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
    auto own = changed(i, column);
    for (const auto& [joint, k, ratio] : tree.terms(i)) J.add(k, ratio * own);
  });
}

/// Calls visit(k, column) for each velocity of a floating root, whose origin is that of p.
template <class M, class T>
LINKWORK_INLINE void for_each_root_column([[maybe_unused]] const Column<T>& p,
                                          [[maybe_unused]] const auto& visit) {
  if constexpr (is_floating<M>) {
    for_each_root_twist([&](int k, const auto& twist) LINKWORK_LAMBDA {
      visit(k, Twist{twist.v + cross(twist.w, p.vec3()), twist.w});
    });
  }
}

template <class M, class S, class Step>
void jacobian_kernel(const M& model, const S* q, Frame frame, MatrixRef<S, Step> J) {
  with_tree<S, arms | hands>(model, [=, &model](auto tree) LINKWORK_LAMBDA {
    auto X_WL = lever_poses(model, tree, q);
    const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
    auto p_W = X_WL[link] * X_LF.p;
    for_each_root_column<M>(p_W,
                            [&](int k, const auto& column) LINKWORK_LAMBDA { J.set(k, column); });
    point_jacobian(tree, X_WL, link, p_W, J.from(0, root_dof<M>));
  });
}

template <class M, class S, class Step>
void local_jacobian_kernel(const M& model, const S* q, Frame frame, MatrixRef<S, Step> J) {
  auto tree = tree_of(model);
  auto X_WL = lever_poses(model, tree, q);
  const auto& row = tree.tables.frames[frame.index()];
  auto X_WF = X_WL[row];
  auto R = X_WF.pose().R;
  auto local = [&](int, const auto& column) LINKWORK_LAMBDA {
    return Twist{R.transposed_times(column.v), R.transposed_times(column.w)};
  };
  for_each_root_column<M>(
      X_WF.origin, [&](int k, const auto& column) LINKWORK_LAMBDA { J.set(k, local(k, column)); });
  point_jacobian(tree, X_WL, row.link, X_WF.origin, J.from(0, root_dof<M>), local);
}

/// A column turns with the joints before it, and its lever changes with the joints from it on.
template <class M, class S, class Step>
void jacobian_rate_kernel(const M& model, const S* q, const S* v, Frame frame,
                          MatrixRef<S, Step> dJ) {
  using T = Real<S>;
  with_tree<S, arms | hands>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto X_WL = lever_poses(model, tree, q);
    JointValues rate(tree, v + root_dof<M>);
    const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
    Column<T> p_W = X_WL[link] * X_LF.p;
    auto w_root = root_of(model, q).turning_A(v).w;
    Vec3<T> w_before = w_root, v_beyond = zero3;
    for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
      w_before = w_before + rate[i] * column.w;
    });
    point_jacobian(tree, X_WL, link, p_W, dJ.from(0, root_dof<M>),
                   [&](int i, const auto& column) LINKWORK_LAMBDA {
                     w_before = w_before - rate[i] * column.w;
                     v_beyond = v_beyond + rate[i] * column.v;
                     return Twist{cross(w_before, column.v) + cross(column.w, v_beyond),
                                  cross(w_before, column.w)};
                   });
    for_each_root_column<M>(p_W, [&](int k, const auto& column) LINKWORK_LAMBDA {
      dJ.set(k, Twist{cross(column.w, v_beyond + cross(w_root, p_W.vec3())), zero3});
    });
  });
}

/// How a point of a link moves with a = 0, summed over its joints from the link inwards.
template <class T>
struct FrameMotion {
  Twist<Vec3<T>> velocity = no_twist;
  Twist<Vec3<T>> bias = no_twist;

  /// A joint turns the motion of those beyond it (Coriolis) and its own (centripetal).
  LINKWORK_INLINE void add_joint(const Twist<Vec3<T>>& own) {
    bias = bias + Twist{cross(own.w, two * velocity.v + own.v), cross(own.w, velocity.w)};
    velocity = velocity + own;
  }

  /// A floating root is a ball joint on a slide. The point is at p from its origin.
  template <class S>
  LINKWORK_INLINE void add_root(const S* v, const Column<T>& p) {
    const Vec3<T> w = FloatingRoot<S>::turning_A(v).w;
    add_joint({cross(w, p.vec3()), w});
    velocity.v = velocity.v + read_twist(v).v;
  }
};

template <class M, class S>
FrameMotion<Real<S>> velocity_kernel(const M& model, const S* q, const S* v, Frame frame) {
  auto tree = tree_of(model);
  JointValues rate(tree, v + root_dof<M>);
  auto X_WL = lever_poses(model, tree, q);
  const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
  auto p_W = X_WL[link] * X_LF.p;
  FrameMotion<Real<S>> motion;
  for_each_column(tree, X_WL, link, p_W,
                  [&](int i, const auto& column) { motion.add_joint(rate[i] * column); });
  if constexpr (is_floating<M>) motion.add_root(v, p_W);
  return motion;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
