// From recordings to smooth states with accelerations, by a filter that suits their motion.
#pragma once

#include <linkwork/identification/detail/log_checks.hpp>
#include <linkwork/identification/detail/low_pass.hpp>

namespace linkwork::detail {

/// A part of a recording that has no gap, on an even grid of times.
template <class T = double>
struct Stretch {
  const Recording* run;
  Eigen::Index first, end;  // of the recording's samples
  Eigen::Index count;       // of the grid's
  double step;

  /// A row of one of the recording's matrices. Angles that wrap around are unwrapped.
  Eigen::VectorX<T> even(const Eigen::MatrixX<T>& numbers, int row, bool is_angle = false) const {
    constexpr double turn = 2 * std::numbers::pi;
    Eigen::VectorX<T> given = numbers.row(row).segment(first, end - first);
    for (Eigen::Index i = 1; is_angle && i < given.size(); ++i) {
      const double jump = given[i] - given[i - 1], turns = std::round(jump / turn);
      if (std::abs(jump - turns * turn) < 1) given[i] -= turns * turn;
    }
    const auto time = [&](Eigen::Index i) { return run->time[first + i] - run->time[first]; };
    Eigen::VectorX<T> result(count);
    for (Eigen::Index i = 0, after = 1; i < count; ++i) {
      const double t = static_cast<double>(i) * step;
      while (after + 1 < given.size() && time(after) <= t) ++after;
      const double span = time(after) - time(after - 1);
      result[i] =
          std::lerp(given[after - 1], given[after], span > 0 ? (t - time(after - 1)) / span : 1);
    }
    return result;
  }
};

/// Of one stretch.
struct SmoothRun : SmoothedRecording {
  int per_period;  // samples in a period of the filter
};

template <class T = double>
class SmoothLogs {
 public:
  /// It checks the recordings first.
  SmoothLogs(const Model<>& model, Recordings recordings) : model_(model) {
    check_logs(model, recordings);
    for (const Recording& run : recordings) {
      for (const Stretch<T>& stretch : stretches_of(run)) {
        moves_ = moves_ || travel_in(stretch) > 1;
        add(stretch, 8 * band_of(stretch), LogCheck<>(model, run, &run - recordings.data()));
      }
    }
  }

  /// Logs that hold enough for a fit.
  static SmoothLogs<T> for_fit(const Model<>& model, Recordings recordings) {
    SmoothLogs<T> logs(model, recordings);
    const LogCheck<> first(model, recordings[0], 0);
    const char* const others = recordings.size() > 1 ? ", and so it is with the others" : "";
    if (logs.periods_ < 30)
      first.refuse("there is too little motion: it is too short, or has too many gaps", others);
    if (!logs.moves_)
      first.refuse("there is too little motion: no joint moves by 0.1 rad or 2 cm in it", others);
    return logs;
  }

  /// All stretches, one after the other.
  SmoothedRecording joined() const {
    Eigen::Index count = 0;
    for (const SmoothRun& run : runs_) count += run.time.size();
    const Eigen::MatrixX<T> room = Eigen::MatrixX<T>::Zero(model_.dof(), count);
    SmoothedRecording all{Eigen::VectorX<T>(count), room, room, room, room};
    for (Eigen::Index first = 0; const SmoothRun& run : runs_) {
      all.time.segment(first, run.time.size()) = run.time;
      for (const auto field : fields) (all.*field).middleCols(first, run.time.size()) = run.*field;
      first += run.time.size();
    }
    return all;
  }

  const std::vector<SmoothRun>& runs() const { return runs_; }

  /// The highest of the filters' cutoffs [Hz].
  double cutoff() const { return cutoff_; }

  /// Each coordinate's mean of something, such as the squares of its velocity, over all states.
  Eigen::VectorX<T> mean(const auto& row_sums) const {
    Eigen::VectorX<T> sum = Eigen::VectorX<T>::Zero(model_.dof());
    double count = 0;
    for (const SmoothRun& run : runs_) {
      sum += row_sums(run);
      count += static_cast<double>(run.q.cols());
    }
    return sum / count;
  }

  Eigen::VectorX<T> rms(Eigen::MatrixX<T> SmoothedRecording::*field) const {
    return mean([&](const SmoothRun& run) {
             return Eigen::VectorX<T>((run.*field).rowwise().squaredNorm());
           })
        .cwiseSqrt();
  }

  /// A coordinate's move that is worth speaking of [rad] or [m].
  double small_move(int k) const { return slides(model_, k) ? 0.02 : 0.1; }

 private:
  static std::vector<Stretch<T>> stretches_of(const Recording& run) {
    const double longest = std::max(0.1, 5 * usual_step(run.time));
    std::vector<Stretch<T>> stretches;
    for (Eigen::Index first = 0, end = 1; first < run.time.size(); first = end++) {
      while (end < run.time.size() && run.time[end] - run.time[end - 1] <= longest) ++end;
      const double span = run.time[end - 1] - run.time[first];
      if (end - first >= fewest_samples && span > 0)
        stretches.push_back(
            {&run, first, end, end - first, span / static_cast<double>(end - first - 1)});
    }
    return stretches;
  }

  Eigen::VectorX<T> positions(const Stretch<T>& stretch, int k) const {
    return stretch.even(stretch.run->q, k, !slides(model_, k));
  }

  /// The widest range of any coordinate, in small moves.
  double travel_in(const Stretch<T>& stretch) const {
    double most = 0;
    for (int k = 0; k < model_.dof(); ++k) {
      const auto q = stretch.run->q.row(k).segment(stretch.first, stretch.end - stretch.first);
      most = std::max(most, (q.maxCoeff() - q.minCoeff()) / small_move(k));
    }
    return most;
  }

  /// The lowest frequency above which an octave adds little to the velocities [Hz]. Noise adds ever
  /// more, so where it hides that, this is the frequency at which an octave adds least.
  double band_of(const Stretch<T>& stretch) const {
    const double lowest = std::max(0.25, 8 / (static_cast<double>(stretch.count) * stretch.step));
    const auto frequency = [&](int i) { return lowest * std::exp2(i / 2.0); };
    int count = 0;
    while (frequency(count + 2) * stretch.step < 0.4 && frequency(count) < 50) ++count;
    Eigen::VectorX<T> added = Eigen::VectorX<T>::Zero(count), whole = added;
    for (int k = 0; k < model_.dof() && count > 0; ++k) {
      const Eigen::VectorX<T> q = positions(stretch, k) / small_move(k);
      std::array<Eigen::VectorX<T>, 2> earlier;
      for (int i = 0; i < count + 2; ++i) {
        Eigen::VectorX<T> v = slope_of(low_pass(q, frequency(i) * stretch.step), stretch.step);
        Eigen::VectorX<T>& octave_below = earlier[i % 2 != 0];
        if (i >= 2) {
          added[i - 2] += (v - octave_below).squaredNorm();
          whole[i - 2] += v.squaredNorm();
        }
        octave_below.swap(v);
      }
    }
    int best = 0;
    for (int i = 0; i < count; ++i) {
      if (added[i] <= 0.05 * 0.05 * whole[i]) return frequency(i);
      if (added[i] / whole[i] < added[best] / whole[best]) best = i;
    }
    return frequency(best);
  }

  /// About ten states are kept of each period of the filter, and none of the first and the last.
  void add(const Stretch<T>& stretch, double cutoff, const LogCheck<>& check) {
    const Recording& log = *stretch.run;
    const double cycles = std::min(cutoff * stretch.step, 0.25);
    const auto every = static_cast<Eigen::Index>(std::max(0.1 / cycles, 1.0));
    const auto margin = static_cast<Eigen::Index>(1.5 / cycles);
    const Eigen::Index count = (stretch.count - 2 * margin) / every;
    if (count < 2) return;
    const auto kept = [&](const Eigen::VectorX<T>& x) {
      return Eigen::RowVectorX<T>::Map(x.data() + margin, count, Eigen::InnerStride<>(every));
    };

    const Eigen::MatrixX<T> room = Eigen::MatrixX<T>::Zero(model_.dof(), count);
    const Eigen::VectorX<T> time = Eigen::VectorX<T>::LinSpaced(
        stretch.count, log.time[stretch.first], log.time[stretch.end - 1]);
    SmoothRun run{{kept(time), room, room, room, room},
                  static_cast<int>(1 / (cycles * static_cast<double>(every)))};
    for (int k = 0; k < model_.dof(); ++k) {
      const Eigen::VectorX<T> q = low_pass(positions(stretch, k), cycles);
      Eigen::VectorX<T> v = slope_of(q, stretch.step);
      if (log.v.size() > 0) {
        const Eigen::VectorX<T> given = low_pass(stretch.even(log.v, k), cycles);
        const double ratio = given.dot(v) / v.squaredNorm();
        if (q.maxCoeff() - q.minCoeff() > small_move(k) && std::abs(ratio - 1) > 0.25) {
          check.refuse("v of '", model_.coordinate_name(k), "' is ", static_cast<float>(ratio),
                       " times the rate of its q; check the units of time, q and v");
        }
        v = given;
      }
      run.q.row(k) = kept(q);
      run.v.row(k) = kept(v);
      run.a.row(k) = kept(slope_of(v, stretch.step));
      run.tau.row(k) = kept(low_pass(stretch.even(log.tau, k), cycles));
    }
    shorten_rests(run);
    periods_ += run.time.size() / run.per_period;
    cutoff_ = std::max(cutoff_, cycles / stretch.step);
    runs_.push_back(std::move(run));
  }

  /// A rest says all that it has to say in two periods of the filter.
  void shorten_rests(SmoothRun& run) const {
    Eigen::VectorX<T> pace = Eigen::VectorX<T>::Zero(run.time.size());
    for (int k = 0; k < model_.dof(); ++k)
      pace = pace.cwiseMax(run.v.row(k).transpose().cwiseAbs() / small_move(k));
    const double slow = std::clamp(0.01 * pace.maxCoeff(), 0.02, 0.2);
    Eigen::Index kept = 0;
    for (Eigen::Index i = 0, resting = 0; i < pace.size(); ++i) {
      resting = pace[i] < slow ? resting + 1 : 0;
      if (resting > 2 * run.per_period) continue;
      run.time[kept] = run.time[i];
      for (const auto field : fields) (run.*field).col(kept) = (run.*field).col(i);
      ++kept;
    }
    run.time.conservativeResize(kept);
    for (const auto field : fields) (run.*field).conservativeResize(Eigen::NoChange, kept);
  }

  static constexpr std::array fields{&SmoothRun::q, &SmoothRun::v, &SmoothRun::a, &SmoothRun::tau};

  const Model<>& model_;
  std::vector<SmoothRun> runs_;
  bool moves_ = false;
  Eigen::Index periods_ = 0;
  double cutoff_ = 0;
};

}  // namespace linkwork::detail
