# Every test has one label: unit, standalone, compile_error, docs, layout, packaging or example.

include("${Catch2_DIR}/Catch.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/doc_tests.cmake")
find_package(Threads REQUIRED)

add_library(linkwork_test_settings INTERFACE)
target_include_directories(linkwork_test_settings INTERFACE . "${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(linkwork_test_settings INTERFACE
                           "LINKWORK_TEST_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\""
                           "LINKWORK_ROBOT_DIR=\"${LINKWORK_ROBOT_DIR}\""
                           "LINKWORK_LOG_DIR=\"${LINKWORK_LOG_DIR}\"")
target_link_libraries(linkwork_test_settings INTERFACE
                      linkwork::urdf linkwork_warnings Threads::Threads)

# Unit tests: one Catch2 program, from support/ and the folders that mirror the library.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(FILTER sources EXCLUDE REGEX "^(compile_errors|data|fuzz|gltf|inspect|instructions|packaging|standalone|targets)/")
add_executable(linkwork_tests)
target_link_libraries(linkwork_tests PRIVATE
                      linkwork_test_settings linkwork::meshes linkwork::view Catch2::Catch2)
target_compile_definitions(linkwork_tests PRIVATE
                           LINKWORK_CATCH2_MAJOR=${Catch2_VERSION_MAJOR} CATCH_CONFIG_FAST_COMPILE)

# Takes the files that match `regex` out of `sources` and compiles them as one, with the flags that
# follow. A file with a header of its own name defines that header's functions, so it gets no
# namespace, and comes last so that its private names reach no test.
function(linkwork_add_unit name regex)
  set(files ${sources})
  list(FILTER files INCLUDE REGEX "${regex}")
  list(FILTER sources EXCLUDE REGEX "${regex}")
  set(sources ${sources} PARENT_SCOPE)
  set(text "")
  set(definitions "")
  foreach(file IN LISTS files)
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    cmake_path(REPLACE_EXTENSION source hpp OUTPUT_VARIABLE header)
    if(EXISTS "${header}" OR file MATCHES "^support/")
      string(APPEND definitions "#include \"${source}\"\n")
    else()
      string(MAKE_C_IDENTIFIER "${file}" namespace)
      linkwork_append_source(${namespace} "${source}")
    endif()
  endforeach()
  set(unit "${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp")
  linkwork_write("${unit}" "${text}${definitions}")
  target_sources(linkwork_tests PRIVATE "${unit}")
  set_source_files_properties("${unit}" PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# Of two copies of a function the linker keeps the first, so the most optimised unit comes first.
set(apart support/allocations.cpp dynamics/without_simd.cpp)  # They redefine malloc and a macro.
list(REMOVE_ITEM sources ${apart})
linkwork_add_unit(cycle
  "^(support/(model_subject|cell|stack)|dynamics/(stack|static)|examples/controller)[.]|^collision/")
set(numerics "^(support|geometry|kinematics|identification)/|^io/.*(mesh|view)|^examples/cell")
if(LINKWORK_QUICK_TESTS)
  linkwork_add_unit(numerics "${numerics}" ${linkwork_light})
  linkwork_add_unit(drivers . ${linkwork_lightest})
  set_source_files_properties(dynamics/without_simd.cpp PROPERTIES COMPILE_OPTIONS -O0)
else()
  set(rare dynamics/lagrangian_autodiff.cpp dynamics/lagrangian_contract.cpp
           dynamics/lagrangian_types.cpp floating/types.cpp)  # They are too slow to optimise in any build.
  list(REMOVE_ITEM sources ${rare})
  linkwork_add_unit(numerics "${numerics}")
  linkwork_add_unit(drivers .)
  set(sources ${rare})
  linkwork_add_unit(rare . ${linkwork_lightest})
endif()
target_sources(linkwork_tests PRIVATE ${apart})

if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(linkwork_tests PRIVATE Catch2::Catch2WithMain)
else()
  # A header-only Catch2 compiles into this file, and is slow to optimise.
  target_sources(linkwork_tests PRIVATE main.cpp)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

catch_discover_tests(linkwork_tests PROPERTIES LABELS unit)

# Standalone tests: a program each. Exit 0 passes and 77 skips. A first line `// flags: FLAGS`
# adds compiler flags.
file(GLOB sources CONFIGURE_DEPENDS standalone/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(standalone_${name} "${source}")
  target_link_libraries(standalone_${name} PRIVATE linkwork_test_settings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  if(text MATCHES "^// flags: ([^\n]+)")
    separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_1}")
    # Source options come last on the command line, so they override the build type's.
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${flags}")
  endif()
  add_test(NAME standalone/${name} COMMAND standalone_${name})
  set_tests_properties(standalone/${name} PROPERTIES LABELS standalone SKIP_RETURN_CODE 77)
endforeach()

# Code that must not compile.
file(GLOB sources CONFIGURE_DEPENDS compile_errors/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_test(NAME compile_error/${name} COMMAND "${CMAKE_COMMAND}"
    "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DSOURCE=${source}"
    "-DINCLUDES=$<TARGET_PROPERTY:linkwork_test_settings,INTERFACE_INCLUDE_DIRECTORIES>"
    -P "${PROJECT_SOURCE_DIR}/cmake/expect_compile_error.cmake")
  set_tests_properties(compile_error/${name} PROPERTIES LABELS compile_error)
endforeach()

# Includes point one way.
add_test(NAME layout/includes COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}/include/linkwork"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/includes.cmake")
set_tests_properties(layout/includes PROPERTIES LABELS layout)

# The code in the documentation.
file(GLOB pages CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  linkwork_add_doc_tests("${page}")
endforeach()

# The cell's hand must stop inside the fixture. The manual reads the arm that this run leaves.
add_test(NAME example/cell/stop COMMAND ${linkwork_runner} cell --output .)
set_tests_properties(example/cell/stop PROPERTIES LABELS example FIXTURES_SETUP small_arm
  PASS_REGULAR_EXPRESSION "'hand/0' 1[67][.0-9]* mm from the fixture.*retreated.*cell.glb.*in its place.*slid 3[0-9][0-9] mm.* 6 mm away.* in 0 cycles.*pick_and_place.glb")
set_tests_properties(docs/README_snippets docs/meshes_snippets PROPERTIES FIXTURES_REQUIRED small_arm)

add_subdirectory(inspect)
add_subdirectory(packaging)
