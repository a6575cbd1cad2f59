# This folder must stay off the include path: the script "compare" would hide the standard header.

file(GLOB benchmarks CONFIGURE_DEPENDS
     kinematics/*.cpp dynamics/*.cpp actuation/*.cpp collision/*.cpp)
add_executable(linkwork_bench ${benchmarks} support/main.cpp)
target_link_libraries(linkwork_bench PRIVATE benchmark::benchmark)

# These two are never built. They put the benchmarks and the comparison, which its script builds, in
# compile_commands.json as unity files: clang-tidy then reads Eigen once, not once for each file.
file(GLOB_RECURSE comparison CONFIGURE_DEPENDS comparison/*.cpp)
add_library(linkwork_comparison_unity OBJECT EXCLUDE_FROM_ALL ${comparison})
add_library(linkwork_bench_unity OBJECT EXCLUDE_FROM_ALL ${benchmarks})
set_target_properties(linkwork_comparison_unity PROPERTIES
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID add_contenders)
set_target_properties(linkwork_bench_unity PROPERTIES
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID registration)
list(FILTER comparison INCLUDE REGEX "/main[.]cpp$|/programs/")
set_source_files_properties(${comparison} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(target linkwork_bench linkwork_bench_unity linkwork_comparison_unity)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
  target_link_libraries(${target} PRIVATE linkwork::meshes linkwork_warnings)
endforeach()

add_subdirectory(kdl)
