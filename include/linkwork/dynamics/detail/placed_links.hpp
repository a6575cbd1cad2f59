// Every joint's motion and every link's inertia in the frame A of root.hpp. There
// the recursions are plain sums, and the rest is the same for each joint: one joint per SIMD lane.
#pragma once

#include <linkwork/kinematics/detail/ground_poses.hpp>
#include <linkwork/model/detail/walk/block_inertia.hpp>
#include <linkwork/model/detail/walk/tree_sums.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A block of links. Lanes beyond the last joint have its pose and no mass.
template <class T, class Tree>
class PlacedLinks {
 public:
  LINKWORK_INLINE PlacedLinks(const Tree& tree, const GroundPoses<T, Tree>& X_AL, Block<T> block)
      : tree_(tree), block_(block), X_AL_(X_AL[block]) {}

  /// S, each joint's motion at unit rate.
  LINKWORK_INLINE TwistOf<Pack<T>> motion() const {
    const auto& z = X_AL_.R.z;
    Twist turning{cross(X_AL_.p, z), z};
    if (!tree_.has_slides()) [[likely]]
      return turning;
    const Pack<T> slides = sliding();
    return (One{} - slides) * turning + slides * Twist{z, zero3};
  }

  /// I, each link's regrouped inertia.
  LINKWORK_INLINE Moments<Pack<T>> inertia() const {
    Moments<Pack<T>> body = block_inertia(tree_, block_);
    if (!tree_.has_slides()) [[likely]]
      return X_AL_ * revolute_inertia(body);
    return X_AL_ * body;
  }

 private:
  /// 1 for a prismatic joint, and otherwise 0.
  LINKWORK_INLINE Pack<T> sliding() const {
    if constexpr (Tree::lanes > 1) {
      return lane_flags<double, T>(tree_.index(block_.index).row->sliding);
    } else {
      return gather<T>([&](int i) LINKWORK_LAMBDA {
        return tree_.tables.links[std::min(block_.first() + i, tree_.joints() - 1)].slides ? 1.0
                                                                                           : 0.0;
      });
    }
  }

  const Tree& tree_;
  Block<T> block_;
  Pose<Pack<T>> X_AL_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
