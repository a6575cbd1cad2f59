// Serial arms from Denavit-Hartenberg tables.
#pragma once

#include <array>
#include <linkwork/model/detail/table_builders.hpp>

namespace linkwork {

/// The arm of a DH table. Its coordinates are joint1, joint2, ... and its frames base, link1, ...,
/// tool. A bad number throws Error, which in constexpr is a compile error.
template <std::size_t N>
[[nodiscard]] constexpr Model<double, static_cast<int>(N)> from_dh(Dh convention,
                                                                   const std::array<DhRow, N>& rows,
                                                                   const DhOptions& options = {}) {
  return detail::dh_builder(convention, rows, options).template build<static_cast<int>(N)>();
}

/// The arm of a DH table whose length is known only at run time. Its coordinates are joint1,
/// joint2, ... and its frames base, link1, ..., tool. A bad number throws Error.
template <int MaxJoints = detail::default_capacity(Dynamic)>
[[nodiscard]] Model<double, Dynamic, MaxJoints> from_dh(Dh convention, std::span<const DhRow> rows,
                                                        const DhOptions& options = {}) {
  return detail::dh_builder(convention, rows, options).build<Dynamic, MaxJoints>();
}

}  // namespace linkwork
