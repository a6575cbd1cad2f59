# Passes if COMPILER refuses SOURCE with the expected message, and briefly. SOURCE begins with
#
#   // error: REGEX
#   // flags: FLAGS   (optional)

cmake_minimum_required(VERSION 3.21)

file(READ "${SOURCE}" text)
if(NOT text MATCHES "^// error: ([^\n]+)(\n// flags: ([^\n]+))?")
  message(FATAL_ERROR "${SOURCE} must begin with `// error: REGEX`.")
endif()
set(expected "${CMAKE_MATCH_1}")
separate_arguments(flags UNIX_COMMAND "${FLAGS} ${CMAKE_MATCH_3}")
list(TRANSFORM INCLUDES PREPEND -I)

set(ENV{LC_ALL} C)  # English messages with plain quotes.
execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only ${INCLUDES} ${flags} "${SOURCE}"
                RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT failed)
  message(FATAL_ERROR "${SOURCE} compiled, but must not.")
endif()

# The file's name is in every message and must not satisfy the regex.
string(REPLACE "${SOURCE}" "<source>" output "${output}")
if(NOT output MATCHES "${expected}")
  message(NOTICE "${output}")
  message(FATAL_ERROR "The compiler's output does not match `${expected}`.")
endif()

string(REGEX REPLACE "[^\n]" "" newlines "${output}")
string(LENGTH "${newlines}" lines)
if(lines GREATER 60)
  message(NOTICE "${output}")
  message(FATAL_ERROR "The compiler's message has ${lines} lines, which is not short.")
endif()
