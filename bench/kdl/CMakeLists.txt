# The comparison with KDL's inverse kinematics. It exists where KDL does, and is built on request.

find_path(LINKWORK_KDL_INCLUDE_DIR kdl/chainiksolverpos_lma.hpp)
find_library(LINKWORK_KDL_LIBRARY orocos-kdl)
mark_as_advanced(LINKWORK_KDL_INCLUDE_DIR LINKWORK_KDL_LIBRARY)
if(NOT LINKWORK_KDL_INCLUDE_DIR OR NOT LINKWORK_KDL_LIBRARY)
  return()
endif()

add_executable(linkwork_kdl EXCLUDE_FROM_ALL inverse_kinematics.cpp)
target_include_directories(linkwork_kdl PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_include_directories(linkwork_kdl SYSTEM PRIVATE "${LINKWORK_KDL_INCLUDE_DIR}")
target_link_libraries(linkwork_kdl PRIVATE
                      linkwork::linkwork linkwork_warnings "${LINKWORK_KDL_LIBRARY}")
