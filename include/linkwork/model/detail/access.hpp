// What the library knows of its models, and users need not.
#pragma once

#include <linkwork/math/detail/eigen.hpp>

namespace linkwork::detail {

/// The library's key to the private side of Model, Static and Laden.
struct Access {
  LINKWORK_INLINE static constexpr const auto& tables(const auto& model) { return model.tables(); }

  /// The links' inertias, with the ground's at index -1.
  LINKWORK_INLINE static constexpr const auto* masses(const auto& model) { return model.masses(); }

  LINKWORK_INLINE static constexpr const auto* mass_blocks(const auto& model) {
    return model.mass_blocks();
  }

  /// False only with an invalid payload.
  LINKWORK_INLINE static constexpr bool valid(const auto& model) { return model.valid(); }

  static constexpr auto& description(auto& builder) { return builder.robot_; }

  static auto storage(auto& owner) { return owner.storage(); }

  template <class M>
  static constexpr M make(const auto&... arguments) {
    return M(arguments...);
  }
};

/// Whether M is a Floating, which alone has more positions than velocities.
template <class M>
inline constexpr bool is_floating = requires { &M::position_index; };

/// How many numbers of v, and of q, come before the coordinates.
template <class M>
inline constexpr int root_dof = is_floating<M> ? 6 : 0;
template <class M>
inline constexpr int root_positions = is_floating<M> ? 7 : 0;

template <class M>
inline constexpr int max_positions = M::max_dof + (is_floating<M> ? 1 : 0);

/// Its name tells in a compiler's message why a call does not take a Floating.
template <class M>
concept ThisCallNeedsAFixedBase = !is_floating<M>;

constexpr int default_capacity(int dof) { return dof == Dynamic ? 64 : dof; }

}  // namespace linkwork::detail
