// How set-up reports what is wrong.
#pragma once

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace linkwork {

/// Thrown at set-up, never in a cycle. The message names the culprit and its value.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// Joins text and numbers, whatever the locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string result;
  const auto append = [&result]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      std::array<char, 64> digits{};
      result.append(digits.data(),
                    std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
    } else {
      result += part;
    }
  };
  (append(parts), ...);
  return result;
}

/// Throws Error, or prints and aborts where exceptions are off. It is not constexpr, so reaching
/// it in a constant expression is a compile error that quotes the call.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(text(parts...));
#else
  std::fprintf(stderr, "linkwork: %s\n", text(parts...).c_str());
  std::abort();
#endif
}

}  // namespace detail
}  // namespace linkwork
