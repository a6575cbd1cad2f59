// Forward kinematics of the links' own frames, which everything else in kinematics builds on.
#pragma once

#include <linkwork/math/detail/simd/columns.hpp>
#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Calls `visit(i, X_AL)` for the ground (i = -1) and every link, in any frame A that is fixed to
/// the ground.
template <class T>
LINKWORK_INLINE void for_each_pose(const auto& tree, const auto& posture, const Columns<T>& X_AG,
                                   const auto& visit) {
  auto step = [&](const auto& link, const Columns<T>& X_AP) LINKWORK_LAMBDA {
    Columns<T> X_AL = X_AP * link.pose(posture);
    visit(link.index, X_AL);
    return X_AL;
  };
  visit(ground, X_AG);
  sweep_outward<Columns<T>>(one_lane(tree), X_AG, step);
}

/// X_AL for the ground (index -1) and every link.
template <class T, int MaxJoints>
class LinkPoses {
 public:
  LINKWORK_INLINE LinkPoses(const auto& tree, const auto& posture, const Columns<T>& X_AG) {
    for_each_pose(tree, posture, X_AG,
                  [&](int i, const Columns<T>& X_AL) LINKWORK_LAMBDA { X_AL_[1 + i] = X_AL; });
  }

  /// In the world.
  LINKWORK_INLINE LinkPoses(const auto& tree, const auto& posture)
      : LinkPoses(tree, posture, Columns<T>::from(tree.tables.X_WG)) {}

  LINKWORK_INLINE const Columns<T>& operator[](int link) const { return X_AL_[1 + link]; }

  template <class P>
  LINKWORK_INLINE Columns<T> operator[](const FrameRow<P>& frame) const {
    return (*this)[frame.link] * frame.X_LF;
  }

 private:
  Array<Columns<T>, 1 + MaxJoints> X_AL_;
};

template <class Tree, class S>
LinkPoses(const Tree&, const Posture<S, Tree>&, const auto&...)
    -> LinkPoses<Real<S>, Tree::max_joints>;

/// Every link's pose in the world at coordinates q. The sines come first, since they need all the
/// registers.
template <class M, class S>
LINKWORK_INLINE auto link_poses(const M& model, const auto& tree, const S* q) {
  Posture posture(tree, q + root_positions<M>);
  return LinkPoses(tree, posture, Columns<Real<S>>::from(root_of(model, q).X_WG(tree)));
}

template <class M, class S>
auto link_poses(const M& model, const S* q) {
  return link_poses(model, tree_of(model), q);
}

/// The same in world axes, but about a floating root's origin, so that levers keep their digits.
template <class M, class S>
LINKWORK_INLINE auto lever_poses(const M& model, const auto& tree, const S* q) {
  Posture posture(tree, q + root_positions<M>);
  return LinkPoses(tree, posture, Columns<Real<S>>::from(root_of(model, q).in_world_axes(tree)));
}

/// X_WL[-1] is the ground's.
template <class M, class S>
void poses_kernel(const M& model, const S* q, StoredPose<Real<S>>* X_WL) {
  using T = Real<S>;
  with_tree<S, arms | hands>(model, [=, &model](auto tree) LINKWORK_LAMBDA {
    Posture posture(tree, q + root_positions<M>);
    for_each_pose(tree, posture, Columns<T>::from(root_of(model, q).X_WG(tree)),
                  [&](int i, const Columns<T>& X)
                      LINKWORK_LAMBDA { X.store_to(X_WL[i].numbers.data()); });
  });
}

template <class M, class S>
void pose_kernel(const M& model, const S* q, Frame frame, Isometry<S>& X_WF) {
  with_tree<S, arms | hands>(model, [=, &model, &X_WF](auto tree) LINKWORK_LAMBDA {
    auto X_WL = link_poses(model, tree, q);
    X_WL[tree.tables.frames[frame.index()]].store_to(X_WF);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
