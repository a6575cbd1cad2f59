# This folder must stay off the include path: the script "compare" would hide the standard header.

file(GLOB benchmarks CONFIGURE_DEPENDS
     kinematics/*.cpp dynamics/*.cpp actuation/*.cpp collision/*.cpp)
add_executable(linkwork_bench ${benchmarks} support/main.cpp)
target_link_libraries(linkwork_bench PRIVATE benchmark::benchmark)

# The script builds the comparison itself, with two compilers. This target is only there to put
# its files in compile_commands.json, for editors and clang-tidy.
file(GLOB_RECURSE comparison CONFIGURE_DEPENDS comparison/*.cpp)
add_library(linkwork_comparison OBJECT EXCLUDE_FROM_ALL ${comparison})

foreach(target linkwork_bench linkwork_comparison)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
  target_link_libraries(${target} PRIVATE linkwork::linkwork linkwork_warnings)
endforeach()

add_subdirectory(kdl)
