// Points whose coordinates lie side by side, for SIMD loads.
#pragma once

#include <linkwork/geometry/detail/bounds_tree.hpp>
#include <linkwork/math/detail/simd/select.hpp>
#include <linkwork/math/detail/simd/shuffle.hpp>

namespace linkwork::detail {

/// As many points as the widest SIMD pack has lanes.
struct alignas(64) PointBlock {
  static constexpr int size = 8;
  Array<double, size> x, y, z;

  LINKWORK_INLINE Vec3<double> operator[](int k) const { return {x[k], y[k], z[k]}; }

  LINKWORK_INLINE void set(int k, const Vec3<double>& p) {
    x[k] = p.x;
    y[k] = p.y;
    z[k] = p.z;
  }
};

}  // namespace linkwork::detail

namespace linkwork::detail::inline LINKWORK_ISA {

/// A pack of a block's points, from point k on.
LINKWORK_INLINE Vec3<Pack<double>> pack_of(const PointBlock& block, int k) {
  return {load<double>(&block.x[k]), load<double>(&block.y[k]), load<double>(&block.z[k])};
}

template <int Count>
LINKWORK_INLINE Bounds box_of_blocks(const PointBlock* blocks) {
  Vec3<Pack<double>> low = pack_of(blocks[0], 0), high = low;
  for (int k = width<double>; k < Count * PointBlock::size; k += width<double>) {
    Vec3<Pack<double>> p = pack_of(blocks[k / PointBlock::size], k % PointBlock::size);
    low = {lesser(low.x, p.x), lesser(low.y, p.y), lesser(low.z, p.z)};
    high = {greater(high.x, p.x), greater(high.y, p.y), greater(high.z, p.z)};
  }
  return {{least_lane(low.x), least_lane(low.y), least_lane(low.z)},
          {-least_lane(-high.x), -least_lane(-high.y), -least_lane(-high.z)}};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
