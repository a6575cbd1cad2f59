// A robot that the compiler knows.
#pragma once

#include <linkwork/model/model.hpp>

namespace linkwork {

/// A constexpr model as a type. Algorithms unroll over its joints and drop every term that its
/// zeros and ones rule out. The model must be `inline constexpr` or `static constexpr`.
template <const auto& Source>
  requires AnyModel<std::remove_cvref_t<decltype(Source)>>
class Static
    : public ModelQueries<Static<Source>, typename std::remove_cvref_t<decltype(Source)>::Scalar,
                          Source.dof_at_compile_time, Source.max_joints> {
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
