# Build types and warnings for linkwork's own programs. None of this reaches a user's target.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(linkwork_warnings INTERFACE)

if(MSVC)
  return()  # The flags below are those of GCC and Clang.
endif()

file(READ "${CMAKE_CURRENT_LIST_DIR}/warnings.txt" warnings)
separate_arguments(warnings UNIX_COMMAND "${warnings}")
target_compile_options(linkwork_warnings INTERFACE ${warnings}
                       $<$<BOOL:${LINKWORK_WERROR}>:-Werror>)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Portable CACHE STRING "Portable, Native, Sanitize or one of CMake's" FORCE)
endif()

# No -g: debug information for these templates is slow to compile.
set(CMAKE_CXX_FLAGS_PORTABLE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_NATIVE "-O3 -DNDEBUG")
string(JOIN " " CMAKE_CXX_FLAGS_SANITIZE -O1 -g1 -fno-omit-frame-pointer
       -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
       -DLINKWORK_DETAIL_NO_FORCED_INLINE)

# Two lesser levels for tests. Forced inlining takes most of a kernel's compile time, so both leave
# inlining to the compiler. GCC's -Og compiles as fast as -O0 and runs several times faster, but
# Clang's is -O1. At these levels GCC cannot follow which variables are set.
set(linkwork_light -O1 -DLINKWORK_DETAIL_NO_FORCED_INLINE)
set(linkwork_lightest -O0)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND linkwork_light -Wno-maybe-uninitialized)
  set(linkwork_lightest ${linkwork_light} -Og)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Native")
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native LINKWORK_HAS_MARCH_NATIVE)
  if(LINKWORK_HAS_MARCH_NATIVE)
    string(APPEND CMAKE_CXX_FLAGS_NATIVE " -march=native")
  endif()

  # With AVX-512, g++ 12 warns falsely inside its own intrinsics wherever Eigen inlines them.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -march=native -dM -E -x c++ /dev/null
                  OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "__AVX512F__" AND macros MATCHES "__GNUC__ 12")
    target_compile_options(linkwork_warnings INTERFACE
                           -Wno-maybe-uninitialized -Wno-uninitialized -Wno-array-bounds)
  endif()
endif()
