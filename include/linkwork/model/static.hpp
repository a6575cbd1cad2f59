// A robot that the compiler knows.
#pragma once

#include <linkwork/model/model.hpp>

namespace linkwork {

namespace detail {

template <class Self, class M>
using QueriesLike = Queries<Self, typename M::Scalar, M::dof_at_compile_time, M::max_joints>;

}  // namespace detail

/// A constexpr model as a type. Algorithms unroll over its joints and drop every term that its
/// zeros and ones rule out. The model must be `inline constexpr` or `static constexpr`.
template <const auto& Source>
  requires AnyModel<std::remove_cvref_t<decltype(Source)>>
class Static : public detail::QueriesLike<Static<Source>, std::remove_cvref_t<decltype(Source)>> {
 private:
  friend detail::Access;

  LINKWORK_INLINE static constexpr const auto& tables() { return detail::Access::tables(Source); }
  LINKWORK_INLINE static constexpr const auto* masses() { return detail::Access::masses(Source); }
  LINKWORK_INLINE static constexpr const auto* mass_blocks() {
    return detail::Access::mass_blocks(Source);
  }
  static constexpr bool valid() { return true; }
};

}  // namespace linkwork
