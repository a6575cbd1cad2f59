# Read by find_package(linkwork).

if(NOT TARGET Eigen3::Eigen)
  # Asking for 3.4 would make Eigen 5 refuse, so the version is compared afterwards.
  include(CMakeFindDependencyMacro)
  find_dependency(Eigen3 CONFIG)
  if(Eigen3_VERSION VERSION_LESS 3.4)
    set(linkwork_FOUND FALSE)
    set(linkwork_NOT_FOUND_MESSAGE
        "linkwork needs Eigen 3.4 or newer, but ${Eigen3_DIR} holds ${Eigen3_VERSION}.")
    return()
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/linkwork-targets.cmake")
