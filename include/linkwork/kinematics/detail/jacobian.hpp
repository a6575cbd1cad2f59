// The kernels of the Jacobians, their rate, and velocities.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Calls visit(i, column) for every joint that moves a link, from that link inwards. The column is
/// the motion that a unit rate of joint i gives the link's point p_W.
template <class T, int MaxJoints>
LINKWORK_INLINE void for_each_column(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL,
                                     int link, const Column<T>& p_W, const auto& visit) {
  for (int i = link; i != ground; i = tree.parent(i)) {
    Vec3<T> z = X_WL[i].axes.z.vec3();
    if (tree.has_slides() && tree.tables.links[i].slides) [[unlikely]] {
      visit(i, Twist{z, zero3});
    } else {
      visit(i, Twist{cross(X_WL[i].axes.z, p_W - X_WL[i].origin), z});
    }
  }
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
  auto write = [&](int k, const auto& column) LINKWORK_LAMBDA {
    J.set(0, k, column.v);
    J.set(3, k, column.w);
  };
  if (!tree.coupled()) [[likely]] {
    if (tree.branched() || link != tree.joints() - 1) J.set_zero(6, tree.dof());
    for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
      write(i, changed(i, column));
    });
    return;
  }
  J.set_zero(6, tree.dof());
  for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
    auto own = changed(i, column);
    for (const auto& [joint, k, ratio] : tree.terms(i)) {
      auto so_far = [&, col = k](Eigen::Index row, int) { return J(row, col); };
      write(k, Twist{to_vec3<T>(so_far), to_vec3<T>(so_far, 3)} + ratio * own);
    }
  });
}

template <class M, class S, class Step>
void jacobian_kernel(const M& model, const S* q, Frame frame, MatrixRef<S, Step> J) {
  with_tree<S, arms | hands>(model, [&](auto tree) LINKWORK_LAMBDA {
    LinkPoses X_WL(tree, Posture(tree, q));
    const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
    point_jacobian(tree, X_WL, link, X_WL[link] * X_LF.p, J);
  });
}

template <class M, class S, class Step>
void local_jacobian_kernel(const M& model, const S* q, Frame frame, MatrixRef<S, Step> J) {
  auto tree = tree_of(model);
  auto X_WL = link_poses(model, q);
  const auto& row = tree.tables.frames[frame.index()];
  auto X_WF = X_WL[row];
  auto R = X_WF.pose().R;
  point_jacobian(tree, X_WL, row.link, X_WF.origin, J,
                 [&](int, const auto& column) LINKWORK_LAMBDA {
                   return Twist{R.transposed_times(column.v), R.transposed_times(column.w)};
                 });
}

/// A column turns with the joints before it, and its lever changes with the joints from it on.
template <class M, class S, class Step>
void jacobian_rate_kernel(const M& model, const S* q, const S* v, Frame frame,
                          MatrixRef<S, Step> dJ) {
  using T = Real<S>;
  with_tree<S, arms | hands>(model, [&](auto tree) LINKWORK_LAMBDA {
    LinkPoses X_WL(tree, Posture(tree, q));
    JointValues rate(tree, v);
    const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
    Column<T> p_W = X_WL[link] * X_LF.p;
    Vec3<T> w_before = zero3, v_beyond = zero3;
    for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
      w_before = w_before + rate[i] * column.w;
    });
    point_jacobian(tree, X_WL, link, p_W, dJ, [&](int i, const auto& column) LINKWORK_LAMBDA {
      w_before = w_before - rate[i] * column.w;
      v_beyond = v_beyond + rate[i] * column.v;
      return Twist{cross(w_before, column.v) + cross(column.w, v_beyond),
                   cross(w_before, column.w)};
    });
  });
}

template <class T>
struct FrameMotion {
  Twist<Vec3<T>> velocity;
  Twist<Vec3<T>> bias;
};

template <class M, class S>
FrameMotion<Real<S>> velocity_kernel(const M& model, const S* q, const S* v, Frame frame) {
  auto tree = tree_of(model);
  JointValues rate(tree, v);
  auto X_WL = link_poses(model, q);
  const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];

  // Each joint turns the motion of those beyond it (Coriolis) and its own (centripetal).
  Twist<Vec3<Real<S>>> beyond{zero3, zero3};
  Twist<Vec3<Real<S>>> bias{zero3, zero3};
  for_each_column(tree, X_WL, link, X_WL[link] * X_LF.p, [&](int i, const auto& column) {
    auto own = rate[i] * column;
    bias = bias + Twist{cross(own.w, two * beyond.v + own.v), cross(own.w, beyond.w)};
    beyond = beyond + own;
  });
  return {beyond, bias};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
