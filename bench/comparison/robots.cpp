// Hands the peers the same DH tables that linkwork is given.
#include <span>

#include "../support/chain.hpp"
#include "driver.hpp"
#include "robots/panda.hpp"
#include "robots/ur5.hpp"

namespace bench {
namespace {

Link describe(const linkwork::DhRow& row) {
  const auto& [x, y, z] = row.body.com;
  const auto& I = row.body.inertia;
  return {.prismatic = row.type == linkwork::JointType::prismatic,
          .a = row.a,
          .alpha = row.alpha,
          .d = row.d,
          .theta = row.theta,
          .mass = row.body.mass,
          .com = {x, y, z},
          .inertia = {I.xx, I.yy, I.zz, I.xy, I.xz, I.yz}};
}

Robot describe(const char* name, linkwork::Dh convention, std::span<const linkwork::DhRow> rows) {
  Robot robot;
  robot.name = name;
  robot.modified_dh = convention == linkwork::Dh::modified;
  for (const linkwork::DhRow& row : rows) robot.links.push_back(describe(row));
  robot.path = smooth_trajectory(static_cast<int>(rows.size()));
  return robot;
}

}  // namespace

std::vector<Robot> describe_robots() {
  return {describe("UR5", linkwork::Dh::standard, robots::ur5_rows),
          describe("Panda", linkwork::Dh::modified, robots::panda_rows),
          describe("chain30", linkwork::Dh::standard, chain_rows(30)),
          {.name = "rig", .links = {}, .path = {}}};  // Its contenders bring their own states.
}

}  // namespace bench
