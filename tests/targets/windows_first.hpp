// Included before anything else, this stands in for <windows.h> without NOMINMAX: it defines those
// of its macros whose names a library might use.
#pragma once

#include <cstddef>  // First, since libstdc++ removes min and max once.

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define cdecl
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define ERROR 0
#define ABSOLUTE 1
#define RELATIVE 2
#define Yield()
