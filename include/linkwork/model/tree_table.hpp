// Any robot as a table of plain data, one row for each link, with URDF's meanings.
#pragma once

#include <linkwork/model/detail/table_builders.hpp>
#include <linkwork/model/tree_row.hpp>

namespace linkwork {

/// The robot of a table. Its coordinates are the joints that move and follow no other, in the
/// table's order. For a constexpr model give the numbers of coordinates and of moving joints.
template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
[[nodiscard]] constexpr Model<double, N, MaxJoints> from_tree(std::span<const TreeRow> rows,
                                                              const TreeOptions& options = {}) {
  return detail::tree_builder(rows, options).build<N, MaxJoints>();
}

}  // namespace linkwork
