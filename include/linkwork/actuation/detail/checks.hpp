// What springs, drives and moves need beyond the model's checks.
#pragma once

#include <linkwork/model/detail/validation.hpp>

namespace linkwork::detail {

constexpr void check_positive(const Check& check, std::string_view what, double x) {
  if (!(x > 0)) check.refuse(what, " must be positive, but is ", x);
}

constexpr void check_positive_finite(const Check& check, std::string_view what, double x) {
  check.finite(what, x);
  check_positive(check, what, x);
}

}  // namespace linkwork::detail
