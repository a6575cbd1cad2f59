# Compiles many files as one. Most of a file's compile time goes to reading the headers and to
# instantiating templates that other files use too, and merged files do that once.

# Writes a generated file, and leaves it untouched if nothing has changed.
function(linkwork_write file text)
  file(WRITE "${file}.new" "${text}")
  file(COPY_FILE "${file}.new" "${file}" ONLY_IF_DIFFERENT)
endfunction()

# Appends to the variable `text` the code that includes a source file in a namespace, where its
# names cannot clash with another file's. Its own #include lines come first, outside the namespace.
function(linkwork_append_source namespace source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  cmake_path(GET source PARENT_PATH folder)
  file(STRINGS "${source}" lines REGEX "^#include")
  foreach(line IN LISTS lines)
    if(line MATCHES "\"(.+)\"")
      if(EXISTS "${folder}/${CMAKE_MATCH_1}")
        set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
      endif()
    endif()
    string(APPEND text "${line}  // NOLINT\n")
  endforeach()
  set(text "${text}namespace ${namespace} {\n#include \"${source}\"\n}\n\n" PARENT_SCOPE)
endfunction()

# Tests run a program as `${linkwork_runner} NAME ARGS...`. With LINKWORK_QUICK_TESTS the runner is
# one barely optimised program that holds them all. Otherwise it is empty, and each runs by itself.
set(linkwork_runner "")
if(BUILD_TESTING AND LINKWORK_QUICK_TESTS)
  set(linkwork_runner linkwork_programs)
endif()

add_custom_target(programs)  # Builds each example by itself, whichever way the tests run them.

# Adds a program of one source file, whose main function must end with a return statement.
function(linkwork_add_program name source)
  add_executable(${name} "${source}")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
  if(linkwork_runner)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_property(GLOBAL APPEND PROPERTY linkwork_programs ${name})
  endif()
endfunction()

# Makes the runner, once every program has been added.
function(linkwork_add_runner)
  set(text "#include <string_view>\n\n")
  set(choices "")
  get_property(names GLOBAL PROPERTY linkwork_programs)
  foreach(name IN LISTS names)
    get_target_property(source ${name} SOURCES)
    string(MAKE_C_IDENTIFIER "program_${name}" namespace)
    linkwork_append_source(${namespace} "${source}")
    string(APPEND choices
           "  if (name == \"${name}\") return start(${namespace}::main, argc - 1, argv + 1);\n")
  endforeach()
  linkwork_write("${PROJECT_BINARY_DIR}/programs.cpp" "${text}\
int start(int (*program)(), int, char**) { return program(); }
int start(int (*program)(int, char**), int argc, char** argv) { return program(argc, argv); }

int main(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : \"\";
${choices}  return 127;
}
")
  add_executable(${linkwork_runner} "${PROJECT_BINARY_DIR}/programs.cpp")
  target_include_directories(${linkwork_runner} PRIVATE examples)
  target_link_libraries(${linkwork_runner} PRIVATE linkwork::meshes linkwork::view)
  target_compile_options(${linkwork_runner} PRIVATE ${linkwork_lightest})
endfunction()
