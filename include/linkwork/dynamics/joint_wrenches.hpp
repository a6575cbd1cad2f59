// What the joints' bearings carry.
#pragma once

#include <linkwork/dynamics/detail/joint_wrenches.hpp>
#include <linkwork/dynamics/load.hpp>

namespace linkwork {

/// Writes one column per joint to the caller's storage: the force [N] and the moment [N m] that the
/// joint passes from its parent to its link, in world axes. The moment is about the joint's origin,
/// which slides with a prismatic link. Each joint counts as driven by a motor of its own, so the
/// forces inside a coupling mechanism are not included. O(n + loads).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A,
          detail::Storage<typename Q::Scalar, 6, Dynamic> Out>
LINKWORK_INLINE void joint_wrenches(const M& model, const Q& q, const V& v, const A& a,
                                    detail::Loads<Q> loads, Out&& wrenches) noexcept {
  if (detail::accepts_at(model, q, v, a) && detail::frames_fit(model, loads) &&
      detail::has_size(wrenches, 6, model.joint_count())) {
    detail::joint_wrenches_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                  detail::in(model, a).data(), loads, detail::matrix_ref(wrenches));
  } else {
    detail::fill_with_nan(wrenches);
  }
}

/// One column per joint: the force [N] and the moment [N m] about the joint's origin that the joint
/// passes from its parent to its link, in world axes. The forces inside a coupling mechanism are
/// not included. O(n + loads).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] LINKWORK_INLINE PerJoint<M, Q> joint_wrenches(const M& model, const Q& q, const V& v,
                                                            const A& a,
                                                            detail::Loads<Q> loads = {}) noexcept {
  auto wrenches = detail::sized<PerJoint<M, Q>>(6, model.joint_count());
  joint_wrenches(model, q, v, a, loads, wrenches);
  return wrenches;
}

}  // namespace linkwork
