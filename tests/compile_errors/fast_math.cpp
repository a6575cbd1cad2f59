// error: linkwork cannot be built with -ffast-math
// flags: -ffast-math
#include <linkwork/linkwork.hpp>
