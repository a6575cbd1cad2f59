// What the headers need to know about the compiler and the instruction set.
#pragma once

// LINKWORK_SIMD_BYTES is the width of a SIMD register, or 0 for plain C++. Code that depends on
// it lives in linkwork::detail::LINKWORK_ISA, an inline namespace, so that files built with
// different flags never share a definition of it. Public calls only forward to it.
#if defined(LINKWORK_NO_SIMD) || !defined(__GNUC__)
#define LINKWORK_SIMD_BYTES 0
#define LINKWORK_ISA plain
#elif defined(__AVX512F__)
#define LINKWORK_SIMD_BYTES 64
#define LINKWORK_ISA avx512
#elif defined(__AVX2__)
#define LINKWORK_SIMD_BYTES 32
#define LINKWORK_ISA avx2
#elif defined(__SSE2__) || defined(__aarch64__)
#define LINKWORK_SIMD_BYTES 16
#define LINKWORK_ISA simd128
#else
#define LINKWORK_SIMD_BYTES 0
#define LINKWORK_ISA plain
#endif

// A kernel is many tiny functions that must melt into one. Unoptimised builds keep them apart,
// which suits a debugger, and sanitized ones compile faster if the compiler is left to choose.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(LINKWORK_DETAIL_NO_FORCED_INLINE)
#define LINKWORK_LAMBDA __attribute__((always_inline))
#else
#define LINKWORK_LAMBDA
#endif
#define LINKWORK_INLINE LINKWORK_LAMBDA inline

// Between two passes over the same tables, makes the second load their numbers again. Otherwise the
// compiler keeps them from the first, which with too few registers costs a store as well.
#if defined(__GNUC__)
#define LINKWORK_RELOAD() asm volatile("" : : : "memory")
#else
#define LINKWORK_RELOAD()
#endif

// Before a short loop that is to stay a loop, because less code runs sooner from cold caches.
// And a hint that memory will soon be read.
#if defined(__GNUC__)
#define LINKWORK_KEEP_LOOP _Pragma("GCC unroll 1")
#define LINKWORK_PREFETCH(address) __builtin_prefetch(address)
#else
#define LINKWORK_KEEP_LOOP
#define LINKWORK_PREFETCH(address) static_cast<void>(address)
#endif

// At the start of a function, lets Clang fuse its products with sums in other functions once they
// are inlined. GCC does so by default.
#if defined(__clang__)
#define LINKWORK_FUSE _Pragma("clang fp contract(fast)")
#else
#define LINKWORK_FUSE
#endif

// Around code that reads only the entries of an array that it has written, where GCC cannot tell.
#if defined(__GNUC__) && !defined(__clang__)
#define LINKWORK_BEGIN_SPARSE_READS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")
#define LINKWORK_END_SPARSE_READS _Pragma("GCC diagnostic pop")
#else
#define LINKWORK_BEGIN_SPARSE_READS
#define LINKWORK_END_SPARSE_READS
#endif
