// Where the frames are.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Every frame's pose at one posture, as poses() returns them. It refers to the model's frames, so
/// the model must outlive it.
template <AnyRobot M, class S = typename M::Scalar>
class Poses {
 public:
  /// The pose of a frame in the world [m]. O(1).
  [[nodiscard]] Isometry<S> operator[](Frame frame) const noexcept {
    Isometry<S> X_WF;
    if (frame.is_among(frames_, frame_count_)) {
      const auto& row = frames_[frame.index()];
      const detail::Pose<T> X_LF = row.X_LF;
      X_WF = detail::to_eigen<S>(X_WL_[1 + row.link].pose() * X_LF);
    } else {
      detail::fill_with_nan(X_WF.matrix());
    }
    return X_WF;
  }

 private:
  friend detail::Access;
  using T = detail::Real<S>;
  using P = detail::Parameter<typename M::Scalar>;

  Poses() = default;

  LINKWORK_INLINE Poses(const M& model, const S* q)
      : frames_(detail::Access::tables(model).frames.data()), frame_count_(model.frame_count()) {
    detail::poses_kernel(model, q, X_WL_.data() + 1);
  }

  const detail::FrameRow<P>* frames_ = nullptr;
  int frame_count_ = 0;
  detail::Array<detail::StoredPose<T>, 1 + M::max_joints> X_WL_;
};

/// The pose of a frame in the world [m]. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Isometry<typename Q::Scalar> pose(const M& model, const Q& q,
                                                                Frame frame) noexcept {
  Isometry<typename Q::Scalar> X_WF;
  if (detail::accepts_at(model, q, frame)) {
    detail::pose_kernel(model, detail::in(model, q).data(), frame, X_WF);
  } else {
    detail::fill_with_nan(X_WF.matrix());
  }
  return X_WF;
}

/// Every frame's pose from one pass over the joints: `poses(model, q)[frame]`. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Poses<M, typename Q::Scalar> poses(const M& model,
                                                                 const Q& q) noexcept {
  using Result = Poses<M, typename Q::Scalar>;
  if (!detail::accepts_at(model, q)) return detail::Access::make<Result>();
  return detail::Access::make<Result>(model, detail::in(model, q).data());
}

/// Does not compile, because the result of poses() would outlive a temporary model.
template <class T, int N, int MaxJoints, class Q>
void poses(const Model<T, N, MaxJoints>&& model, const Q& q) = delete;

/// Does not compile, because the result of poses() would outlive a temporary robot.
template <class T, int N, int MaxJoints, class Q>
void poses(const Floating<Model<T, N, MaxJoints>>&& robot, const Q& q) = delete;

}  // namespace linkwork
