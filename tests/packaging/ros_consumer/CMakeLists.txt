# A user's ROS 2 package, which .ci/toolchains builds with colcon.

cmake_minimum_required(VERSION 3.21)
project(ros_consumer CXX)

find_package(ament_cmake REQUIRED)
find_package(linkwork REQUIRED)

add_executable(consumer ../consumer/main.cpp)
ament_target_dependencies(consumer linkwork)
install(TARGETS consumer)
ament_package()
