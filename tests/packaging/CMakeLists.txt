# Each test is a CMake script that uses linkwork from outside, in a folder of its own.

find_package(Git QUIET)

foreach(name IN ITEMS archive export fetch_content download)
  add_test(NAME packaging/${name} COMMAND "${CMAKE_COMMAND}" -E env
    "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "${CMAKE_COMMAND}"
    "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}"
    "-DVERSION=${PROJECT_VERSION}" "-DEigen3_DIR=${Eigen3_DIR}" "-DGIT=${GIT_EXECUTABLE}"
    "-Dpugixml_DIR=${pugixml_DIR}" "-Dpugixml_CONFIG=${pugixml_CONFIG}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
  set_tests_properties(packaging/${name} PROPERTIES LABELS packaging)
endforeach()

if(NOT Git_FOUND)
  set_tests_properties(packaging/fetch_content PROPERTIES DISABLED ON)
endif()
