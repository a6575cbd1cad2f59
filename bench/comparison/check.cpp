// Makes sure that the contenders of a row compute the same thing.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <sstream>
#include <stdexcept>

#include "driver.hpp"

namespace bench {
namespace {

Record results_of(const Contender& contender) {
  Record record;
  contender.sweep({.mode = Mode::record, .record = &record});
  return record;
}

/// Says how two records differ, or nothing if they agree. NaN agrees with nothing.
std::string difference(const Record& found, const Record& expected, double tolerance) {
  const auto same_size = [](const auto& a, const auto& b) { return a.size() == b.size(); };
  if (found.empty() || !std::ranges::equal(found, expected, same_size)) {
    return "its results differ in number or size";
  }
  for (std::size_t k = 0; k < expected.size(); ++k) {
    double scale = 1;
    for (const double entry : expected[k]) scale = std::max(scale, std::abs(entry));
    for (std::size_t i = 0; i < expected[k].size(); ++i) {
      if (std::abs(found[k][i] - expected[k][i]) <= tolerance * scale) continue;
      const std::size_t per_state = expected.size() / state_count;
      std::ostringstream text;
      text.precision(17);
      text << "in state " << k / per_state << ", entry " << i << " of result " << k % per_state
           << " is " << found[k][i] << ", not " << expected[k][i];
      return text.str();
    }
  }
  return {};
}

std::string name_of(const Contender& contender) {
  return contender.library + " (" + contender.form + ", " + contender.compiler + ")";
}

/// Says how a contender differs from the reference, whose results are given, or nothing.
std::string fault_of(const Contender& contender, const Contender& reference,
                     const Record& expected) {
  const Record found = results_of(contender);
  if (!contender.entry.same_result) return {};  // It has checked itself.
  const std::string fault = difference(found, expected, reference.tolerance);
  if (fault.empty()) return {};
  return name_of(contender) + " disagrees with " + name_of(reference) + ": " + fault;
}

}  // namespace

void check(const Row& row) {
  const Contender& reference = *row.runners.front().contender;
  const Record expected = results_of(reference);
  for (const Runner& runner : row.runners) {
    const std::string fault = fault_of(*runner.contender, reference, expected);
    if (!fault.empty())
      throw std::runtime_error(row.entry.call + " on " + row.robot + ": " + fault);
  }
}

bool is_confirmed(const Row& row, std::vector<std::string>& remarks) {
  const std::string subject = row.robot + ", " + row.entry.call;
  try {
    const Contender& reference = *row.runners.back().contender;
    const Record expected = results_of(reference);
    bool peer_agrees = false;
    std::string peer_fault;
    for (const Runner& runner : row.runners) {
      const std::string fault = fault_of(*runner.contender, reference, expected);
      if (runner.contender->role == Role::ours) {
        if (!fault.empty()) throw std::runtime_error(fault);
      } else if (fault.empty()) {
        peer_agrees = true;
      } else if (peer_fault.empty()) {
        peer_fault = fault;
      }
    }
    if (!peer_agrees) throw std::runtime_error(peer_fault);
    if (!peer_fault.empty()) remarks.push_back(subject + " is timed, though " + peer_fault);
    return true;
  } catch (const std::runtime_error& error) {
    remarks.push_back(subject + " is left out: " + error.what());
    return false;
  }
}

}  // namespace bench
