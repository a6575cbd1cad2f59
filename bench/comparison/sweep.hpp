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
  explicit Sink(const Pass& pass) : mode_(pass.mode), record_(pass.record) {}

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

  /// Makes the compiler store all of a result that is not a matrix.
  static void keep_alive(const void* data) { asm volatile("" : : "r"(data) : "memory"); }

 private:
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
    begin_result(*record_);
    for (Eigen::Index col = 0; col < result.cols(); ++col) {
      for (Eigen::Index row = 0; row < result.rows(); ++row) append(*record_, result(row, col));
    }
  }

  [[gnu::noinline]] static void begin_result(Record& record) { record.emplace_back(); }
  [[gnu::noinline]] static void append(Record& record, double entry) {
    record.back().push_back(entry);
  }

  Mode mode_;
  Record* record_;
  Eigen::Index delay_ = 0;
};

/// A sweep that makes `call(index, sink)` for the index of each state.
template <class Call>
Sweep sweep_of(Call call) {
  return [call](const Pass& pass) mutable {
    Sink sink(pass);
    for (int index = pass.first, end = pass.end; index < end; ++index) {
      call(index + sink.delay(), sink);
    }
  };
}

/// A sweep that makes `call(state, sink)` for each state of `path`, which must outlive it.
template <int N = Eigen::Dynamic, class Call>
Sweep sweep_over(const Trajectory& path, Call call) {
  return sweep_of(
      [&path, call](Eigen::Index index, Sink& sink) mutable { call(State<N>(path, index), sink); });
}

}  // namespace bench
