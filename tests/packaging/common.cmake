# Shared by the packaging tests. Including it empties the test's folder, WORK.

if(NOT WORK)
  message(FATAL_ERROR "Run this script through ctest.")
endif()
file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(consumer consumer)  # The folder of the user's project.

# These options hide the libraries that linkwork finds by their files, such as assimp and Qhull.
set(no_libraries "-DCMAKE_FIND_ROOT_PATH=${WORK}/nowhere" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)

function(configure_consumer folder)
  run("${CMAKE_COMMAND}" -S "${SOURCE}/tests/packaging/${consumer}" -B ${folder}
      "-DEigen3_DIR=${Eigen3_DIR}" ${ARGN})
endfunction()

function(run_consumer folder)
  configure_consumer(${folder} ${ARGN})
  run("${CMAKE_COMMAND}" --build ${folder} --config Debug)
  run("${CMAKE_CTEST_COMMAND}" --test-dir ${folder} -C Debug --output-on-failure --no-tests=error)
endfunction()
