# The inspector writes headers at build time. One program compiles them and loads the same files.

set(inspect ${linkwork_runner} inspect)
list(GET inspect 0 program)

function(linkwork_emit_header name urdf)
  add_custom_command(OUTPUT ${name}.hpp DEPENDS ${program} "${urdf}" VERBATIM
                     COMMAND ${inspect} "${urdf}" --emit-header ${ARGN} > ${name}.hpp)
  target_sources(emitted_header PRIVATE ${name}.hpp)
  string(TOUPPER ${name} macro)
  target_compile_definitions(emitted_header PRIVATE "${macro}_URDF=\"${urdf}\"")
endfunction()

# Writes a robot whose links all hang from "base", each by a joint of the link's name.
function(linkwork_write_star file robot)
  set(text "<robot name='${robot}'><link name='base'/>\n")
  while(ARGN)
    list(POP_FRONT ARGN name type more)
    string(APPEND text "<link name='${name}'/><joint name='${name}' type='${type}'>"
           "<parent link='base'/><child link='${name}'/>${more}</joint>\n")
  endwhile()
  file(CONFIGURE OUTPUT ${file} CONTENT "${text}</robot>\n")
endfunction()

# More frames, and more bytes of names, than a fixed-size model with so few joints holds.
set(frames hinge continuous <origin/>)
foreach(i RANGE 1 71)
  list(APPEND frames frame${i} fixed <origin/>)
endforeach()
linkwork_write_star(many_frames.urdf "" ${frames})
string(REPEAT "n" 900 long)
linkwork_write_star(long_names.urdf "class" a${long} continuous <origin/>
                    b${long} continuous "<mimic joint='a${long}'/>")
linkwork_write_star(rigid.urdf "rigid" plate fixed <origin/>)

set(hostile "${CMAKE_CURRENT_SOURCE_DIR}/hostile.urdf")
add_executable(emitted_header emitted_header.cpp)
linkwork_emit_header(hostile "${hostile}" --lock held=0.4)
linkwork_emit_header(many_frames "${CMAKE_CURRENT_BINARY_DIR}/many_frames.urdf")
linkwork_emit_header(long_names "${CMAKE_CURRENT_BINARY_DIR}/long_names.urdf")
target_include_directories(emitted_header PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(emitted_header PRIVATE linkwork::urdf linkwork_warnings)
# It is slow to optimise. With trigraphs on, an unescaped one changes a name.
target_compile_options(emitted_header PRIVATE -O0 -trigraphs)
add_test(NAME inspect/emitted_header COMMAND emitted_header)
set_tests_properties(inspect/emitted_header PROPERTIES LABELS example)

# Runs the inspector, and looks for a regular expression in what it prints.
function(linkwork_inspect name expected)
  add_test(NAME inspect/${name} COMMAND ${inspect} ${ARGN})
  set_tests_properties(inspect/${name} PROPERTIES LABELS example PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

linkwork_inspect(summary "links: 7, moving joints: 5, coordinates: 4, total mass: 7.75 kg" "${hostile}")
linkwork_inspect(control_characters [[two\\0121ines\\015\\011\\033.*\\342\\200\\256]] "${hostile}")
linkwork_inspect(excess "EXCEEDS.*Effort limits exceeded: 1\n" "${hostile}" --posture 1,0,0,0)
linkwork_inspect(short_posture "has 2 numbers, but the robot has 4" "${hostile}" --posture 1,0)
linkwork_inspect(no_coordinate "the robot has no coordinate" rigid.urdf --emit-header)
add_test(NAME inspect/missing_file COMMAND ${inspect} missing.urdf)
set_tests_properties(inspect/missing_file PROPERTIES LABELS example WILL_FAIL ON)

# The mesh of this robot is in a package that only --package-dir finds.
set(folding "${CMAKE_CURRENT_SOURCE_DIR}/folding.urdf")
file(CONFIGURE OUTPUT share/folding_parts/tip.obj CONTENT
     "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n")
file(CONFIGURE OUTPUT folding.srdf CONTENT
     "<robot name='folding'><disable_collisions link1='arm' link2='forearm'/></robot>")
set(found "${folding}" --package-dir share)
linkwork_inspect(missing_mesh "Holding torques.*arm/0  box.*not examined.*folding_parts" "${folding}")
linkwork_inspect(missing_mesh_header "namespace folding_urdf" "${folding}" --emit-header)
linkwork_inspect(shapes "1 of 1.*base/0  cylinder, radius 0.1, length 0.2.*tip/0  mesh, triangles: 4," ${found})
linkwork_inspect(ignored "watched: 4[.].*\n  base/0  arm/0  .no clear posture parts them.\n\n.*posture: none.* check\n" ${found})
linkwork_inspect(touching "in this posture\n +0  arm/0  forearm/0\n" ${found} --posture 0,3)
linkwork_inspect(neighbours "want to ignore\n +[23][0-9.]+%  arm/0  forearm/0\n" ${found})
linkwork_inspect(srdf "arm  forearm  .disabled by the SRDF.*base/0  arm/0  <-- no clear posture" ${found}
                 --srdf folding.srdf)
linkwork_inspect(view "The picture is in folding.glb" ${found} --view folding.glb)
linkwork_inspect(view_without_mesh "inspect: .*folding_parts" "${folding}" --view folding.glb)
add_test(NAME inspect/missing_mesh_status COMMAND ${inspect} "${folding}")
set_tests_properties(inspect/missing_mesh_status PROPERTIES LABELS example)
