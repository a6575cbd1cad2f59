// Pinocchio's inverse dynamics, which the Makefile builds at plain -O2.

#include "pinocchio_model.hpp"

// The header above must come first.
#include <pinocchio/algorithm/rnea.hpp>

namespace bench {
namespace {

void inverse_dynamics(Workspace& w, const State<>& s, Sink& sink) {
  sink(pin::rnea(w.model, w.data, s.q, s.v, s.a));
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  bench::enter<bench::inverse_dynamics>(contest, "inverse dynamics, both at plain -O2", "rnea");
}
