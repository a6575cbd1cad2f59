// error: linkwork cannot be built with -ffinite-math-only
// flags: -ffinite-math-only
#include <linkwork/linkwork.hpp>
