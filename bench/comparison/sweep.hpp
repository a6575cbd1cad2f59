// The timed loop, which is the same for linkwork and its peers.
#pragma once

#include <Eigen/Core>
#include <bit>
#include <vector>

#include "../support/state.hpp"
#include "contest.hpp"

namespace bench {

/// Takes a call's results where they lie, without copying them. The mode is a run-time value, so
/// the machine code that is checked is the code that is timed.
class Sink {
 public:
  Sink(Mode mode, std::vector<double>& record) : mode_(mode), record_(&record) {}

  /// Each result is an Eigen matrix or a block of one.
  template <class... Results>
  void operator()(const Results&... results) {
    (keep_alive(results.data()), ...);
    if (mode_ == Mode::latency) {
      const long long bits = (edge_bits(results) | ...);
      long long zero = 0;
      asm volatile("" : "+r"(zero));
      delay_ = bits & zero;
    } else if (recording()) [[unlikely]] {
      (append(results), ...);
    }
  }

  /// True outside the timing, when a result may be rearranged to match the other contenders'.
  [[nodiscard]] bool recording() const { return mode_ == Mode::record; }

  /// Zero, but in latency mode the processor does not know that until the results are ready.
  [[nodiscard]] Eigen::Index delay() const { return delay_; }

 private:
  static void keep_alive(const void* data) { asm volatile("" : : "r"(data) : "memory"); }

  /// Depends on the first row and the last column, so on all of a vector. One entry would not do,
  /// since it may be a constant, and reading a whole matrix would rival computing it.
  template <class Result>
  static long long edge_bits(const Result& result) {
    long long bits = 0;
    const auto include = [&bits](double entry) {
      bits |= std::bit_cast<long long>(entry);
      asm("" : "+r"(bits));  // A vectorised load would stall on the narrower stores before it.
    };
    const Eigen::Index last = result.cols() - 1;
    for (Eigen::Index col = 0; col < last; ++col) include(result(0, col));
    for (Eigen::Index row = 0; row < result.rows(); ++row) include(result(row, last));
    return bits;
  }

  template <class Result>
  void append(const Result& result) {
    for (Eigen::Index col = 0; col < result.cols(); ++col) {
      for (Eigen::Index row = 0; row < result.rows(); ++row) append(*record_, result(row, col));
    }
  }

  [[gnu::noinline]] static void append(std::vector<double>& record, double entry) {
    record.push_back(entry);
  }

  Mode mode_;
  std::vector<double>* record_;
  Eigen::Index delay_ = 0;
};

/// A sweep that makes `call(state, sink)` for each state of `path`, which must outlive it.
template <int N = Eigen::Dynamic, class Call>
Sweep sweep_over(const Trajectory& path, Call call) {
  return [&path, call](Mode mode, std::vector<double>& record) mutable {
    Sink sink(mode, record);
    for (int index = 0; index < state_count; ++index) {
      call(State<N>(path, index + sink.delay()), sink);
    }
  };
}

}  // namespace bench
