# Turns the ```cpp blocks of a Markdown page into tests. A block with `int main` is a program. The
# other blocks of the page, in order, form the body of one more.
#
# C++ text is full of semicolons and brackets, so it is always quoted and never used as a list.

# A program that is printed whole always compiles alone, exactly as it is printed.
function(linkwork_add_doc_program name kind code)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/docs/${name}.cpp")
  linkwork_write("${source}" "${code}")
  if(kind STREQUAL "whole")
    add_executable(docs_${name} "${source}")
    target_include_directories(docs_${name} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
    add_test(NAME docs/${name} COMMAND docs_${name})
  else()
    linkwork_add_program(docs_${name} "${source}")
    add_test(NAME docs/${name} COMMAND ${linkwork_runner} docs_${name})
  endif()
  target_link_libraries(docs_${name} PRIVATE linkwork::meshes linkwork::view)
  # They only have to compile and run, but a fit takes minutes with no optimisation at all.
  if(name MATCHES "^identification")
    target_compile_options(docs_${name} PRIVATE ${linkwork_lightest})
  else()
    target_compile_options(docs_${name} PRIVATE -O0)
  endif()
  set_tests_properties(docs/${name} PROPERTIES LABELS docs)
endfunction()

# Splits the variable `text` at the first match of `regex`, which it drops. What came before goes
# to `before`, the rest stays in `text`, and `line` advances by the lines consumed.
function(linkwork_read_until regex)
  string(REGEX MATCH "${regex}" mark "${text}")
  if(mark STREQUAL "")
    message(FATAL_ERROR "${page}:${line}: the code block is never closed")
  endif()
  string(FIND "${text}" "${mark}" start)
  string(LENGTH "${mark}" length)
  math(EXPR end "${start} + ${length}")
  string(SUBSTRING "${text}" 0 ${start} before)
  string(SUBSTRING "${text}" ${end} -1 text)
  string(REGEX REPLACE "[^\n]" "" newlines "${before}${mark}")
  string(LENGTH "${newlines}" count)
  math(EXPR line "${line} + ${count}")
  set(before "${before}" PARENT_SCOPE)
  set(text "${text}" PARENT_SCOPE)
  set(line ${line} PARENT_SCOPE)
endfunction()

function(linkwork_add_doc_tests page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
  cmake_path(GET page STEM name)
  file(READ "${page}" text)
  string(PREPEND text "\n")
  set(line 0)
  set(programs 0)
  set(body "")

  set(opening "\n *```cpp *\n")
  while(text MATCHES "${opening}")
    linkwork_read_until("${opening}")
    set(origin "#line ${line} \"${page}\"\n")  # Compiler errors then point into the page.
    linkwork_read_until("\n *```")
    if(before MATCHES "int main")
      math(EXPR programs "${programs} + 1")
      linkwork_add_doc_program(${name}_${programs} whole "${origin}${before}\n")
    else()
      string(APPEND body "${origin}${before}\n")
    endif()
  endwhile()

  if(NOT body STREQUAL "")
    set(head "#include <linkwork/linkwork.hpp>\nnamespace lw = linkwork;")
    while(body MATCHES "\n *(#include[^\n]*|namespace [A-Za-z0-9_]+ = [^\n]*)\n")
      string(APPEND head "\n${CMAKE_MATCH_1}")
      string(REPLACE "${CMAKE_MATCH_0}" "\n\n" body "${body}")
    endwhile()
    linkwork_add_doc_program(${name}_snippets snippets
                             "${head}\nint main() {\n${body}return 0;\n}\n")
  endif()
endfunction()
