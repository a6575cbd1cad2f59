#include "support/allocations.hpp"

#include <cerrno>
#include <cstdlib>
#include <new>

#include "support/catch.hpp"
#include "support/sanitizers.hpp"

namespace {

thread_local long count = 0;

}  // namespace

#if defined(TESTS_SANITIZED)

extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));

bool support::can_count_allocations() {
  static const bool installed =
      __sanitizer_install_malloc_and_free_hooks([](const volatile void*, size_t) { ++count; },
                                                [](const volatile void*) {}) != 0;
  return installed;
}

#elif defined(__GLIBC__)

// A program's own definitions take the place of glibc's in every library that it loads.
extern "C" {

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t nmemb, size_t size);
void* __libc_realloc(void* ptr, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) noexcept {
  ++count;
  return __libc_malloc(size);
}

void* calloc(size_t nmemb, size_t size) noexcept {
  ++count;
  return __libc_calloc(nmemb, size);
}

void* realloc(void* ptr, size_t size) noexcept {
  ++count;
  return __libc_realloc(ptr, size);
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  ++count;
  return __libc_memalign(alignment, size);
}

int posix_memalign(void** memptr, size_t alignment, size_t size) noexcept {
  *memptr = aligned_alloc(alignment, size);
  return *memptr == nullptr ? ENOMEM : 0;
}
}

bool support::can_count_allocations() { return true; }

#else

bool support::can_count_allocations() { return false; }

#endif

namespace support {

long allocation_count() { return can_count_allocations() ? count : 0; }

TEST_CASE("The tests see every kind of allocation", "[support]") {
  if (!can_count_allocations()) {
    WARN("Allocations cannot be counted on this platform.");
    return;
  }
  void* volatile block = nullptr;  // Volatile, or the optimiser drops the allocations.
  CHECK(allocations_during([&] { block = std::malloc(8); }) == 1);
  void* volatile grown = nullptr;
  CHECK(allocations_during([&] { grown = std::realloc(block, 4096); }) == 1);
  CHECK(allocations_during([&] { std::free(grown); }) == 0);
  CHECK(allocations_during([&] { block = std::calloc(4, 8); }) == 1);
  std::free(block);
  CHECK(allocations_during([&] { block = operator new(8); }) == 1);
  operator delete(block);
  CHECK(allocations_during([&] { block = operator new(64, std::align_val_t{64}); }) == 1);
  operator delete(block, std::align_val_t{64});
}

}  // namespace support
