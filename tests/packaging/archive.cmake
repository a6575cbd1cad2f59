# Installing needs no build step and no package but Eigen. The CPack archive holds the same files,
# and find_package works wherever it is unpacked, with the components urdf and meshes too. Only
# meshes needs assimp and Qhull.

cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

run("${CMAKE_COMMAND}" -S "${SOURCE}" -B build -DBUILD_TESTING=OFF "-DEigen3_DIR=${Eigen3_DIR}"
    -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON ${no_libraries} --no-warn-unused-cli)
run("${CMAKE_COMMAND}" --install build --prefix "${WORK}/installed")
configure_consumer(from_install "-DCMAKE_PREFIX_PATH=${WORK}/installed")

run("${CMAKE_CPACK_COMMAND}" --config build/CPackConfig.cmake)
file(ARCHIVE_EXTRACT INPUT "${WORK}/linkwork-${VERSION}.tar.gz" DESTINATION "${WORK}")
set(unpacked "${WORK}/linkwork-${VERSION}")

file(GLOB_RECURSE installed_files RELATIVE "${WORK}/installed" "${WORK}/installed/*")
file(GLOB_RECURSE unpacked_files RELATIVE "${unpacked}" "${unpacked}/*")
if(NOT installed_files STREQUAL unpacked_files)
  message(FATAL_ERROR "Installed: ${installed_files}\nIn the archive: ${unpacked_files}")
endif()

file(REMOVE_RECURSE "${WORK}/build" "${WORK}/installed" "${WORK}/_CPack_Packages")
run_consumer(from_archive "-DCMAKE_PREFIX_PATH=${unpacked}" ${no_libraries})

# The torque is worked out by hand in the README beside the file.
set(consumer urdf_consumer)
run_consumer(with_urdf "-DCMAKE_PREFIX_PATH=${unpacked}" "-Dpugixml_DIR=${pugixml_DIR}"
             "-DURDF=${SOURCE}/tests/data/dynamics/urdf-cases/fixed_tool.urdf"
             "-DEXPECTED=: -14[.]2245" ${no_libraries})

set(consumer mesh_consumer)
set(options "-DCMAKE_PREFIX_PATH=${unpacked}" "-Dpugixml_DIR=${pugixml_DIR}")
run_consumer(with_meshes ${options})

execute_process(COMMAND "${CMAKE_COMMAND}" -S "${SOURCE}/tests/packaging/${consumer}" -B without
                        "-DEigen3_DIR=${Eigen3_DIR}" ${options} ${no_libraries}
                WORKING_DIRECTORY "${WORK}" OUTPUT_QUIET ERROR_VARIABLE errors)
if(NOT errors MATCHES "libassimp-dev")
  message(FATAL_ERROR "Without assimp, the component meshes must fail and say why:\n${errors}")
endif()
