# A user's project that loads a URDF, from the installed package.

cmake_minimum_required(VERSION 3.21)
project(urdf_consumer CXX)
enable_testing()

find_package(linkwork 0.1 REQUIRED COMPONENTS urdf)
add_executable(torques main.cpp)
target_link_libraries(torques PRIVATE linkwork::urdf)

add_test(NAME torques COMMAND torques "${URDF}")
set_tests_properties(torques PROPERTIES PASS_REGULAR_EXPRESSION "${EXPECTED}")
