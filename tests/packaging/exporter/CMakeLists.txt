# A user's library that holds linkwork as a subproject and exports a target that links to it.
# Without LINKWORK_SOURCE, it is a user of that library once installed.

cmake_minimum_required(VERSION 3.21)
project(exporter VERSION 7.0 LANGUAGES CXX)

if(LINKWORK_SOURCE)
  set(LINKWORK_INSTALL ON)
  add_subdirectory("${LINKWORK_SOURCE}" linkwork)
  add_library(robot INTERFACE)
  target_link_libraries(robot INTERFACE linkwork::linkwork linkwork::urdf)
  install(TARGETS robot EXPORT robot)
  install(EXPORT robot DESTINATION share/robot)
  export(EXPORT robot)
else()
  find_package(linkwork 0.1.0 EXACT REQUIRED)
  include("${CMAKE_PREFIX_PATH}/share/robot/robot.cmake")
  add_executable(consumer ../consumer/main.cpp)
  target_link_libraries(consumer PRIVATE robot)
  enable_testing()
  add_test(NAME consumer COMMAND consumer)
endif()
