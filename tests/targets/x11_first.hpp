// Included before anything else, this brings X11's macros, such as Status, Bool and None.
#pragma once

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#undef Success  // Eigen asks for this.
