// Payloads, against robots that are built with the mass in place.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

TEST_CASE("Payloads add to their links' mass and leave the model unchanged", "[payload]") {
  for (int seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot bare = random.robot({.joints = seed == 0 ? 64 : 1 + seed % 12});
    const lw::Model<> model = model_of(bare);
    const State x = random.state(*textbook(bare));

    Robot heavier = bare;
    const auto next_payload = [&] {
      const lw::Payload payload{lw::Frame(random.below(model.frame_count())), random.body()};
      heavier.parts[payload.frame.index()].masses.push_back({payload.body});
      return payload;
    };

    const lw::Payload first = next_payload();
    const auto laden = lw::with_payload(model, first);
    check_same(*subject_of(laden), *textbook(heavier), x);
    CHECK(std::abs(laden.total_mass() - model.total_mass() - first.body.mass) <= 1e-12);

    // The inner result is a temporary, which the outer must not refer to.
    const auto stacked = lw::with_payload(lw::with_payload(model, first), next_payload());
    check_same(*subject_of(stacked), *textbook(heavier), x);

    check_same(*subject_of(model), *subject_of(model_of(bare)), x, 0);
  }
}

TEST_CASE("Adding a payload does not allocate", "[payload]") {
  const lw::Model<> model = model_of(Random(14).robot({}));
  const lw::Payload payload{lw::Frame(1), {.mass = 3}};
  double mass = 0;
  CHECK(allocations_during([&] {
          mass = lw::with_payload(lw::with_payload(model, payload), payload).total_mass();
        }) == 0);
  CHECK(std::abs(mass - model.total_mass() - 6) <= 1e-12);
}

TEST_CASE("An invalid payload makes every result NaN", "[payload][errors]") {
  Random random(15);
  const lw::Model<> model = model_of(random.robot({}));
  const State x = random.state(*subject_of(model));
  const lw::Frame frame(1);
  const std::vector<lw::Payload> invalid{{frame, {.mass = -1}},
                                         {frame, {.mass = support::nan}},
                                         {frame, {.mass = infinity}},
                                         {frame, {.mass = 1, .com = {infinity, -infinity, 0}}},
                                         {frame, {.mass = 1, .inertia = {.yy = -1}}},
                                         {frame, {.mass = 1, .inertia = {.xz = support::nan}}},
                                         {lw::Frame(), {.mass = 1}},
                                         {lw::Frame(model.frame_count()), {.mass = 1}}};
  for (std::size_t i = 0; i < invalid.size(); ++i) {
    const auto laden = lw::with_payload(model, invalid[i]);
    CHECK(std::isnan(laden.total_mass()));
    const AnySubject alone = subject_of(laden);
    const AnySubject stacked = subject_of(lw::with_payload(laden, {frame, {.mass = 1}}));
    for (const Call& call : every_call()) {
      CAPTURE(i, call.name);
      CHECK(all_nan(call.run(*alone, x, frame)));
      CHECK(all_nan(call.run(*stacked, x, frame)));
    }
  }
}
