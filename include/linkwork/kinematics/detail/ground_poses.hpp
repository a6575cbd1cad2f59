// The links' poses in the frame A of root.hpp, one link per SIMD lane. A's origin is on the robot,
// so sums about it lose no digits when the robot stands far from the world's origin.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/math/detail/simd/lanes.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// X_AL for each block of links. Lanes beyond the last joint have its pose.
template <class T, class Tree>
class GroundPoses {
 public:
  template <class Root, class S>
  LINKWORK_INLINE GroundPoses(const Root& root, const Tree& tree, const S* q)
      : tree_(tree),
        X_AL_{tree, Posture(tree, q + Root::positions), Columns<T>::from(root.X_AG())} {}

  LINKWORK_INLINE Pose<Pack<T>> operator[](Block<T> block) const {
    return Columns<T>::side_by_side([&](int i) LINKWORK_LAMBDA -> const Columns<T>& {
      return X_AL_[std::min(block.first() + i, tree_.joints() - 1)];
    });
  }

 private:
  const Tree& tree_;
  LinkPoses<T, Tree::max_joints> X_AL_;
};

/// X_AL for each row of limbs.
template <class T, class Tree>
  requires(Tree::lanes > 1)
class GroundPoses<T, Tree> {
 public:
  template <class Root>
  LINKWORK_INLINE GroundPoses(const Root& root, const Tree& tree, const double* q) {
    Posture posture(tree, q + Root::positions);
    auto step = [&](const auto& link, const Pose<T>& X_AP) LINKWORK_LAMBDA {
      return X_AL_[row_of(link.index)] = X_AP * link.pose(posture);
    };
    Pose<T> X_AG = root.X_AG();
    sweep_outward<Pose<T>>(tree, X_AG, step);
  }

  LINKWORK_INLINE const Pose<T>& operator[](Block<T> row) const { return X_AL_[row.index]; }

 private:
  Array<Pose<T>, Tree::max_rows> X_AL_;
};

/// X_AL for a revolute chain that fits in one pack, where all links can be placed at once.
template <std::floating_point T, class Tree>
  requires(Tree::known_revolute_chain && Tree::known_joints > 1 && Tree::known_joints <= width<T>)
class GroundPoses<T, Tree> {
 public:
  template <class Root>
  LINKWORK_INLINE GroundPoses(const Root& root, const Tree& tree, const T* u) {
    auto of = [](const auto& row) LINKWORK_LAMBDA { return load<T>(row.data()); };
    const auto& tables = tree.tables;
    JointValues q(tree, u + Root::positions, true);
    LinkPose X_PL{Vec3{of(tables.rest_x), of(tables.rest_y), Zero{}}, no_angle,
                  Angle{of(tables.twist_cos), of(tables.twist_sin)},
                  link_turns(tables, q, Block<T>{0})};
    X_AL_ = running_product<T>(
        {{X_PL.to_parent(unit_x), X_PL.to_parent(unit_y), X_PL.to_parent(unit_z)}, X_PL.p});
    if constexpr (Root::floats) {
      Pose<Pack<T>> X_AG = root.X_AG();
      X_AL_ = X_AG * X_AL_;
    }
  }

  LINKWORK_INLINE const Pose<Pack<T>>& operator[](Block<T> /*block*/) const { return X_AL_; }

 private:
  Pose<Pack<T>> X_AL_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
