// The SIMD sine and cosine against the standard library's in long double.

#include <linkwork/math/detail/simd/sincos.hpp>
#include <numbers>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

namespace detail = linkwork::detail;

/// Calls visit(x, cosine, sine) for each angle, computing a pack at a time.
template <class T>
void for_each_result(const std::vector<T>& angles, const auto& visit) {
  constexpr std::size_t width = detail::width<T>;
  for (std::size_t first = 0; first < angles.size(); first += width) {
    const auto angle = [&](int i) {
      return angles[(first + static_cast<std::size_t>(i)) % angles.size()];
    };
    const auto [c, s] = detail::sincos(detail::gather<T>(angle));
    for (int i = 0; i < detail::width<T>; ++i) {
      visit(angle(i), detail::lane<T>(c, i), detail::lane<T>(s, i));
    }
  }
}

/// The largest absolute error, in epsilons. A NaN counts as infinite.
template <class T>
long double worst_error(const std::vector<T>& angles) {
  long double worst = 0;
  for_each_result(angles, [&](long double x, T c, T s) {
    for (const long double error : {c - std::cos(x), s - std::sin(x)}) {
      worst = std::max(worst, std::isnan(error) ? HUGE_VALL : std::abs(error));
    }
  });
  return worst / std::numeric_limits<T>::epsilon();
}

}  // namespace

TEMPLATE_TEST_CASE("Sine and cosine are within 1.5 epsilon", "[sincos]", double, float) {
  using T = TestType;
  constexpr double limit = detail::SineSeries<T>::limit;
  support::Random random(12);
  for (const double size : {1e-30, 1e-3, 1.0, 7.0, 100.0, limit, 2 * limit, 1e9, 1e30}) {
    CAPTURE(size);
    std::vector<T> angles(100'000);
    for (T& x : angles) x = static_cast<T>(random.between(-size, size));
    CHECK(worst_error(angles) < 1.5);
  }
}

TEMPLATE_TEST_CASE("Sine and cosine hold where the quadrant changes", "[sincos]", double, float) {
  using T = TestType;
  constexpr T limit = detail::SineSeries<T>::limit;
  constexpr auto eighths = static_cast<int>(limit / (std::numbers::pi / 4));
  std::vector<T> angles;
  for (int k = -eighths; k <= eighths; k += std::abs(k) < 2000 ? 1 : 101) {
    const auto x = static_cast<T>(k * (std::numbers::pi / 4));
    angles.insert(angles.end(), {std::nextafter(x, -limit), x, std::nextafter(x, limit)});
  }
  CHECK(worst_error(angles) < 1.5);
  CHECK(worst_error<T>({std::nextafter(limit, T{0})}) < 1.5);
  CHECK(worst_error<T>({limit, -limit, std::numeric_limits<T>::max()}) < 1.5);
}

TEMPLATE_TEST_CASE("A non-finite angle gives NaN in its own lane only", "[sincos]", double, float) {
  using T = TestType;
  for (const double bad : {support::nan, support::infinity, -support::infinity}) {
    for (int place = 0; place < detail::width<T>; ++place) {
      CAPTURE(bad, place);
      support::List<T> angles(detail::width<T>, 0);
      angles[place] = static_cast<T>(bad);
      for_each_result(angles, [](T x, T c, T s) {
        CHECK((x == 0 ? c == 1 && s == 0 : std::isnan(c) && std::isnan(s)));
      });
    }
  }
}
