// The links' inertias, one link per SIMD lane.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>
#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The regrouped inertias of a block's links, each in its own frame. Lanes beyond the last joint
/// have no mass.
template <class T, class Tree>
LINKWORK_INLINE Moments<Pack<T>> block_inertia(const Tree& tree, Block<T> block) {
  if constexpr (Tree::lanes > 1) {
    return tree.any_link(tree.index(block.index)).inertia;
  } else {
    constexpr unsigned size = MassBlock<typename Tree::P>::size;
    const auto first = static_cast<unsigned>(block.first());
    Moments<Pack<T>> body;
    zip(tree.mass_blocks[first / size].moments, body,
        [&](const auto& row, Pack<T>& x)
            LINKWORK_LAMBDA { x = load<T>(row.data() + first % size); });
    return body;
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
