#include "support/model_lagrangian.hpp"

namespace support {

AnyLagrangian lagrangian_of(const lw::Model<>& model) { return make_lagrangian(model); }

void write_term(const lw::Model<>& model, Term term, const Driven& x, Block out) {
  write_to(model, term, x, out);
}

}  // namespace support
