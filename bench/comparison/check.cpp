// Makes sure that the contenders of a row compute the same thing.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <sstream>
#include <stdexcept>

#include "driver.hpp"

namespace bench {
namespace {

/// Relative to a result's largest entry. It leaves room for the conditioning of forward dynamics.
/// coal iterates, and by default stops within 1e-6.
double tolerance_for(const Contender& reference) {
  return reference.library.starts_with("coal") ? 1e-6 : 1e-10;
}

std::vector<double> results_of(const Contender& contender) {
  std::vector<double> record;
  contender.sweep(Mode::record, record);
  return record;
}

/// Says how two records differ, or nothing if they agree. NaN agrees with nothing.
std::string difference(std::span<const double> found, std::span<const double> expected,
                       double tolerance) {
  std::ostringstream text;
  text.precision(17);
  if (found.empty() || found.size() != expected.size()) {
    text << "it gave " << found.size() << " numbers, not " << expected.size();
    return text.str();
  }
  const std::size_t size = expected.size() / state_count;
  for (std::size_t state = 0; state < state_count; ++state) {
    const auto got = found.subspan(state * size, size);
    const auto wanted = expected.subspan(state * size, size);
    double scale = 1;
    for (const double entry : wanted) scale = std::max(scale, std::abs(entry));
    for (std::size_t i = 0; i < size; ++i) {
      if (std::abs(got[i] - wanted[i]) <= tolerance * scale) continue;
      text << "entry " << i << " of state " << state << " is " << got[i] << ", not " << wanted[i];
      return text.str();
    }
  }
  return {};
}

std::string name_of(const Contender& contender) {
  return contender.library + " (" + contender.form + ", " + contender.compiler + ")";
}

}  // namespace

void check(const Row& row) {
  if (row.call.starts_with("closed-form IK")) {
    // No peer has this call. Its sweep checks each branch while recording, and throws.
    for (const Runner& runner : row.ours) results_of(*runner.contender);
    return;
  }
  const Contender& reference = *row.peers.front().contender;
  const std::vector<double> expected = results_of(reference);
  for (const auto* side : {&row.peers, &row.ours}) {
    for (const Runner& runner : *side) {
      const std::string fault =
          difference(results_of(*runner.contender), expected, tolerance_for(reference));
      if (fault.empty()) continue;
      throw std::runtime_error(row.call + " on " + row.robot + ": " + name_of(*runner.contender) +
                               " disagrees with " + name_of(reference) + ": " + fault);
    }
  }
}

}  // namespace bench
