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
set(linkwork_TARGETS linkwork::linkwork)  # For ROS 2's ament_target_dependencies.

# linkwork::urdf exists where pugixml does. Asking for the component makes that a requirement.
if(NOT TARGET pugixml::pugixml)
  find_package(pugixml 1.12 CONFIG QUIET)
endif()
if(TARGET pugixml::pugixml)
  set(linkwork_urdf_FOUND TRUE)
  list(APPEND linkwork_TARGETS linkwork::urdf)
  include("${CMAKE_CURRENT_LIST_DIR}/linkwork_urdf-targets.cmake" OPTIONAL)
  if(NOT TARGET linkwork::urdf)  # There was no pugixml when linkwork was installed.
    add_library(linkwork::urdf INTERFACE IMPORTED)
    target_link_libraries(linkwork::urdf INTERFACE linkwork::linkwork pugixml::pugixml)
  endif()
endif()

foreach(linkwork_component IN LISTS linkwork_FIND_COMPONENTS)
  if(linkwork_FIND_REQUIRED_${linkwork_component} AND NOT linkwork_${linkwork_component}_FOUND)
    set(linkwork_FOUND FALSE)
    string(CONCAT linkwork_NOT_FOUND_MESSAGE "The component ${linkwork_component} is not available. "
           "The only one is urdf, which needs pugixml 1.12 or newer.")
  endif()
endforeach()
