// Measures how much stack a call takes.
#pragma once

#include <cstddef>
#include <functional>

namespace support {

/// False where the figure would say nothing: without optimisation, or under a sanitizer.
bool can_measure_stack();

/// The deepest that the call writes to the stack [bytes], up to 1 MB. It is called twice.
std::size_t stack_used_by(std::function<void()> call);

}  // namespace support
