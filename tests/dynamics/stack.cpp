// How much stack the per-cycle calls take. Run with -s to see the figures.

#include "support/stack.hpp"

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace support;

TEST_CASE("Each call on a 7-joint run-time model takes under 32 kB of stack", "[stack]") {
  if (!can_measure_stack()) {
    WARN("The stack is measured only in optimised builds without sanitizers.");
    return;
  }
  const lw::Model<> panda = read_reference("dh/panda").model();
  const lw::Frame tool = panda.frame("tool");
  const AnySubject subject = subject_of(panda);
  const State x = Random(8).state(*subject);

  // The figures include the result.
  for (const Call& call : every_call()) {
    CAPTURE(call.name);
    CHECK(stack_used_by([&] { call.run(*subject, x, tool); }) < 32'000);
  }

  volatile double mass = 0;
  CHECK(stack_used_by([&] {
          mass = lw::with_payload(panda, {tool, {.mass = 1}}).total_mass();
        }) < 32'000);
}
