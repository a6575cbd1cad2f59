// Reads fitted values from the links and joints of a file.
#pragma once

#include <linkwork/identification/fitted_robot.hpp>
#include <linkwork/io/detail/urdf_rows.hpp>

namespace linkwork::detail {

/// The root of a file that has the fitted values and no geometry.
inline constexpr std::string_view bare_fit_root = "linkwork_robot";

inline constexpr std::array<const char*, 3> spring_pushes{"both", "positive", "negative"};

inline FrictionCurve read_curve(const Element& fitted) {
  const FrictionCurve curve{fitted.numbers<4>("friction_speeds"),
                            fitted.numbers<4>("friction_shares")};
  if (std::ranges::min(curve.speeds) <= 0 || std::ranges::min(curve.shares) < 0)
    fitted.refuse("its friction_speeds must be above zero, and its friction_shares not negative");
  return curve;
}

inline FittedDrive read_drive(const Element& fitted) {
  const FittedDrive drive{fitted.number("torque_offset"), fitted.number("load_friction"),
                          fitted.number("error")};
  fitted.check([&](const Check& check) {
    check.not_negative("load_friction", drive.load_friction);
    check.not_negative("error", drive.error);
  });
  return drive;
}

inline Spring read_spring(const Element& spring, int coordinate) {
  const auto* const push = std::ranges::find(spring_pushes, spring.name("push"));
  if (push == spring_pushes.end())
    spring.refuse("a spring's push must be both, positive or negative");
  return {coordinate, spring.number("rate"), spring.number("free_position"),
          static_cast<SpringPush>(push - spring_pushes.begin()),
          spring.number("travel", Spring{}.travel)};
}

/// A frame that the file lacks keeps its body.
inline FittedRobot read_fit(const XmlFile& file, const Model<>& model) {
  const pugi::xml_node robot = file.document().document_element();
  const auto find = [&](const char* kind, std::string_view name) {
    return Element(file, robot.find_child_by_attribute(kind, "name", std::string(name).c_str()));
  };
  const auto fit_of = [&](std::string_view name) {
    const Element fitted = fit_element(find("joint", name));
    if (!fitted)
      fail(file.place(robot), " it has no <linkwork_fit> for '", name,
           "'; was it written by write_fit, for this robot?");
    return fitted;
  };

  FittedRobot fit;
  Builder builder(model);
  for (int i = 0; i < model.frame_count(); ++i) {
    const Element link = find("link", model.frame_name(Frame(i)));
    if (!link || model.frame_joint(Frame(i)) < 0) continue;
    TreeRow row;
    if (const Element inertial = link.child("inertial")) read_inertial(inertial, 0, row);
    builder.set_body(Frame(i), {});
    builder.add_body(Frame(i), {row.body.mass, {}, row.body.inertia},
                     Origin{row.body.com, row.inertia_rpy}.placement());
  }
  for (int j = 0; j < model.joint_count(); ++j) {
    fit.curves.push_back(read_curve(fit_of(model.joint_name(j))));
    const Element dynamics = find("joint", model.joint_name(j)).child("dynamics").leaf();
    builder.set_friction(model.joint_name(j),
                         {dynamics.number("damping", 0), dynamics.number("friction", 0)});
  }
  std::vector<Spring> springs;
  for (int k = 0; k < model.dof(); ++k) {
    const Element fitted = fit_of(model.coordinate_name(k));
    fit.drives.push_back(read_drive(fitted));
    builder.set_rotor_inertia(model.coordinate_name(k), fitted.number("rotor_inertia"));
    for (const pugi::xml_node node : fitted.node().children()) {
      if (std::string_view(node.name()) != "spring")
        fitted.at(node).refuse("<linkwork_fit> holds only <spring> elements");
      springs.push_back(
          read_spring(fitted.at(node).only({"rate", "free_position", "push", "travel"}), k));
    }
  }
  fit.model = builder.build();
  fit.springs = Springs(fit.model, springs);
  return fit;
}

}  // namespace linkwork::detail
