// Every joint's motion and every link's inertia in one frame A that is fixed to the ground. There
// the recursions are plain sums, and the rest is the same for each joint: one joint per SIMD lane.
#pragma once

#include <linkwork/kinematics/link_poses.hpp>
#include <linkwork/math/lanes.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The links' poses in the ground's frame. Its origin is on the first axis, so sums about it lose
/// no digits when the robot stands far from the world's origin.
template <class S, class Tree>
LINKWORK_INLINE auto poses_in_ground(const Tree& tree, const Posture<S, Tree>& posture) {
  using T = Real<S>;
  return LinkPoses<T, Tree::max_joints>(tree, posture, Columns<T>::from(Pose<double>::identity()));
}

/// A block of links. Lanes beyond the last joint have its pose and no mass.
template <class T, class Tree>
class PlacedLinks {
 public:
  LINKWORK_INLINE PlacedLinks(const Tree& tree, const LinkPoses<T, Tree::max_joints>& X_AL,
                              Block<T> block)
      : tree_(tree),
        first_(block.first()),
        X_AL_(Columns<T>::side_by_side(
            [&](int i) LINKWORK_LAMBDA -> const Columns<T>& { return X_AL[joint(i)]; })) {}

  /// S, each joint's motion at unit rate.
  LINKWORK_INLINE TwistOf<Pack<T>> motion() const {
    const auto& z = X_AL_.R.z;
    Twist turning{cross(X_AL_.p, z), z};
    if (!tree_.has_slides()) [[likely]]
      return turning;
    const Pack<T> slides = gather<T>(
        [&](int i) LINKWORK_LAMBDA { return tree_.tables.links[joint(i)].slides ? 1.0 : 0.0; });
    return (One{} - slides) * turning + slides * Twist{z, zero3};
  }

  /// I, each link's regrouped inertia.
  LINKWORK_INLINE Moments<Pack<T>> inertia() const {
    constexpr unsigned size = MassBlock<typename Tree::P>::size;
    const unsigned first = static_cast<unsigned>(first_);
    Moments<Pack<T>> body;
    zip(tree_.mass_blocks[first / size].moments, body,
        [&](const auto& from, Pack<T>& to)
            LINKWORK_LAMBDA { to = load<T>(from.data() + first % size); });
    if (!tree_.has_slides()) [[likely]]
      return X_AL_ * revolute_inertia(body);
    return X_AL_ * body;
  }

 private:
  LINKWORK_INLINE int joint(int i) const { return std::min(first_ + i, tree_.joints() - 1); }

  const Tree& tree_;
  int first_;
  Pose<Pack<T>> X_AL_;
};

/// One triangle of a matrix whose entry (i, j) is dot(rows[i], columns[j]).
template <class Rows, class Cols>
struct Products {
  Rows& rows;
  Cols& columns;
};
template <class Rows, class Cols>
Products(Rows&, Cols&) -> Products<Rows, Cols>;

/// For a chain with no couplings, a block of rows at a time.
template <class S, class Step>
LINKWORK_INLINE void fill_chain(const auto& tree, const auto& upper, const auto& lower,
                                const MatrixRef<S, Step>& out) {
  using T = Real<S>;
  const int n = tree.joints();

  // In packed storage a column may spill into the top of the next, which is written later.
  const int spilling = out.row_step == 1 && out.col_step == n && n >= width<T> ? n - 1 : 0;

  blocks_inward<T>(tree, [&](Block<T> rows) LINKWORK_LAMBDA {
    upper.columns.spill();
    lower.columns.spill();
    auto write = [&](Block<T> columns, const auto& entries) LINKWORK_LAMBDA {
      unroll<width<T>>([&](auto k) LINKWORK_LAMBDA {
        const int j = columns.first() + k;
        if (j >= n) return;
        store<T>(&out(rows.first(), j), out.row_step, entries(k),
                 j < spilling ? width<T> : n - rows.first());
      });
    };
    const auto& upper_rows = upper.rows[rows];
    const auto& lower_rows = lower.rows[rows];
    auto above = [&](Block<T> b, int k)
                     LINKWORK_LAMBDA { return dot(upper_rows, upper.columns.spread(b, k)); };
    auto below = [&](Block<T> b, int k)
                     LINKWORK_LAMBDA { return dot(lower_rows, lower.columns.spread(b, k)); };

    for (Block<T> b{0}; b.index < rows.index; ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return below(b, k); });
    }
    write(rows, [&](auto k)
                    LINKWORK_LAMBDA { return splice<T, k() + 1>(above(rows, k), below(rows, k)); });
    for (Block<T> b{rows.index + 1}; b.index < block_count<T>(tree); ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return above(b, k); });
    }
  });
}

/// Writes the matrix that has `upper` where joint i is joint j or its ancestor, `lower` where it is
/// a descendant, and zero elsewhere, in the coordinates.
template <class S, class Step>
LINKWORK_INLINE void fill_matrix(const auto& tree, const auto& upper, const auto& lower,
                                 const MatrixRef<S, Step>& out) {
  if (!tree.branched() && !tree.coupled()) [[likely]] {
    return fill_chain(tree, upper, lower, out);
  }
  JointEntries entries(tree, out);
  for (int j = 0; j < tree.joints(); ++j) {
    entries.set(j, j, dot(upper.rows[j], upper.columns[j]));
    for (int i = tree.parent(j); i != ground; i = tree.parent(i)) {
      entries.set(i, j, dot(upper.rows[i], upper.columns[j]));
      entries.set(j, i, dot(lower.rows[j], lower.columns[i]));
    }
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
