// Serial arms from Denavit-Hartenberg tables.
#pragma once

#include <array>
#include <linkwork/model/builder.hpp>

namespace linkwork {

/// Where the arm of a DH table stands, and where its tool is.
struct DhOptions {
  Xyz gravity = {0, 0, -9.81};  ///< Gravity in world axes [m/s^2].
  Placement base = {};          ///< DH frame 0 in the world.
  Placement tool = {};          ///< The frame "tool" in the last DH frame.
};

namespace detail {

/// A word followed by a positive number, such as "joint12".
class Numbered {
 public:
  constexpr Numbered(std::string_view word, int number) {
    for (; number > 0; number /= 10) letters_[--first_] = static_cast<char>('0' + number % 10);
    first_ -= word.size();
    std::copy(word.begin(), word.end(), letters_.data() + first_);
  }

  constexpr operator std::string_view() const {
    return {letters_.data() + first_, letters_.size() - first_};
  }

 private:
  std::array<char, 16> letters_{};
  std::size_t first_ = 16;
};

constexpr Builder dh_builder(Dh convention, std::span<const DhRow> rows, const DhOptions& options) {
  if (rows.empty()) fail("a DH table needs at least one row");
  Builder builder({.gravity = options.gravity, .base = options.base});
  for (RobotScale& scale = Access::description(builder).scale; const DhRow& row : rows) {
    scale.include(row.body);
    scale.include(Vec3<double>{row.a, 0, row.d});
  }
  Frame link = Builder::base();
  int number = 0;
  for (const DhRow& row : rows) {
    ++number;
    link =
        builder.add_dh(link, convention, row, Numbered("joint", number), Numbered("link", number));
  }
  builder.add_frame(link, "tool", options.tool);
  return builder;
}

}  // namespace detail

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
