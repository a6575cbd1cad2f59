#include "support/stack.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <memory>

#include "support/catch.hpp"
#include "support/sanitizers.hpp"

namespace support {
namespace {

/// Runs the call in a thread whose stack is painted, and sees how much of the paint is gone.
std::size_t depth_reached(std::function<void()> call) {
  constexpr unsigned char paint = 0xa5;
  struct alignas(16384) Stack : std::array<unsigned char, 1 << 20> {};
  const auto stack = std::make_unique<Stack>();
  stack->fill(paint);

  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread;
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstack(&attributes, stack->data(), stack->size()) == 0);
  REQUIRE(pthread_create(&thread, &attributes, run, &call) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);

  return static_cast<std::size_t>(
      stack->end() - std::ranges::find_if(*stack, [](unsigned char x) { return x != paint; }));
}

}  // namespace

bool can_measure_stack() {
#if defined(__OPTIMIZE__) && !defined(TESTS_SANITIZED)
  return true;
#else
  return false;
#endif
}

std::size_t stack_used_by(std::function<void()> call) {
  // The first calls into shared libraries run the dynamic linker, which takes stack of its own.
  call();
  depth_reached([] {});
  const std::size_t idle = depth_reached([] {});
  return std::max(idle, depth_reached(std::move(call))) - idle;
}

TEST_CASE("The tests measure a known use of the stack", "[support]") {
  if (!can_measure_stack()) {
    WARN("The stack is measured only in optimised builds without sanitizers.");
    return;
  }
  const std::size_t used = stack_used_by([] {
    std::array<volatile char, 40'000> buffer;
    for (volatile char& byte : buffer) byte = 0;
  });
  CHECK(used > 39'500);
  CHECK(used < 40'500);
}

}  // namespace support
