// Which way the joints point.
#pragma once

#include <linkwork/kinematics/detail/joint_axes.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes one column per joint to the caller's storage: its unit axis in the world. It splits a
/// joint's wrench into axial and radial parts. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::Storage<typename Q::Scalar, 3, Dynamic> Out>
LINKWORK_INLINE void joint_axes(const M& model, const Q& q, Out&& axes) noexcept {
  if (detail::accepts_at(model, q) && detail::has_size(axes, 3, model.joint_count())) {
    detail::joint_axes_kernel(model, detail::in(model, q).data(), detail::matrix_ref(axes));
  } else {
    detail::fill_with_nan(axes);
  }
}

/// One column per joint: its unit axis in the world. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE PerJoint<M, Q, 3> joint_axes(const M& model, const Q& q) noexcept {
  auto axes = detail::sized<PerJoint<M, Q, 3>>(3, model.joint_count());
  joint_axes(model, q, axes);
  return axes;
}

}  // namespace linkwork
