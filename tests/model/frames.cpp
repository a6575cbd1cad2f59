// Which models a frame serves.

#include <linkwork/dynamics/cycle_terms.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/kinematics/differential_ik.hpp>
#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/tree_table.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

using Rows = std::vector<lw::TreeRow>;

Rows two_link_rows() {
  const lw::Body body{1, {0.2, 0, 0}, {0.1, 0.1, 0.1}};
  const auto turns = lw::JointType::revolute;
  return {{.link = "base"},
          {.link = "upper", .joint = "shoulder", .type = turns, .axis = {0, 1, 0}, .body = body},
          {.link = "hand",
           .parent = 1,
           .joint = "elbow",
           .type = turns,
           .origin = {{0.4, 0, 0}},
           .body = body}};
}

/// What every per-cycle call that takes a frame, a load or a payload gives for this frame.
std::vector<MatrixXd> results_for(const lw::Model<>& model, lw::Frame frame) {
  const VectorXd wrench = column({1, 2, 3, 4, 5, 6});
  const State x{column({0.3, -0.5}), column({1, 2}), column({3, 4}), {{frame, wrench}}};
  const AnySubject bare = subject_of(model);
  const AnySubject laden = subject_of(lw::with_payload(model, {frame, {.mass = 1}}));
  std::vector<MatrixXd> results;
  for (const Call& call : every_call()) {
    if (call.takes_frame || call.takes_loads) results.push_back(call.run(*bare, x, frame));
    results.push_back(call.run(*laden, {x.q, x.v, x.a, {}}, lw::Frame(0)));
  }

  const auto terms = lw::cycle_terms(model, x.q, x.v, frame);
  const auto a = lw::forward_dynamics(model, x.q, x.v, x.a, std::array{lw::Load{frame, wrench}});
  results.push_back(dense(terms.jacobian));
  results.push_back(dense(terms.pose.translation()));
  results.push_back(a ? dense(*a) : dense(column({support::nan})));
  results.push_back(dense(lw::damped_joint_velocity(model, x.q, wrench, frame, 0.1)));
  results.emplace_back(column({lw::manipulability(model, x.q, frame)}));
  results.push_back(
      dense(lw::inverse_kinematics(model, frame, lw::pose(model, x.q, lw::Frame(2)), x.q).q));
  return results;
}

}  // namespace

TEST_CASE("A frame of another robot is refused at set-up and gives NaN in a cycle", "[frames]") {
  const lw::Model<> model = lw::from_tree(two_link_rows());
  std::vector<Rows> others(4, two_link_rows());
  others[0][2].link = "foot";
  others[1][1].link = "thigh";
  others[2][0].link = "pelvis";
  others[3][2].parent = 0;
  for (const Rows& table : others) {
    const lw::Frame foreign = lw::from_tree(table).frame(table[2].link);
    CHECK(foreign == model.frame("hand"));
    CHECK_THROWS_WITH(model.frame_name(foreign), Catch::Matchers::ContainsSubstring("'hand'"));
    for (const MatrixXd& result : results_for(model, foreign)) CHECK(all_nan(result));
  }

  lw::Builder builder;
  builder.add_frame(lw::Builder::base(), "camera");
  const lw::Frame upper = model.frame("upper");
  const auto names_camera = Catch::Matchers::ContainsSubstring("'camera'");
  CHECK_THROWS_WITH(builder.add_joint(upper, {.name = "tilt"}), names_camera);
  CHECK_THROWS_WITH(builder.add_dh(upper, lw::Dh::standard, {}, "tilt"), names_camera);
  CHECK_THROWS_WITH(builder.add_frame(upper, "lens"), names_camera);
  CHECK_THROWS_WITH(builder.add_body(upper, {}), names_camera);
}

TEST_CASE("A frame serves every model with the same names and tree up to it", "[frames]") {
  const lw::Model<> model = lw::from_tree(two_link_rows());
  const lw::Frame hand = model.frame("hand");
  CHECK(model.cast<float>().frame_name(hand) == "hand");

  Rows changed = two_link_rows();
  changed[2].body.mass = 7;
  changed[2].rotor_inertia = 0.5;
  changed.push_back({.link = "tool", .parent = 2});
  for (const lw::Model<>& other :
       {model, lw::Model<>(lw::Model<double, 2>(model)), lw::from_tree(two_link_rows()),
        lw::from_tree(changed),
        lw::from_tree(two_link_rows(), {.gravity = {1, 0, 0}, .base = lw::rotation_x(1)})}) {
    const std::vector<MatrixXd> by_handle = results_for(other, hand);
    const std::vector<MatrixXd> by_index = results_for(other, lw::Frame(2));
    for (std::size_t i = 0; i < by_index.size(); ++i)
      CHECK(difference(by_handle[i], by_index[i]) == 0);
  }
}
