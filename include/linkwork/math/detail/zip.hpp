// Walks the numbers inside vectors, twists, moments and the like.
#pragma once

#include <linkwork/math/detail/number.hpp>

namespace linkwork::detail {

/// Calls f(x, y) for each number y of b, a nest of aggregates with two or three members each, and
/// what stands in its place in a.
template <class A, class B>
LINKWORK_INLINE constexpr void zip(A& a, B& b, const auto& f) {
  if constexpr (Number<std::remove_const_t<B>>) {
    f(a, b);
  } else if constexpr (requires { B{{}, {}, {}}; }) {
    auto& [a0, a1, a2] = a;
    auto& [b0, b1, b2] = b;
    zip(a0, b0, f);
    zip(a1, b1, f);
    zip(a2, b2, f);
  } else {
    auto& [a0, a1] = a;
    auto& [b0, b1] = b;
    zip(a0, b0, f);
    zip(a1, b1, f);
  }
}

}  // namespace linkwork::detail
