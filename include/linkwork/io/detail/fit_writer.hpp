// Puts fitted values into the links and joints of a document.
#pragma once

#include <charconv>
#include <linkwork/identification/detail/thresholds.hpp>
#include <linkwork/io/detail/fit_reader.hpp>
#include <linkwork/io/detail/replace_file.hpp>
#include <linkwork/io/urdf.hpp>
#include <sstream>

namespace linkwork::detail {

class FitWriter {
 public:
  /// With an element for each link and joint, and nothing else.
  explicit FitWriter(const FittedRobot& fit) : fit_(fit), model_(fit.model) {
    check_fit(fit);
    document_.append_child(std::string(bare_fit_root).c_str());
    for (int i = 0; i < model_.frame_count(); ++i) {
      if (model_.frame_joint(Frame(i)) >= 0) write_body(Frame(i));
    }
    write_joints();
  }

  FitWriter(const FittedRobot& fit, const std::filesystem::path& source)
      : fit_(fit), model_(fit.model), source_(source.string()) {
    check_fit(fit);
    const std::string text = read_bytes(source, "a URDF");
    check_size(source_, text.size(), max_urdf_bytes);
    const XmlFile checked(text, source_);
    robot_element(checked);
    constexpr unsigned verbatim = (pugi::parse_full | pugi::parse_ws_pcdata) & ~pugi::parse_eol;
    encoding_ = document_.load_buffer(text.data(), text.size(), verbatim).encoding;
    for (int i = 0; i < model_.frame_count(); ++i) {
      if (model_.frame_joint(Frame(i)) >= 0 && differs(checked, Frame(i))) write_body(Frame(i));
    }
    write_joints();
  }

  std::string bytes() const {
    std::ostringstream out;
    const bool is_wide = encoding_ != pugi::encoding_utf8 && encoding_ != pugi::encoding_latin1;
    const unsigned layout =
        source_.empty() ? pugi::format_default : pugi::format_raw | pugi::format_no_declaration;
    document_.save(out, "  ", layout | (is_wide ? pugi::format_write_bom : 0), encoding_);
    return out.str();
  }

 private:
  bool differs(const XmlFile& file, Frame frame) const {
    const std::string name(model_.frame_name(frame));
    const Element link(file, file.document().document_element().find_child_by_attribute(
                                 "link", "name", name.c_str()));
    TreeRow row;
    if (const Element inertial = link.child("inertial")) read_inertial(inertial, 0, row);
    const Body given = moved(to_pose(Origin{row.body.com, row.inertia_rpy}.placement()),
                             Body{row.body.mass, {}, row.body.inertia});
    const auto numbers = [](const Body& body) {
      const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
      return Eigen::Vector<double, 10>(body.mass, body.mass * body.com.x, body.mass * body.com.y,
                                       body.mass * body.com.z, xx, yy, zz, xy, xz, yz);
    };
    return (numbers(given) - numbers(model_.frame_body(frame))).norm() >
           1e-14 * numbers(given).norm();
  }

  pugi::xml_node find(const char* kind, std::string_view name) {
    pugi::xml_node robot = document_.document_element();
    const std::string own(name);
    if (const pugi::xml_node found = robot.find_child_by_attribute(kind, "name", own.c_str()))
      return found;
    if (!source_.empty()) {
      fail(source_, ": it has no ", kind, " '", name,
           "', which the fit has; write the fit without a URDF file");
    }
    pugi::xml_node added = robot.append_child(kind);
    added.append_attribute("name") = own.c_str();
    return added;
  }

  /// A new child gets a line of its own, indented like the others.
  static pugi::xml_node child(pugi::xml_node parent, const char* name) {
    if (const pugi::xml_node found = parent.child(name)) return found;
    const pugi::xml_node first = parent.first_child(), last = parent.last_child();
    if (first.type() != pugi::node_pcdata || last.type() != pugi::node_pcdata)
      return parent.append_child(name);
    parent.insert_copy_before(first, last);
    return parent.insert_child_before(name, last);
  }

  /// With the fewest digits that read back as the same number.
  static void set(pugi::xml_node node, const char* name, std::span<const double> numbers) {
    std::string text;
    for (const double number : numbers) {
      if (!is_finite(number)) fail("the fit's ", name, " is ", number);
      std::array<char, 32> digits{};
      text.append(text.empty() ? "" : " ")
          .append(digits.data(),
                  std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }
    (node.attribute(name) ? node.attribute(name) : node.append_attribute(name)) = text.c_str();
  }
  static void set(pugi::xml_node node, const char* name, double number) {
    set(node, name, std::array{number});
  }

  void write_body(Frame frame) {
    const auto [mass, com, inertia] = model_.frame_body(frame);
    const pugi::xml_node inertial = child(find("link", model_.frame_name(frame)), "inertial");
    pugi::xml_node origin = child(inertial, "origin");
    origin.remove_attribute("quat_xyzw");
    set(origin, "xyz", std::array{com.x, com.y, com.z});
    set(origin, "rpy", std::array<double, 3>{});
    set(child(inertial, "mass"), "value", mass);
    for (const auto& [name, value] : {std::pair{"ixx", inertia.xx},
                                      {"ixy", inertia.xy},
                                      {"ixz", inertia.xz},
                                      {"iyy", inertia.yy},
                                      {"iyz", inertia.yz},
                                      {"izz", inertia.zz}})
      set(child(inertial, "inertia"), name, value);
  }

  void write_joints() {
    const auto fresh = [&](std::string_view joint) {
      pugi::xml_node fitted = child(find("joint", joint), "linkwork_fit");
      fitted.remove_attributes();
      fitted.remove_children();
      set(fitted, "version", 1);
      return fitted;
    };
    for (int j = 0; const FrictionCurve& curve : fit_.curves) {
      const std::string_view name = model_.joint_name(j);
      const auto [viscous, coulomb] = model_.joint_friction(j++);
      set(child(find("joint", name), "dynamics"), "damping", viscous);
      set(child(find("joint", name), "dynamics"), "friction", coulomb);
      const pugi::xml_node fitted = fresh(name);
      set(fitted, "friction_speeds", curve.speeds);
      set(fitted, "friction_shares", curve.shares);
    }
    for (int k = 0; const auto& [offset, load_friction, error] : fit_.drives) {
      const std::string_view name = model_.coordinate_name(k);
      const pugi::xml_node fitted =
          model_.coordinate_joint(k) < 0 ? fresh(name) : find("joint", name).child("linkwork_fit");
      set(fitted, "rotor_inertia", model_.rotor_inertia(k++));
      set(fitted, "torque_offset", offset);
      set(fitted, "load_friction", load_friction);
      set(fitted, "error", error);
    }
    for (const auto& [coordinate, rate, free_position, push, travel] : fit_.springs) {
      pugi::xml_node spring = find("joint", model_.coordinate_name(coordinate))
                                  .child("linkwork_fit")
                                  .append_child("spring");
      set(spring, "rate", rate);
      set(spring, "free_position", free_position);
      spring.append_attribute("push") = spring_pushes[static_cast<std::size_t>(push)];
      if (is_finite(travel)) set(spring, "travel", travel);
    }
  }

  const FittedRobot& fit_;
  const Model<>& model_;
  std::string source_;  // empty if there is none
  pugi::xml_document document_;
  pugi::xml_encoding encoding_ = pugi::encoding_utf8;
};

}  // namespace linkwork::detail
