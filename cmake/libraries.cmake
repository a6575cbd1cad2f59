# Finds the libraries under linkwork::meshes and linkwork::view, for the build and for the installed
# package. Each that is there becomes an imported target.
#
# Their own CMake packages are not read. Those stop a configure if one file or further package is
# missing, which must not happen to a project that has no use for them. A project that needs what
# they say, as for a static assimp, finds them first, and its targets are used.

function(linkwork_import name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADER "TARGETS;LIBRARIES")
  if(TARGET ${name})
    return()
  endif()
  foreach(target IN LISTS arg_TARGETS)
    if(TARGET ${target})
      add_library(${name} INTERFACE IMPORTED)
      target_link_libraries(${name} INTERFACE ${target})
      return()
    endif()
  endforeach()

  find_path(linkwork_import_folder ${arg_HEADER} NO_CACHE)
  find_library(linkwork_import_file NAMES ${arg_LIBRARIES} NAMES_PER_DIR NO_CACHE)
  if(linkwork_import_folder AND linkwork_import_file)
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE "${linkwork_import_folder}")
    target_link_libraries(${name} INTERFACE "${linkwork_import_file}")
  endif()
endfunction()

linkwork_import(linkwork_found::assimp TARGETS assimp::assimp
                HEADER assimp/Importer.hpp LIBRARIES assimp)
linkwork_import(linkwork_found::Qhull TARGETS Qhull::qhull_r Qhull::qhullstatic_r
                HEADER libqhull_r/libqhull_r.h LIBRARIES qhull_r qhullstatic_r)
linkwork_import(linkwork_found::TinyGLTF TARGETS TinyGLTF::TinyGLTF tinygltf::tinygltf
                HEADER tiny_gltf.h LIBRARIES tinygltf)

# The optional targets, and what each links to. A target exists where all of those do.
set(linkwork_components urdf meshes view)
set(linkwork_urdf_needs linkwork::linkwork pugixml::pugixml)
set(linkwork_meshes_needs linkwork::urdf linkwork_found::assimp linkwork_found::Qhull)
set(linkwork_view_needs linkwork::linkwork linkwork_found::TinyGLTF linkwork_found::Qhull)

function(linkwork_can_provide component result)
  set(${result} TRUE PARENT_SCOPE)
  foreach(target IN LISTS linkwork_${component}_needs)
    if(NOT TARGET ${target})
      set(${result} FALSE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
