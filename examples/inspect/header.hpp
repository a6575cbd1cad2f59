// The robot as a header for lw::Static. The file's names appear only inside string literals.
#pragma once

#include "literals.hpp"
#include "robot.hpp"

namespace inspect {

inline Fields fields_of(const lw::Limits& limits) {
  constexpr lw::Limits none;
  return Fields()
      .add("lower", limits.lower, none.lower)
      .add("upper", limits.upper, none.upper)
      .add("velocity", limits.velocity, none.velocity)
      .add("effort", limits.effort, none.effort);
}

inline Fields fields_of(const lw::Body& body) {
  const lw::Inertia& I = body.inertia;
  Fields inertia;
  inertia.add("xx", I.xx).add("yy", I.yy).add("zz", I.zz);
  inertia.add("xy", I.xy).add("xz", I.xz).add("yz", I.yz);
  return Fields()
      .add("mass", body.mass)
      .add("com", body.com)
      .separate_by(",\n              ")
      .nest("inertia", inertia);
}

inline Fields fields_of(const lw::TreeRow& row) {
  constexpr lw::TreeRow plain;
  Fields fields;
  fields.add("link", row.link);
  if (row.parent != plain.parent) fields.code("parent", std::to_string(row.parent));
  fields.add("joint", row.joint).separate_by(",\n     ");
  if (row.type) {
    const bool slides = row.type == lw::JointType::prismatic;
    fields.code("type", slides ? "lw::JointType::prismatic" : "lw::JointType::revolute");
  }
  fields.nest("origin", Fields().add("xyz", row.origin.xyz).add("rpy", row.origin.rpy));
  fields.add("axis", row.axis, plain.axis);
  if (row.locked_at) fields.code("locked_at", literal(*row.locked_at));
  const auto [viscous, coulomb] = row.friction;
  return fields.nest("limits", fields_of(row.limits))
      .nest("friction", Fields().add("viscous", viscous).add("coulomb", coulomb))
      .nest("mimic",
            Fields().add("name", row.mimic.name).add("ratio", row.mimic.ratio, plain.mimic.ratio))
      .add("mimic_offset", row.mimic_offset)
      .nest("body", fields_of(row.body))
      .add("inertia_rpy", row.inertia_rpy)
      .add("rotor_inertia", row.rotor_inertia);
}

/// A fixed-size model holds 64 + 4 MaxJoints frames and 4096 + 256 MaxJoints bytes of names.
inline int max_joints_for(std::span<const lw::TreeRow> rows, const Robot& robot) {
  std::size_t bytes = 0;
  for (const lw::TreeRow& row : rows) {
    bytes += row.link.size();
    if (!moves(row)) continue;
    bytes += row.joint.size();
    if (!row.mimic.name.empty())
      bytes += row.joint.size() + row.mimic.name.size();  // The coupling.
  }
  return std::max({robot.joint_count(), (robot.frame_count() - 64 + 3) / 4,
                   (static_cast<int>(bytes) - 4096 + 255) / 256});
}

inline void print_header(const lw::Urdf& file, const Robot& robot) {
  if (robot.dof() == 0)
    throw std::invalid_argument("the robot has no coordinate, and lw::Static needs at least one");
  const std::string space = namespace_for(file.name());
  std::printf(R"(// Written from a URDF file by linkwork's `inspect --emit-header`.
// Use it as: constexpr linkwork::Static<%s::model> robot;
#pragma once

#include <array>
#include <linkwork/model/static.hpp>
#include <linkwork/model/tree_table.hpp>

namespace %s {

namespace lw = ::linkwork;

inline constexpr std::string_view name = %s;

inline constexpr std::array<lw::TreeRow, %zu> rows{{
)",
              space.c_str(), space.c_str(), literal(file.name()).c_str(), file.rows().size());
  for (const lw::TreeRow& row : file.rows())
    std::printf("    %s,\n", fields_of(row).text().c_str());
  std::printf(R"(}};

inline constexpr auto model = lw::from_tree<%d, %d>(rows);

}  // namespace %s
)",
              robot.dof(), max_joints_for(file.rows(), robot), space.c_str());
}

}  // namespace inspect
