#include <algorithm>
#include <linkwork/model/detail/list.hpp>
#include <string>

#include "support/catch.hpp"

namespace {

constexpr int sum_of_nested_lists(int count) {
  linkwork::detail::List<linkwork::detail::List<int>> lists;
  linkwork::detail::List<int> numbers;
  for (int i = 1; i <= count; ++i) {
    numbers.add(i);
    lists.add(numbers);
  }
  numbers = lists[count - 2];
  int sum = 0;
  for (const int number : numbers) sum += number;
  return sum;
}
static_assert(sum_of_nested_lists(11) == 55);

}  // namespace

TEST_CASE("A list can grow by its own items, and keeps them when it is moved from") {
  const std::string text(100, 'x');
  linkwork::detail::List<std::string> first;
  first.add(text);
  for (int i = 0; i < 40; ++i) first.add(first[i]);

  linkwork::detail::List<std::string> second = std::move(first), third;
  third.add("replaced");
  third = std::move(second);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  for (const linkwork::detail::List<std::string>* list : {&first, &second, &third})
    CHECK(std::count(list->begin(), list->end(), text) == 41);
}
