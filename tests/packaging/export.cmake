# With LINKWORK_INSTALL, a parent project can install and export a target that links to linkwork.
# Its pugixml claims to be 1.12, the oldest that is accepted.

cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

file(WRITE "${WORK}/old/pugixml-config.cmake" "include(\"${pugixml_CONFIG}\")")
file(WRITE "${WORK}/old/pugixml-config-version.cmake" [[
set(PACKAGE_VERSION 1.12)
if(PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
]])
set(old_pugixml "-Dpugixml_DIR=${WORK}/old")

set(consumer exporter)
configure_consumer(parent "-DLINKWORK_SOURCE=${SOURCE}" "${old_pugixml}")
run("${CMAKE_COMMAND}" --install parent --prefix "${WORK}/installed")
run_consumer(user "-DCMAKE_PREFIX_PATH=${WORK}/installed" "${old_pugixml}")

# CMake looks elsewhere if it refuses a version.
foreach(folder IN ITEMS parent user)
  load_cache("${WORK}/${folder}" READ_WITH_PREFIX found_ pugixml_DIR)
  if(NOT found_pugixml_DIR STREQUAL "${WORK}/old")
    message(FATAL_ERROR "The ${folder} project refused pugixml 1.12.")
  endif()
endforeach()

file(READ "${WORK}/installed/share/linkwork/package.xml" manifest)
if(NOT manifest MATCHES "<version>${VERSION}</version>")
  message(FATAL_ERROR "package.xml does not give the version ${VERSION}.")
endif()
