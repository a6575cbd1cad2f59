// Walks the numbers inside vectors, twists, moments and the like.
#pragma once

#include <linkwork/math/detail/number.hpp>

namespace linkwork::detail {

/// Calls f(x, y) for each number y of b, a nest of aggregates with two to four members each, and
/// what stands in its place in a.
template <class A, class B>
LINKWORK_INLINE constexpr void zip(A& a, B& b, const auto& f) {
  if constexpr (Number<std::remove_const_t<B>>) {
    f(a, b);
  } else if constexpr (requires { B{{}, {}, {}, {}}; }) {
    auto& [a0, a1, a2, a3] = a;
    auto& [b0, b1, b2, b3] = b;
    zip(a0, b0, f), zip(a1, b1, f), zip(a2, b2, f), zip(a3, b3, f);
  } else if constexpr (requires { B{{}, {}, {}}; }) {
    auto& [a0, a1, a2] = a;
    auto& [b0, b1, b2] = b;
    zip(a0, b0, f), zip(a1, b1, f), zip(a2, b2, f);
  } else {
    auto& [a0, a1] = a;
    auto& [b0, b1] = b;
    zip(a0, b0, f), zip(a1, b1, f);
  }
}

template <class Item, class X>
struct Refilled {
  using Type = X;
};

template <template <class...> class Nest, class... Members, class X>
  requires(!Number<Nest<Members...>>)
struct Refilled<Nest<Members...>, X> {
  using Type = Nest<typename Refilled<Members, X>::Type...>;
};

/// Such a nest with an X in the place of each number.
template <class Item, class X>
using Holding = typename Refilled<Item, X>::Type;

}  // namespace linkwork::detail
