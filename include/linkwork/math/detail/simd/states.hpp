// Between a matrix with one state in each column and packs with one state in each lane.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/simd/shuffle.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A pack for each row, from the `count` columns that begin at `first`. Lanes beyond them repeat
/// the last.
template <int MaxRows, class S, class Step>
LINKWORK_INLINE Array<Pack<S>, padded<S>(MaxRows)> load_states(
    const MatrixRef<const S, Step>& states, int rows, Eigen::Index first, int count) {
  Array<Pack<S>, padded<S>(MaxRows)> packs;
  if constexpr (std::same_as<Step, UnitStep>) {
    cover_with_packs<S>(rows, [&](int row, int size) LINKWORK_LAMBDA {
      Tile<S> tile;
      const S* from = &states(row, first);
      unroll<width<S>>([&](int i) LINKWORK_LAMBDA {
        tile[i] = load<S>(from, size);
        if (i + 1 < count) from += states.col_step;
      });
      transpose_tile<S>(tile);
      unroll<width<S>>([&](int k) LINKWORK_LAMBDA { packs[row + k] = tile[k]; });
    });
  } else {
    for (int k = 0; k < rows; ++k) {
      packs[k] = gather<S>(
          [&](int i) LINKWORK_LAMBDA { return states(k, first + std::min(i, count - 1)); });
    }
  }
  return packs;
}

/// The reverse. It writes only those columns.
template <class S, class Step>
LINKWORK_INLINE void store_states(const MatrixRef<S, Step>& states, int rows, Eigen::Index first,
                                  int count, const Pack<S>* packs) {
  cover_with_packs<S>(rows, [&](int row, int size) LINKWORK_LAMBDA {
    Tile<S> tile;
    unroll<width<S>>([&](int k) LINKWORK_LAMBDA { tile[k] = packs[row + std::min(k, size - 1)]; });
    transpose_tile<S>(tile);
    unroll<width<S>>([&](int i) LINKWORK_LAMBDA {
      if (i < count) store<S>(&states(row, first + i), states.row_step, tile[i], size);
    });
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
