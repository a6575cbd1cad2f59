// How set-up reports what is wrong.
#pragma once

#include <stdexcept>

namespace linkwork {

/// Thrown at set-up, never in a cycle. The message names the culprit and its value.
class Error : public std::runtime_error {
 public:
  /// An error with this message, which what() returns.
  using std::runtime_error::runtime_error;
};

}  // namespace linkwork
