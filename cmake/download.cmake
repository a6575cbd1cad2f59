# Downloads a CMake project, checks its checksum, builds it and installs it under PREFIX.
#
#   cmake -DURL=... -DSHA256=... -DPREFIX=... [-DOPTIONS="-DA=1 -DB=2"] -P download.cmake

cmake_minimum_required(VERSION 3.21)

if(NOT URL OR NOT SHA256 OR NOT PREFIX)
  message(FATAL_ERROR "URL, SHA256 and PREFIX are all required.")
endif()

set(work "${PREFIX}/download")
file(REMOVE_RECURSE "${work}")

file(DOWNLOAD "${URL}" "${work}/archive" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
list(POP_FRONT status failed reason)
if(failed)
  message(FATAL_ERROR "Could not download ${URL}: ${reason}")
endif()

file(SHA256 "${work}/archive" actual)
if(NOT actual STREQUAL SHA256)
  file(REMOVE_RECURSE "${work}")
  message(FATAL_ERROR "Wrong checksum for ${URL}\n expected ${SHA256}\n received ${actual}")
endif()

file(ARCHIVE_EXTRACT INPUT "${work}/archive" DESTINATION "${work}/source")
file(GLOB source "${work}/source/*")  # The archive's one top-level folder.
separate_arguments(options UNIX_COMMAND "${OPTIONS}")

execute_process(
  COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${work}/build" -Wno-dev --no-warn-unused-cli
          "-DCMAKE_INSTALL_PREFIX=${PREFIX}" -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
          -DCMAKE_EXPORT_NO_PACKAGE_REGISTRY=ON ${options}
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${work}/build" --config Release
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --install "${work}/build" --config Release
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${work}")
