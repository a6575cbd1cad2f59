// Carries a wrench from each link j to the ground. What each joint i on the way feels of it is
// entry (i, j) of a symmetric matrix.
#pragma once

#include <linkwork/math/detail/simd/side_by_side.hpp>
#include <linkwork/model/detail/walk/joint_entries.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The wrenches of a block of links travel together, in SIMD lanes.
template <class S, class Tree, class Step>
class Carrier {
 public:
  using T = typename Tree::template Number<S>;

  LINKWORK_INLINE Carrier(const Tree& tree, const Posture<S, Tree>& posture,
                          const JointEntries<Tree, S, Step>& M)
      : tree_(tree), posture_(posture), M_(M), wrenches_(tree.joints()) {}

  /// Call for each link, with a wrench in its frame.
  LINKWORK_INLINE void send(const auto& link, const auto& wrench) {
    wrenches_.set(row_of(link.index), link.pose(posture_) * wrench);
  }

  /// Call once all are sent.
  LINKWORK_INLINE void finish() {
    wrenches_.spill();
    blocks_outward<T>(tree_, [&](Block<T> b) LINKWORK_LAMBDA {
      WrenchOf<Pack<T>> carried = wrenches_[b];
      M_.set_ancestors(b, 0, [&](auto index, unsigned lanes) LINKWORK_LAMBDA {
        auto pass = [&](const auto& link) LINKWORK_LAMBDA {
          assign_lanes<Real<S>>(lanes, carried, link.pose(posture_) * carried);
        };
        const Pack<T> efforts = tree_.any_link(index).effort(carried);
        if (tree_.is_plain(index)) [[likely]] {
          pass(tree_.plain_link(index));
        } else if (!tree_.is_root(index)) {
          pass(tree_.any_link(index));
        }
        return std::array{efforts};
      });
    });
  }

 private:
  const Tree& tree_;
  const Posture<S, Tree>& posture_;
  const JointEntries<Tree, S, Step>& M_;
  SideBySide<WrenchOf<T>, T, Tree::max_rows> wrenches_;
};

/// In an unrolled tree each wrench travels at once and alone, and keeps its exact zeros. Those of a
/// hand are summed by coordinate at the end of the arm, and go on from there in SIMD lanes.
template <class S, class Links, class Step>
class Carrier<S, UnrolledTree<Links>, Step> {
 public:
  using Tree = UnrolledTree<Links>;

  LINKWORK_INLINE Carrier(const Tree& tree, const Posture<S, Tree>& posture,
                          const JointEntries<Tree, S, Step>& M)
      : tree_(tree), posture_(posture), M_(M) {}

  template <int Joint, class... A>
  LINKWORK_INLINE void send(const Link<Int<Joint>, A...>& link, const auto& wrench) {
    pass_from<Links::known_parent(Joint)>(
        link.pose(posture_) * wrench,
        [&](auto i, const auto& M_ij) LINKWORK_LAMBDA { M_.set(i, link.index, M_ij, M_ij); });
  }

  template <class... A>
  LINKWORK_INLINE void send(const Link<int, A...>& link, const auto& wrench) {
    WrenchOf<double> carried = link.pose(posture_) * wrench;
    for (int i = tree_.parent(link.index); i >= arm_joints; i = tree_.parent(i)) {
      M_.set(i, link.index, tree_.any_link(i).effort(carried), tree_.any_link(i).effort(carried));
      carried = tree_.is_plain(i) ? WrenchOf<double>(tree_.plain_link(i).pose(posture_) * carried)
                                  : tree_.any_link(i).pose(posture_) * carried;
    }
    for (const auto& [joint, k, ratio] : tree_.terms(link.index)) {
      hand_.set(k - arm_joints, hand_[k - arm_joints] + ratio * carried);
    }
  }

  LINKWORK_INLINE void finish() {
    if constexpr (Links::has_hand) {
      hand_.spill();
      for (Block<double> b{0}; arm_joints + b.first() < tree_.dof(); ++b.index) {
        pass_from<arm_joints - 1>(hand_[b], [&](int i, const Pack<double>& M_ik) LINKWORK_LAMBDA {
          M_.set_coordinates(i, arm_joints + b.first(), M_ik);
        });
      }
    }
  }

 private:
  template <int Joint>
  LINKWORK_INLINE void pass_from(const auto& carried, const auto& report) {
    if constexpr (Joint != ground) {
      auto link = tree_.template link_at<Joint>();
      report(link.index, link.effort(carried));
      pass_from<Links::known_parent(Joint)>(link.pose(posture_) * carried, report);
    }
  }

  const Tree& tree_;
  const Posture<S, Tree>& posture_;
  const JointEntries<Tree, S, Step>& M_;
  std::conditional_t<Links::has_hand, SideBySide<WrenchOf<double>, double, hand_end - arm_joints>,
                     Nothing>
      hand_{};
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
