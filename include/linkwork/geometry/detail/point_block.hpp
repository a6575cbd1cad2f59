// Points whose coordinates lie side by side, for SIMD loads.
#pragma once

#include <linkwork/math/detail/spatial/vec3.hpp>
#include <linkwork/math/detail/unroll.hpp>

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
