// How a frame of a robot is named in a cycle.
#pragma once

#include <linkwork/math/detail/key.hpp>

namespace linkwork {

/// A handle to a frame of a robot. It serves every model in which the frame has the same number,
/// the same name and the same chain of parents, such as a copy, a cast or a second load of a file.
/// Any other model refuses it at set-up and gives NaN for it in a cycle.
class Frame {
 public:
  /// A handle that names no frame.
  constexpr Frame() noexcept = default;

  /// The frame of this number in whichever model it is used with. Frames are numbered from 0, the
  /// base, in the order they were added.
  constexpr explicit Frame(int index) noexcept : index_(index) {}

  /// The frame's number, or -1 if the handle names no frame.
  [[nodiscard]] constexpr int index() const noexcept { return index_; }

  /// Whether two handles have the same number.
  friend constexpr bool operator==(Frame a, Frame b) noexcept { return a.index_ == b.index_; }

  /// \cond
  // `path` is the key of the frames' names from the base to this one.
  constexpr Frame(int index, detail::Key path) noexcept : index_(index), path_(path) {}

  // Whether this is one of `count` frames whose rows each hold a `path`.
  constexpr bool is_among(const auto* rows, int count) const noexcept {
    return static_cast<unsigned>(index_) < static_cast<unsigned>(count) &&
           (path_ == rows[index_].path || path_ == 0);
  }
  /// \endcond

 private:
  int index_ = -1;
  detail::Key path_ = 0;
};

}  // namespace linkwork
