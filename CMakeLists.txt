cmake_minimum_required(VERSION 3.21...3.31)

set(linkwork_version 0.1.0)

# A subproject skips project(), which would write to its parent's cache and lend it a version.
set(linkwork_top_level OFF)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  set(linkwork_top_level ON)
  project(linkwork VERSION ${linkwork_version} LANGUAGES CXX
          DESCRIPTION "Kinematics and dynamics for robot controllers")
  # A colcon workspace wants only the library.
  string(COMPARE EQUAL "$ENV{COLCON}" "" outside_colcon)
  option(BUILD_TESTING "Build the tests and the examples" ${outside_colcon})
  option(LINKWORK_QUICK_TESTS "Build the same tests sooner, by optimising less" OFF)
  option(LINKWORK_INSTALL "Install the headers and the CMake package" ON)
  option(LINKWORK_BENCHMARKS "Build the benchmarks" OFF)
  option(LINKWORK_REQUIRE_URDF "Fail without pugixml, even with no tests" OFF)
  option(LINKWORK_REQUIRE_MESHES "Fail without pugixml, assimp, Qhull and tinygltf" OFF)
  set(LINKWORK_ROBOT_DIR "" CACHE PATH "Real robots' URDF and .expected files, for the tests")
  set(LINKWORK_LOG_DIR "" CACHE PATH "Real robots' logs, for the tests of identification")
  option(LINKWORK_WERROR "Treat warnings in tests, examples and benchmarks as errors" OFF)
endif()

include(cmake/dependencies.cmake)

add_library(linkwork INTERFACE)
add_library(linkwork::linkwork ALIAS linkwork)
target_include_directories(linkwork INTERFACE
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(linkwork INTERFACE cxx_std_20)
target_link_libraries(linkwork INTERFACE Eigen3::Eigen)

foreach(component IN LISTS linkwork_components)
  linkwork_can_provide(${component} possible)
  if(possible)
    add_library(linkwork_${component} INTERFACE)
    add_library(linkwork::${component} ALIAS linkwork_${component})
    set_target_properties(linkwork_${component} PROPERTIES EXPORT_NAME ${component})
    target_link_libraries(linkwork_${component} INTERFACE ${linkwork_${component}_needs})
  endif()
endforeach()

if(LINKWORK_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT linkwork_top_level)
  return()
endif()

include(cmake/flags.cmake)
include(cmake/merge.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  if(linkwork_runner)
    linkwork_add_runner()
  endif()
else()
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()

if(LINKWORK_BENCHMARKS)
  add_subdirectory(bench)
endif()
