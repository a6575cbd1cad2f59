// Remembers a stop.
#pragma once

#include <linkwork/collision/results.hpp>
#include <string_view>

namespace linkwork {

enum class StopCause {
  none,
  too_close,      ///< A distance was at or below its threshold.
  move_blocked,   ///< A move would have reached one.
  move_unproven,  ///< A move could not be proven clear within the work limit.
  invalid_input,  ///< A non-finite number or a wrong size.
  external,       ///< The caller's own reason.
};

/// Holds the first stop that it is shown, with its cause and shapes, until it is reset.
class StopLatch {
 public:
  /// Each of these returns whether the latch now holds a stop.
  bool observe(const Clearance& clearance) noexcept {
    if (!clearance.valid()) return hold(StopCause::invalid_input, {}, "invalid input");
    for (const Proximity& group : clearance.groups()) {
      if (group.stop) return hold(StopCause::too_close, group.pair, "too close");
    }
    return stopped();
  }

  bool observe(const Certificate& certificate) noexcept {
    const WatchedPair pair = certificate.pair;
    if (certificate.clear()) return stopped();
    if (pair.moving < 0) return hold(StopCause::invalid_input, pair, "invalid input");
    if (certificate.verdict == Verdict::blocked)
      return hold(StopCause::move_blocked, pair, "move blocked");
    return hold(StopCause::move_unproven, pair, "move not proven clear");
  }

  /// A stop of the caller's own. The text is not copied, so pass a literal.
  bool trip(std::string_view reason) noexcept { return hold(StopCause::external, {}, reason); }

  void reset() noexcept { *this = {}; }

  [[nodiscard]] bool stopped() const noexcept { return cause_ != StopCause::none; }
  [[nodiscard]] StopCause cause() const noexcept { return cause_; }

  /// The shapes involved, if any. Where several groups stop at once, the first group's.
  [[nodiscard]] WatchedPair pair() const noexcept { return pair_; }

  /// The cause in words.
  [[nodiscard]] std::string_view reason() const noexcept { return reason_; }

 private:
  bool hold(StopCause cause, WatchedPair pair, std::string_view reason) noexcept {
    if (!stopped()) {
      cause_ = cause;
      pair_ = pair;
      reason_ = reason;
    }
    return true;
  }

  StopCause cause_ = StopCause::none;
  WatchedPair pair_;
  std::string_view reason_;
};

}  // namespace linkwork
