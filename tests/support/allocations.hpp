// Counts calls of malloc and its relatives, whoever makes them.
#pragma once

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace support {

/// True with glibc and under a sanitizer that owns the heap. Elsewhere the count stays zero.
bool can_count_allocations();

/// This thread's allocations so far.
long allocation_count();

template <class Call>
long allocations_during(const Call& call) {
  const long before = allocation_count();
  call();
  return allocation_count() - before;
}

}  // namespace support
