// What the per-cycle calls do with input that is wrong.

#include "support/aborts.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

/// Puts NaN and infinities in one number of x. Whatever depends on that number must then be NaN.
/// Returns how many results did depend on it.
int check_spreads(const Subject& subject, State& x, double& number) {
  const double original = number;
  int dependent = 0;
  for (const Call& call : every_call()) {
    for (int index = 0; index < (call.takes_frame ? subject.frame_count() : 1); ++index) {
      const auto with = [&](double value) {
        number = value;
        return call.run(subject, x, lw::Frame(index));
      };
      const MatrixXd first = with(0.3);
      const MatrixXd second = with(1.1);
      for (const double bad : {support::nan, infinity, -infinity}) {
        const MatrixXd result = with(bad);
        int missed = 0;
        for (Eigen::Index i = 0; i < result.size(); ++i) {
          if (std::abs(first(i) - second(i)) < 1e-9) continue;
          ++dependent;
          missed += std::isnan(result(i)) ? 0 : 1;
        }
        CAPTURE(call.name, index, bad);
        CHECK(missed == 0);
      }
    }
  }
  number = original;
  return dependent;
}

}  // namespace

TEST_CASE("Results that depend on a NaN or an infinity are NaN", "[errors]") {
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const AnySubject subject =
        subject_of(model_of(random.robot({.joints = 1 + seed % 5, .prismatic = 0.4})));
    State x = random.state(*subject);
    int dependent = 0;
    for (VectorXd* input : {&x.q, &x.v, &x.a, &x.loads[1].wrench}) {
      for (double& number : *input) dependent += check_spreads(*subject, x, number);
    }
    CHECK(dependent > 0);
  }
}

TEST_CASE("A frame that the model does not have gives NaN", "[errors]") {
  Random random(9);
  const AnySubject subject = subject_of(model_of(random.robot({})));
  State x = random.state(*subject);
  for (const lw::Frame frame : {lw::Frame(), lw::Frame(-7), lw::Frame(subject->frame_count())}) {
    x.loads.back().frame = frame;
    for (const Call& call : every_call()) {
      CAPTURE(call.name, frame.index());
      if (call.takes_frame || call.takes_loads) CHECK(all_nan(call.run(*subject, x, frame)));
    }
  }
}

TEST_CASE("A wrong size is an assertion, or NaN where assertions are off", "[errors]") {
  Random random(10);
  // A chain, so that every joint carries a load on the last frame.
  const AnySubject subject =
      subject_of(model_of(random.robot({.joints = 7, .branch = 0, .coupled = 0})));
  const State good = random.state(*subject);

  for (const Call& call : every_call()) {
    for (const int size : {0, 5, 8, 1000}) {
      CAPTURE(call.name, size);
      const auto check_refused = [&](const State& x) {
        const auto run = [&] { return call.run(*subject, x, lw::Frame(1)); };
#ifdef NDEBUG
        CHECK(all_nan(run()));
#else
        CHECK(aborts_with("wrong size", run));
#endif
      };
      const VectorXd bad = random.vector(size, 1);
      const lw::Frame last(subject->frame_count() - 1);
      check_refused({bad, good.v, good.a, {}});
      if (call.takes_v) check_refused({good.q, bad, good.a, {}});
      if (call.takes_a) check_refused({good.q, good.v, bad, {}});
      if (call.takes_loads) check_refused({good.q, good.v, good.a, {{last, bad}}});
    }
  }
}
