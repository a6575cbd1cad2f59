// One call for a whole cycle, beside the four calls that it replaces.
#include "../support/suite.hpp"

namespace bench {
namespace {

template <class Pose, class Jacobian, class Mass, class Bias>
struct SeparateTerms {
  Pose pose;
  Jacobian jacobian;
  Mass mass;
  Bias bias;
};

template <class... Terms>
SeparateTerms(Terms...) -> SeparateTerms<Terms...>;

const Registration registration([] {
  add_call<Forms::model_and_static>("cycle_terms", [](const auto& robot, const auto& s) {
    return lw::cycle_terms(robot.model, s.q, s.v, robot.tool);
  });

  // An aggregate builds each result in place, where a tuple would copy it.
  add_call<Forms::model_and_static>("cycle_terms_separately", [](const auto& robot, const auto& s) {
    return SeparateTerms{lw::pose(robot.model, s.q, robot.tool),
                         lw::jacobian(robot.model, s.q, robot.tool),
                         lw::mass_matrix(robot.model, s.q), lw::bias_torque(robot.model, s.q, s.v)};
  });
});

}  // namespace
}  // namespace bench
