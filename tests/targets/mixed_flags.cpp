// One program from two builds of this file: for x86-64, and with -DWIDE_SIDE for AVX2. Each side
// makes objects for the other. Without optimisation little is inlined, so a function that depends
// on the flags but has one name under both would be merged by the linker and show.

#include <linkwork/collision/latch.hpp>
#include <linkwork/geometry/distance.hpp>

#include "workcell.hpp"

using namespace targets;

struct Layout {
  const char* name;
  std::size_t size, alignment;
};

struct Side {
  std::size_t pack_bytes;
  std::vector<Layout> layouts;
  Workcell (*make_workcell)();
  Results (*compute)(const Workcell&, int);
};

Side wide_side();

#define LAYOUT(...) \
  Layout { #__VA_ARGS__, sizeof(__VA_ARGS__), alignof(__VA_ARGS__) }

static Side this_side() {
  return {sizeof(lw::detail::Pack<double>),
          {LAYOUT(Arm), LAYOUT(lw::Model<>), LAYOUT(lw::Model<float>), LAYOUT(lw::Laden<Arm>),
           LAYOUT(lw::Laden<lw::Model<>>), LAYOUT(lw::ClosedFormIk<>),
           LAYOUT(lw::ClosedFormIk<>::Branches), LAYOUT(lw::Monitor<>),
           LAYOUT(lw::Monitor<>::Gradient), LAYOUT(lw::Isometry<double>),
           LAYOUT(lw::JointVector<lw::Model<>>), LAYOUT(lw::JointMatrix<lw::Model<>>),
           LAYOUT(lw::Jacobian<lw::Model<>>), LAYOUT(lw::Shape), LAYOUT(lw::Separation<>),
           LAYOUT(lw::Clearance), LAYOUT(lw::StopLatch), LAYOUT(Workcell), LAYOUT(Results)},
          make_workcell,
          compute};
}

#if defined(WIDE_SIDE)

Side wide_side() { return this_side(); }

#else

int main() {
  const Side narrow = this_side(), wide = wide_side();
  check(narrow.pack_bytes == 16 && wide.pack_bytes == 32, "the sides differ in their packs");
  for (std::size_t i = 0; i < narrow.layouts.size(); ++i) {
    subject = narrow.layouts[i].name;
    require(narrow.layouts[i].size == wide.layouts[i].size, "the same size");
    require(narrow.layouts[i].alignment == wide.layouts[i].alignment, "the same alignment");
  }
  const Workcell from_narrow = narrow.make_workcell(), from_wide = wide.make_workcell();
  for (int step = 0; step < 100; ++step) {
    subject = "step " + std::to_string(step);
    const Results expected = narrow.compute(from_narrow, step);
    check_same(wide.compute(from_narrow, step), expected, step, 1e-12);
    check_same(narrow.compute(from_wide, step), expected, step, 1e-12);
    check_same(wide.compute(from_wide, step), expected, step, 1e-12);
  }
  return finish();
}

#endif
