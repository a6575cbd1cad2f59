// Batches against single calls.

#include "support/catch.hpp"
#include "support/lagrangian.hpp"
#include "support/reference.hpp"

using namespace support;

TEST_CASE("Batches of 0 to 35 states equal single calls", "[lagrangian][batch]") {
  Random random(37);
  for (const lw::Model<>& model : {read_reference("dh/panda").model(),
                                   model_of(random.robot({.coupled = 0.5, .massless = 0}))}) {
    for (int count = 0; count <= 35; ++count) {
      check_batches(*lagrangian_of(model), model, random, count);
    }
  }
}

TEST_CASE("Batches equal single calls on every kind of robot", "[lagrangian][batch]") {
  Random random(38);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    CAPTURE(model.dof(), model.joint_count());
    check_batches(*lagrangian_of(model), model, random, 9);
  }
}

TEST_CASE("A NaN or an infinity spoils only its own column", "[lagrangian][batch]") {
  constexpr int count = 11;
  Random random(39);
  for (const int n : {6, 20}) {
    const AnyLagrangian subject = lagrangian_of(model_of(plain_chain(random, n)));
    List<MatrixXd> inputs(3);
    for (MatrixXd& input : inputs) {
      for (int i = 0; i < count; ++i) append(input, random.vector(n, 2));
    }
    for (const Batch kind : {Batch::gravity, Batch::inverse, Batch::forward}) {
      const auto run = [&](List<MatrixXd> in) {
        MatrixXd out(n, count);
        subject->batch(kind, in[0], in[1], in[2], out);
        return out;
      };
      const MatrixXd clean = run(inputs);
      for (int input = 0; input < (kind == Batch::gravity ? 1 : 3); ++input) {
        for (int spoilt = 0; spoilt < count; ++spoilt) {
          CAPTURE(n, kind, input, spoilt);
          List<MatrixXd> bad = inputs;
          bad[input](random.below(n), spoilt) = spoilt % 2 == 0 ? support::nan : infinity;
          const MatrixXd result = run(bad);
          CHECK(all_nan(part(result, spoilt, 1)));
          for (int i = 0; i < count; ++i) {
            if (i != spoilt) CHECK(difference(part(result, i, 1), part(clean, i, 1)) == 0);
          }
        }
      }
    }
  }
}
