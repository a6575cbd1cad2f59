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

if(NOT TARGET pugixml::pugixml)
  find_package(pugixml 1.12 CONFIG QUIET)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

# An optional target exists where its libraries do. Asking for the component requires them.
foreach(linkwork_component IN LISTS linkwork_components)
  linkwork_can_provide(${linkwork_component} linkwork_${linkwork_component}_FOUND)
  if(NOT linkwork_${linkwork_component}_FOUND)
    continue()
  endif()
  include("${CMAKE_CURRENT_LIST_DIR}/linkwork_${linkwork_component}-targets.cmake" OPTIONAL)
  if(NOT TARGET linkwork::${linkwork_component})  # They were missing when linkwork was installed.
    add_library(linkwork::${linkwork_component} INTERFACE IMPORTED)
    target_link_libraries(linkwork::${linkwork_component} INTERFACE
                          ${linkwork_${linkwork_component}_needs})
  endif()
  # A ROS package links to the large libraries only if it asks for them.
  if(linkwork_component STREQUAL "urdf" OR DEFINED linkwork_FIND_REQUIRED_${linkwork_component})
    list(APPEND linkwork_TARGETS linkwork::${linkwork_component})
  endif()
endforeach()

foreach(linkwork_component IN LISTS linkwork_FIND_COMPONENTS)
  if(linkwork_FIND_REQUIRED_${linkwork_component} AND NOT linkwork_${linkwork_component}_FOUND)
    set(linkwork_FOUND FALSE)
    string(CONCAT linkwork_NOT_FOUND_MESSAGE "The component ${linkwork_component} is not available. "
           "urdf needs pugixml 1.12 or newer, meshes needs that, assimp and Qhull, and view needs "
           "tinygltf and Qhull. On Debian and Ubuntu they are libpugixml-dev, libassimp-dev, "
           "libqhull-dev and libtinygltf-dev.")
  endif()
endforeach()
