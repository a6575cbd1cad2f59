# Each .cpp file here is a program, and so is each folder with a main.cpp. All run as tests.

function(linkwork_add_example name source)
  linkwork_add_program(${name} "${source}")
  add_dependencies(programs ${name})
  target_link_libraries(${name} PRIVATE linkwork::linkwork linkwork_warnings)
  if(BUILD_TESTING)
    add_test(NAME example/${name} COMMAND ${linkwork_runner} ${name})
    set_tests_properties(example/${name} PROPERTIES LABELS example)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  linkwork_add_example(${name} "${source}")
endforeach()

file(GLOB mains CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */main.cpp)
list(REMOVE_ITEM mains cell/main.cpp delta/main.cpp identify/main.cpp inspect/main.cpp
     quadruped/main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH name)
  linkwork_add_example(${name} "${CMAKE_CURRENT_SOURCE_DIR}/${main}")
endforeach()

if(TARGET linkwork::urdf)
  linkwork_add_example(identify "${CMAKE_CURRENT_SOURCE_DIR}/identify/main.cpp")
  target_link_libraries(identify PRIVATE linkwork::urdf)
  if(BUILD_TESTING)
    set_tests_properties(example/identify PROPERTIES PASS_REGULAR_EXPRESSION
      "'shoulder': a rate of 6[2-9].*'elevation': a rate of 6[2-9].*fitted.xml")
  endif()
endif()

if(TARGET linkwork::view)
  foreach(name delta quadruped)
    linkwork_add_example(${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}/main.cpp")
    target_link_libraries(${name} PRIVATE linkwork::view)
  endforeach()
endif()

# These two read meshes and write pictures. The inspector needs a file, so its tests are in
# tests/inspect.
if(TARGET linkwork::meshes AND TARGET linkwork::view)
  linkwork_add_example(cell "${CMAKE_CURRENT_SOURCE_DIR}/cell/main.cpp")
  target_link_libraries(cell PRIVATE linkwork::meshes linkwork::view)
  linkwork_add_program(inspect "${CMAKE_CURRENT_SOURCE_DIR}/inspect/main.cpp")
  add_dependencies(programs inspect)
  target_link_libraries(inspect PRIVATE linkwork::meshes linkwork::view linkwork_warnings)
endif()

# The tests above write to their working folder, which is in the build tree. These try a folder
# name that would break a shell command or a plot script, a bad option, and a lack of gnuplot.
if(BUILD_TESTING)
  add_test(NAME example/six_axis_arm/options COMMAND ${linkwork_runner} six_axis_arm
           --part springs --payload=0 --objective rms --output "it's a \"folder\" `false`")
  add_test(NAME example/six_axis_arm/bad_option COMMAND ${linkwork_runner} six_axis_arm
           --payload -1)
  add_test(NAME example/six_axis_arm/without_gnuplot COMMAND ${linkwork_runner} six_axis_arm
           --part circle --output without_gnuplot)
  set_tests_properties(example/six_axis_arm/options PROPERTIES LABELS example)
  set_tests_properties(example/six_axis_arm/bad_option PROPERTIES LABELS example WILL_FAIL ON)
  set_tests_properties(example/six_axis_arm/without_gnuplot PROPERTIES LABELS example
    ENVIRONMENT "PATH=${CMAKE_CURRENT_BINARY_DIR}" PASS_REGULAR_EXPRESSION "gnuplot is not installed")
endif()
