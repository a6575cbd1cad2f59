// Wording and throwing an Error.
#pragma once

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <linkwork/math/error.hpp>
#include <string>
#include <type_traits>

namespace linkwork::detail {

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

}  // namespace linkwork::detail
