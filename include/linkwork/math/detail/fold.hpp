// From constant values to constant types.
#pragma once

#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail {

/// Turns constants into types. `Get{}()` is a constant expression; the result has the same value,
/// with an Exact in place of each 0, 1 and -1.
template <class Get>
LINKWORK_INLINE constexpr auto fold(Get /*get*/) {
  constexpr auto value = Get{}();
  if constexpr (requires { value.K; }) {
    return Moments{
        fold([] { return Get{}().m; }), fold([] { return Get{}().h; }),
        Sym3{fold([] { return Get{}().K.diagonal; }), fold([] { return Get{}().K.off; })}};
  } else if constexpr (requires { value.twist; }) {
    return LinkPose{fold([] { return Get{}().p; }), fold([] { return Get{}().swing; }),
                    fold([] { return Get{}().twist; }), fold([] { return Get{}().turn; })};
  } else if constexpr (requires { value.x; }) {
    return Vec3{fold([] { return Get{}().x; }), fold([] { return Get{}().y; }),
                fold([] { return Get{}().z; })};
  } else if constexpr (requires { value.c; }) {
    return Angle{fold([] { return Get{}().c; }), fold([] { return Get{}().s; })};
  } else if constexpr (value == 0 || value == 1 || value == -1) {
    return Exact<static_cast<int>(value)>{};
  } else {
    return value;
  }
}

}  // namespace linkwork::detail
