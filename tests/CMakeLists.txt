# Every test has one label: unit, standalone, compile_error, docs, layout, packaging or example.

include("${Catch2_DIR}/Catch.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/doc_tests.cmake")
find_package(Threads REQUIRED)

add_library(linkwork_test_settings INTERFACE)
target_include_directories(linkwork_test_settings INTERFACE . "${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(linkwork_test_settings INTERFACE
                           "LINKWORK_TEST_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\""
                           "LINKWORK_ROBOT_DIR=\"${LINKWORK_ROBOT_DIR}\"")
target_link_libraries(linkwork_test_settings INTERFACE
                      linkwork::urdf linkwork_warnings Threads::Threads)

# Unit tests: one Catch2 program, from support/ and the folders that mirror the library.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(FILTER sources EXCLUDE REGEX "^(compile_errors|data|fuzz|inspect|instructions|packaging|standalone|targets)/")
add_executable(linkwork_tests ${sources})
target_link_libraries(linkwork_tests PRIVATE linkwork_test_settings Catch2::Catch2)
target_compile_definitions(linkwork_tests PRIVATE LINKWORK_CATCH2_MAJOR=${Catch2_VERSION_MAJOR})
target_precompile_headers(linkwork_tests PRIVATE
  <algorithm> <array> <cmath> <optional> <random> <span> <sstream> <string> <vector>
  <Eigen/Core> <Eigen/Geometry> support/catch.hpp)
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(linkwork_tests PRIVATE Catch2::Catch2WithMain)
else()
  # A header-only Catch2 compiles into this file, and is slow to optimise.
  target_sources(linkwork_tests PRIVATE main.cpp)
  set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O0)
endif()
# These hold the kernels of rarer types, which are slow to optimise.
set_source_files_properties(
  dynamics/lagrangian_autodiff.cpp dynamics/lagrangian_contract.cpp dynamics/lagrangian_types.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O0)

# A folder's files compile as one, so that each kernel that they share is optimised once. Left apart
# are the examples' tests, which share none, and files that redefine a macro or malloc.
set_target_properties(linkwork_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
list(FILTER sources EXCLUDE REGEX "^examples/|/(without_simd|allocations)\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

catch_discover_tests(linkwork_tests PROPERTIES LABELS unit)

# Standalone tests: a program each. Exit 0 passes and 77 skips. A first line `// flags: FLAGS`
# adds compiler flags.
file(GLOB sources CONFIGURE_DEPENDS standalone/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(standalone_${name} "${source}")
  target_link_libraries(standalone_${name} PRIVATE linkwork_test_settings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  if(text MATCHES "^// flags: ([^\n]+)")
    separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_1}")
    # Source options come last on the command line, so they override the build type's.
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${flags}")
  endif()
  add_test(NAME standalone/${name} COMMAND standalone_${name})
  set_tests_properties(standalone/${name} PROPERTIES LABELS standalone SKIP_RETURN_CODE 77)
endforeach()

# Code that must not compile.
file(GLOB sources CONFIGURE_DEPENDS compile_errors/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_test(NAME compile_error/${name} COMMAND "${CMAKE_COMMAND}"
    "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DSOURCE=${source}"
    "-DINCLUDES=$<TARGET_PROPERTY:linkwork_test_settings,INTERFACE_INCLUDE_DIRECTORIES>"
    -P "${PROJECT_SOURCE_DIR}/cmake/expect_compile_error.cmake")
  set_tests_properties(compile_error/${name} PROPERTIES LABELS compile_error)
endforeach()

# Includes point one way.
add_test(NAME layout/includes COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}/include/linkwork"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/includes.cmake")
set_tests_properties(layout/includes PROPERTIES LABELS layout)

# The code in the documentation.
file(GLOB pages CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  linkwork_add_doc_tests("${page}")
endforeach()

add_subdirectory(inspect)
add_subdirectory(packaging)
