// error: a floating base has no Christoffel symbols
#include <linkwork/dynamics/christoffel.hpp>

void call(const linkwork::Floating<linkwork::Model<>>& robot) {
  const linkwork::Christoffel symbols(robot);
}
