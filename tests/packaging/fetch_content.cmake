# FetchContent works from a git URL. The repository is made here from the working tree, so the
# test sees uncommitted changes and needs no .git in the source tree.

cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

# Neither the user's git settings nor a calling git hook's repository may take part.
set(ENV{GIT_CONFIG_GLOBAL} "${WORK}/no-config")
unset(ENV{GIT_DIR})
unset(ENV{GIT_INDEX_FILE})
unset(ENV{GIT_WORK_TREE})

foreach(entry IN ITEMS CMakeLists.txt LICENSE cmake examples include tests)
  file(COPY "${SOURCE}/${entry}" DESTINATION "${WORK}/repository")
endforeach()
set(git "${GIT}" -C repository -c user.name=test -c user.email=test@example.invalid)
run(${git} init --quiet)
run(${git} add --all)
run(${git} commit --quiet --message Snapshot)
run(${git} tag snapshot)

run_consumer(fetched "-DREPOSITORY=file://${WORK}/repository" ${no_libraries})

set(consumer mesh_consumer)
run_consumer(with_meshes "-DREPOSITORY=file://${WORK}/repository" "-Dpugixml_DIR=${pugixml_DIR}")
set(consumer consumer)

# A parent that has its own Eigen target needs no Eigen package.
configure_consumer(own_eigen "-DREPOSITORY=file://${WORK}/repository" -DOWN_EIGEN=ON
                   -DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON --no-warn-unused-cli)
