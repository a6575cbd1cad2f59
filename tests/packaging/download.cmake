# The pinned-download route, on a local archive.

cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

file(WRITE "${WORK}/sample-1.0/sample.hpp" "#pragma once\n")
file(WRITE "${WORK}/sample-1.0/CMakeLists.txt" [[
cmake_minimum_required(VERSION 3.21)
project(sample NONE)
install(FILES sample.hpp DESTINATION "${FIRST}/${SECOND}")
]])
run("${CMAKE_COMMAND}" -E tar czf sample.tar.gz sample-1.0)
file(SHA256 "${WORK}/sample.tar.gz" right)
string(SHA256 wrong "another archive")

function(download archive sha256)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" "-DURL=file://${WORK}/${archive}" "-DSHA256=${sha256}"
            "-DPREFIX=${WORK}/prefix" "-DOPTIONS=-DFIRST=include -DSECOND=sample"
            -P "${SOURCE}/cmake/download.cmake"
    RESULT_VARIABLE failed ERROR_VARIABLE errors)
  file(GLOB_RECURSE files RELATIVE "${WORK}/prefix" "${WORK}/prefix/*.hpp")
  foreach(result IN ITEMS failed errors files)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

download(sample.tar.gz ${wrong})
if(NOT failed OR NOT errors MATCHES "Wrong checksum" OR files)
  message(FATAL_ERROR "A wrong checksum was not refused: ${errors} ${files}")
endif()

download(absent.tar.gz ${right})
if(NOT failed OR NOT errors MATCHES "Could not download")
  message(FATAL_ERROR "A missing archive was not reported: ${errors}")
endif()

download(sample.tar.gz ${right})
if(failed OR NOT files STREQUAL "include/sample/sample.hpp")
  message(FATAL_ERROR "The package was not installed: ${errors} ${files}")
endif()
