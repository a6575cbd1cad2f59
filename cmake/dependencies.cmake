# Finds the packages that this configuration needs. Each has a row in packages.txt.

set(linkwork_missing "")

# The version is compared here because the version files of Eigen and Catch2 refuse every major
# version but their own. A macro, so that the package's variables reach the caller.
macro(linkwork_find package oldest)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND OR ${package}_VERSION VERSION_LESS ${oldest})
    list(APPEND linkwork_missing "${package} ${oldest}")
  endif()
endmacro()

if(NOT TARGET Eigen3::Eigen)
  linkwork_find(Eigen3 3.4)
endif()

set(linkwork_needs_meshes OFF)
if(linkwork_top_level AND (BUILD_TESTING OR LINKWORK_BENCHMARKS OR LINKWORK_REQUIRE_MESHES))
  set(linkwork_needs_meshes ON)
endif()

if(linkwork_needs_meshes OR (linkwork_top_level AND LINKWORK_REQUIRE_URDF))
  linkwork_find(pugixml 1.12)
elseif(NOT TARGET pugixml::pugixml)
  find_package(pugixml 1.12 CONFIG QUIET)  # Without it there is no linkwork::urdf.
endif()

include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
foreach(wanted IN ITEMS "assimp 5.2" "Qhull 8.0" "TinyGLTF 2.5")
  string(REGEX MATCH "^[^ ]+" package "${wanted}")
  if(linkwork_needs_meshes AND NOT TARGET linkwork_found::${package})
    list(APPEND linkwork_missing "${wanted}")
  endif()
endforeach()

if(linkwork_top_level)
  if(BUILD_TESTING)
    linkwork_find(Catch2 2.13)
  endif()
  if(LINKWORK_BENCHMARKS)
    linkwork_find(benchmark 1.6)
  endif()
  # cmake/run reads this file to learn what to get.
  list(TRANSFORM linkwork_missing APPEND "\n" OUTPUT_VARIABLE lines)
  file(WRITE "${PROJECT_BINARY_DIR}/missing-packages.txt" "" ${lines})
endif()

if(linkwork_missing)
  list(JOIN linkwork_missing " or newer, " names)
  message(FATAL_ERROR "linkwork needs ${names} or newer. Install what is missing or add its "
                      "location to CMAKE_PREFIX_PATH. With -DBUILD_TESTING=OFF, the library needs "
                      "only Eigen. See docs/getting-started.md.")
endif()
