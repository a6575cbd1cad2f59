// Remembers a stop.
#pragma once

#include <algorithm>
#include <array>
#include <linkwork/collision/results.hpp>
#include <string_view>

namespace linkwork {

/// Why a StopLatch holds a stop.
enum class StopCause {
  none,           ///< The latch holds no stop.
  too_close,      ///< A distance was at or below its threshold.
  move_blocked,   ///< A move would have reached a threshold.
  move_unproven,  ///< A move could not be proven clear within the work limit.
  invalid_input,  ///< A number was not finite, or a size was wrong.
  external,       ///< The caller gave a reason of its own to trip().
  contact,        ///< A ContactObserver felt something touch the robot.
};

/// Holds the first stop that it is shown, with its cause and shapes, until it is reset.
class StopLatch {
 public:
  /// The most bytes of a reason that the latch keeps.
  static constexpr std::size_t max_reason_size = 255;

  /// Takes a stop from the check of a posture. Returns whether the latch now holds a stop.
  bool observe(const Clearance& clearance) noexcept {
    if (!clearance.valid()) return hold(StopCause::invalid_input, {}, "invalid input");
    for (const Proximity& group : clearance.groups()) {
      if (group.stop) return hold(StopCause::too_close, group.pair, "too close");
    }
    return stopped();
  }

  /// Takes a stop from the proof of a move. Returns whether the latch now holds a stop.
  bool observe(const Certificate& certificate) noexcept {
    const WatchedPair pair = certificate.pair;
    if (certificate.clear()) return stopped();
    if (pair.moving < 0) return hold(StopCause::invalid_input, pair, "invalid input");
    if (certificate.verdict == Verdict::blocked)
      return hold(StopCause::move_blocked, pair, "move blocked");
    return hold(StopCause::move_unproven, pair, "move not proven clear");
  }

  /// Takes a stop from a contact observer's update. Returns whether the latch now holds a stop.
  bool observe(const Touch& touch) noexcept {
    if (!touch.valid) return hold(StopCause::invalid_input, {}, "invalid input");
    return touch.contact ? hold(StopCause::contact, {}, "contact") : stopped();
  }

  /// Takes a stop of the caller's own and returns true. It copies the reason, up to
  /// max_reason_size bytes, without allocating.
  bool trip(std::string_view reason) noexcept { return hold(StopCause::external, {}, reason); }

  /// Forgets the stop.
  void reset() noexcept {
    cause_ = StopCause::none;
    pair_ = {};
    reason_size_ = 0;
  }

  /// Whether the latch holds a stop.
  [[nodiscard]] bool stopped() const noexcept { return cause_ != StopCause::none; }

  /// The cause of the stop that the latch holds.
  [[nodiscard]] StopCause cause() const noexcept { return cause_; }

  /// The two shapes that caused the stop, if any did. Where several groups stop at once, the first
  /// group's.
  [[nodiscard]] WatchedPair pair() const noexcept { return pair_; }

  /// The cause in words, or empty. The text lies in the latch, until a stop after the next reset.
  [[nodiscard]] std::string_view reason() const& noexcept { return {reason_.data(), reason_size_}; }

  /// Does not compile, because the text would outlive a temporary latch.
  void reason() const&& = delete;

 private:
  bool hold(StopCause cause, WatchedPair pair, std::string_view reason) noexcept {
    if (stopped()) return true;
    cause_ = cause;
    pair_ = pair;
    reason_size_ = std::min(reason.size(), max_reason_size);
    std::char_traits<char>::move(reason_.data(), reason.data(), reason_size_);  // They may overlap.
    reason_[reason_size_] = '\0';
    return true;
  }

  StopCause cause_ = StopCause::none;
  WatchedPair pair_;
  std::size_t reason_size_ = 0;
  std::array<char, max_reason_size + 1> reason_{};
};

}  // namespace linkwork
