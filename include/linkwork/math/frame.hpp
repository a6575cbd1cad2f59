// How a frame of a robot is named in a cycle.
#pragma once

namespace linkwork {

/// A handle to a frame. It serves the model or builder that gave it, and that model's Static,
/// casts and payloads. A default handle names no frame and gives NaN.
class Frame {
 public:
  constexpr Frame() noexcept = default;

  /// Frames are numbered from 0, the base, in the order they were added.
  constexpr explicit Frame(int index) noexcept : index_(index) {}
  [[nodiscard]] constexpr int index() const noexcept { return index_; }

  friend constexpr bool operator==(Frame, Frame) noexcept = default;

 private:
  int index_ = -1;
};

}  // namespace linkwork
