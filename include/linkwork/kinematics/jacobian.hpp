// How the frames move. 6-vectors are linear then angular, at the frame's origin, in world axes.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/model/arguments.hpp>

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

/// The 6 x n Jacobian of a link's point p_W.
template <class T, int MaxJoints, class S, class Step>
LINKWORK_INLINE void point_jacobian(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL, int link,
                                    const Column<T>& p_W, MatrixRef<S, Step> J) {
  auto write = [&](int k, const auto& column) LINKWORK_LAMBDA {
    J.set(0, k, column.v);
    J.set(3, k, column.w);
  };
  if (!tree.coupled()) [[likely]] {
    if (tree.branched() || link != tree.joints() - 1) J.set_zero(6, tree.dof());
    for_each_column(tree, X_WL, link, p_W, write);
    return;
  }
  J.set_zero(6, tree.dof());
  for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) LINKWORK_LAMBDA {
    for (const auto& [joint, k, ratio] : tree.terms(i)) {
      auto so_far = [&, col = k](Eigen::Index row, int) { return J(row, col); };
      write(k, Twist{to_vec3<T>(so_far), to_vec3<T>(so_far, 3)} + ratio * column);
    }
  });
}

template <class M, class S, class Step>
void frame_jacobian(const M& model, const S* q, Frame frame, MatrixRef<S, Step> J) {
  with_fastest_tree<S>(model, [&](auto tree) LINKWORK_LAMBDA {
    LinkPoses X_WL(tree, Posture(tree, q));
    const auto& [X_LF, link, path] = tree.tables.frames[frame.index()];
    point_jacobian(tree, X_WL, link, X_WL[link] * X_LF.p, J);
  });
}

template <class T>
struct FrameMotion {
  Twist<Vec3<T>> velocity;
  Twist<Vec3<T>> bias;
};

template <class M, class S>
FrameMotion<Real<S>> frame_motion(const M& model, const S* q, const S* v, Frame frame) {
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

namespace linkwork::inline LINKWORK_ISA {

/// Writes a frame's 6 x n Jacobian J to the caller's storage. J v is the frame's velocity. O(n).
template <AnyModel M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
void jacobian(const M& model, const Q& q, Frame frame, Out&& J) noexcept {
  if (detail::accepts(model, q, frame) && detail::has_size(J, 6, model.dof())) {
    detail::frame_jacobian(model, detail::in(model, q).data(), frame, detail::matrix_ref(J));
  } else {
    detail::fill_with_nan(J);
  }
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] Jacobian<M, Q> jacobian(const M& model, const Q& q, Frame frame) noexcept {
  auto J = detail::sized<Jacobian<M, Q>>(6, model.dof());
  jacobian(model, q, frame, J);
  return J;
}

/// J v: the velocity of a frame's origin [m/s], then its angular velocity [rad/s]. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] Vector6<typename Q::Scalar> velocity(const M& model, const Q& q, const V& v,
                                                   Frame frame) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts(model, q, v, frame)) return Vector6<S>::Constant(detail::not_a_number<S>());
  return detail::to_eigen<S>(
      detail::frame_motion(model, detail::in(model, q).data(), detail::in(model, v).data(), frame)
          .velocity);
}

/// (dJ/dt) v: the frame's acceleration [m/s^2, rad/s^2] when a = 0, gravity not included. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] Vector6<typename Q::Scalar> bias_acceleration(const M& model, const Q& q, const V& v,
                                                            Frame frame) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts(model, q, v, frame)) return Vector6<S>::Constant(detail::not_a_number<S>());
  return detail::to_eigen<S>(
      detail::frame_motion(model, detail::in(model, q).data(), detail::in(model, v).data(), frame)
          .bias);
}

}  // namespace linkwork::inline LINKWORK_ISA
