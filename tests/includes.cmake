# Passes if the headers under ROOT include each other in one direction only, and each is either
# public or machinery: a public one opens only `namespace linkwork`, and one under a detail/ folder
# never does.

cmake_minimum_required(VERSION 3.21)

# The folders that each may use, besides itself.
set(math_uses "")
set(model_uses math)
set(kinematics_uses model math)
set(dynamics_uses kinematics model math)
set(actuation_uses dynamics kinematics model math)
set(geometry_uses math)
set(collision_uses geometry kinematics model math)
set(identification_uses collision geometry actuation dynamics kinematics model math)
set(io_uses identification actuation dynamics collision geometry kinematics model math)
set(linkwork.hpp_uses identification collision geometry actuation dynamics kinematics model math)

file(GLOB_RECURSE headers RELATIVE "${ROOT}" "${ROOT}/*.hpp")
if(NOT headers)
  message(FATAL_ERROR "There is no header under ${ROOT}.")
endif()

foreach(header IN LISTS headers)
  string(REGEX MATCH "^[^/]+" folder "${header}")
  if(NOT DEFINED ${folder}_uses)
    message(SEND_ERROR "${header}: list what ${folder} may use in ${CMAKE_CURRENT_LIST_FILE}.")
  endif()
  set(allowed ${folder} ${${folder}_uses})

  file(STRINGS "${ROOT}/${header}" lines REGEX "^ *# *include")
  foreach(line IN LISTS lines)
    if(line MATCHES "\"|\\.\\.")
      message(SEND_ERROR "${header}: `${line}` must have the form <linkwork/FOLDER/FILE>.")
    elseif(line MATCHES "<linkwork/([^/>]+)" AND NOT CMAKE_MATCH_1 IN_LIST allowed)
      message(SEND_ERROR "${header}: `${line}` points the wrong way.")
    elseif(line MATCHES "pugixml|assimp|qhull|tiny_gltf" AND NOT folder STREQUAL "io")
      message(SEND_ERROR "${header}: only io may need ${CMAKE_MATCH_0}.")
    endif()
  endforeach()

  file(STRINGS "${ROOT}/${header}" lines REGEX "^ *(inline )?namespace .*{")
  foreach(line IN LISTS lines)
    if(NOT header MATCHES "/detail/")
      if(NOT line STREQUAL "namespace linkwork {")
        message(SEND_ERROR "${header}: `${line}` belongs under ${folder}/detail/.")
      endif()
    elseif(line MATCHES "namespace linkwork" AND NOT line MATCHES "linkwork::detail(::| )")
      message(SEND_ERROR "${header}: `${line}` declares public names, which belong in ${folder}/.")
    endif()
  endforeach()
endforeach()
