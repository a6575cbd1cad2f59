# A user's project that loads a robot with a mesh. It fetches linkwork from REPOSITORY if that is
# set, or else finds the package.

cmake_minimum_required(VERSION 3.21)
project(mesh_consumer CXX)
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(linkwork GIT_REPOSITORY "${REPOSITORY}" GIT_TAG snapshot)
  FetchContent_MakeAvailable(linkwork)
else()
  find_package(linkwork 0.1 REQUIRED COMPONENTS meshes)
endif()
add_executable(clearance main.cpp)
target_link_libraries(clearance PRIVATE linkwork::meshes)
add_test(NAME clearance COMMAND clearance)
