// flags: -fno-exceptions -O0
// Without exceptions a good robot works, and a bad one prints its message and aborts.

#include <linkwork/linkwork.hpp>
#include <vector>

#include "support/aborts.hpp"

namespace lw = linkwork;

namespace {

lw::Model<> lift(double mass) {
  const std::vector<lw::DhRow> rows{{.type = lw::JointType::prismatic, .body = {.mass = mass}}};
  return lw::from_dh(lw::Dh::standard, rows);
}

bool check(bool passed, const char* claim) {
  if (!passed) std::printf("It is not so that %s.\n", claim);
  return passed;
}

}  // namespace

int main() {
  const double weight = lw::gravity_torque(lift(2), Eigen::VectorXd::Zero(1))[0];
  const bool passed =
      check(std::abs(weight - 2 * 9.81) <= 1e-13, "a lift holds its weight") &&
      check(support::aborts_with("link 'link1': mass must not be negative, but is -2",
                                 [] { lift(-2); }),
            "a negative mass aborts") &&
      check(support::aborts_with("no frame named 'hand'", [] { (void)lift(2).frame("hand"); }),
            "an unknown name aborts");
  return passed ? 0 : 1;
}
