# Checks that linkwork, as a subproject, gives its parent its library targets and nothing else.

# Lists the cache as NAME=hash, less the entries that FetchContent and finding packages make.
function(read_cache result)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(FETCHCONTENT_.*|GIT_EXECUTABLE|Eigen3_DIR|pugixml_DIR)$")
  set(entries "")
  foreach(name IN LISTS names)
    string(MD5 hash "$CACHE{${name}}")
    list(APPEND entries "${name}=${hash}")
  endforeach()
  set(${result} "${entries}" PARENT_SCOPE)
endfunction()

function(expect_no_footprint folder cache_before)
  read_cache(changed)
  list(REMOVE_ITEM changed ${cache_before})
  if(changed)
    message(FATAL_ERROR "linkwork added or changed cache entries: ${changed}")
  endif()

  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(tests DIRECTORY "${folder}" TESTS)
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  if(NOT targets MATCHES "^linkwork(;linkwork_(urdf|meshes|view))*$" OR tests OR folders)
    message(FATAL_ERROR "linkwork added targets, tests or folders: ${targets} ${tests} ${folders}")
  endif()
endfunction()
