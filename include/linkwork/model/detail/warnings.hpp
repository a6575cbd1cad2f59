// What is odd about a model, in sentences.
#pragma once

#include <cmath>
#include <linkwork/math/detail/fail.hpp>
#include <linkwork/model/detail/tables.hpp>
#include <linkwork/model/detail/units.hpp>
#include <vector>

namespace linkwork::detail {

using Warnings = std::vector<std::string>;

inline constexpr std::string_view in_degrees = " is read as radians, but seems to be in degrees";
inline constexpr std::string_view in_millimetres =
    " is read as metres, but seems to be in millimetres";

void warn_of_frames(const auto& tables, Warnings& warnings) {
  for (int i = 0; i < tables.frames.size(); ++i) {
    const FrameEntry& frame = tables.described.frames[i];
    std::string owner = text("link '", frame.name.in(tables.text), "': ");
    const auto warn = [&](const auto&... parts) { warnings.push_back(text(owner, parts...)); };
    if (frame.breaks_triangle) {
      warn("no real body has this inertia: its principal moments break the triangle inequality");
    }
    if (frame.inertia_without_mass) warn("it has inertia but no mass");

    if (i > 0 && tables.described.link_of(i) == i) {
      owner = text("joint '", tables.joint_rows[frame.joint].name.in(tables.text), "' and ", owner);
    }
    if (frame.odd_angle != 0) warn("an angle of ", frame.odd_angle, in_degrees);
    if (frame.odd_length != 0) warn("a length of ", frame.odd_length, in_millimetres);
  }
}

/// For a joint that follows one coordinate: the range that its limits leave, if they narrow it.
inline std::string narrowing(const Limits& joint, double ratio, double offset,
                             std::string_view leader_name, const JointRow& leader_row) {
  const Limits& leader = leader_row.limits;
  const double a = (joint.lower - offset) / ratio;
  const double b = (joint.upper - offset) / ratio;
  const double lower = std::max(leader.lower, std::min(a, b)) + 0.0;  // never -0
  const double upper = std::min(leader.upper, std::max(a, b)) + 0.0;
  const auto differs = [&](double x, double y) {
    // A coordinate such as a motor's is meant to get the bounds that it lacks from its joints.
    if (leader_row.is_free && !is_finite(y)) return false;
    return x != y && std::abs(x - y) > 1e-6 * (std::abs(x) + std::abs(offset / ratio));
  };
  if (!differs(lower, leader.lower) && !differs(upper, leader.upper)) return {};
  return text("its limits narrow those of '", leader_name, "', which it follows, from ",
              leader.lower, " to ", leader.upper, "; ",
              lower > upper ? "no position is left"
                            : text("the range that is left is ", lower, " to ", upper));
}

void warn_of_joints(const auto& tables, Warnings& warnings) {
  bool has_radians = false;
  for (int i = 0; i < tables.joints; ++i) {
    const Limits& limits = tables.joint_rows[i].limits;
    const double range = limits.upper - limits.lower;
    has_radians |= !tables.links[i].slides && range > 0 && range < deg(722);
  }

  for (int i = 0; i < tables.joints; ++i) {
    const JointRow& row = tables.joint_rows[i];
    const auto& link = tables.links[i];
    const auto warn = [&](const auto&... parts) {
      warnings.push_back(text("joint '", row.name.in(tables.text), "': ", parts...));
    };
    if (row.limits.lower == row.limits.upper) {
      warn("its lower and upper limits are both ", row.limits.lower);
    }

    // A massless slide stands for a vehicle's travel, and 50 or 100 among radians for a wheel's.
    const bool may_be_endless =
        link.slides ? tables.masses[1 + i].body.m == 0 && tables.scale.mass > 0
                    : has_radians && (row.limits.upper == 50 || row.limits.upper == 100);
    const std::string_view unit = link.slides ? in_millimetres : in_degrees;
    if (const double bound = odd_bound(row.limits, link.slides, may_be_endless); bound != 0) {
      warn("a limit of ", bound, unit);
    }
    const auto offset = as<double>(link.offset);
    if (link.slides ? std::abs(offset) >= unlikely_length : seems_degrees(offset)) {
      warn("a coupling offset of ", offset, unit);
    }

    if (link.end_term != link.first_term + 1) continue;
    const auto& term = tables.terms[link.first_term];
    const JointRow& leader = tables.coordinate_rows[term.coordinate];
    const std::string narrowed =
        narrowing(row.limits, as<double>(term.ratio), offset, leader.name.in(tables.text), leader);
    if (!narrowed.empty()) warn(narrowed);
  }
}

Warnings warnings_of(const auto& tables) {
  Warnings warnings;
  warn_of_frames(tables, warnings);
  warn_of_joints(tables, warnings);
  if (const double gravity = largest_entry(tables.gravity_W); gravity > 5000 && gravity < 20000) {
    warnings.push_back(text("a gravity of ", gravity, " per second squared", in_millimetres));
  }

  // The added ones follow the names, each with a zero at its end.
  for (const char* next = tables.text.begin() + tables.name_bytes; next < tables.text.end();) {
    const char* const end = std::find(next, tables.text.end(), '\0');
    warnings.emplace_back(next, end);
    next = std::min(end, tables.text.end() - 1) + 1;
  }
  if (tables.warnings_cut)
    warnings.emplace_back("this fixed-size model has no room for more warnings");
  return warnings;
}

}  // namespace linkwork::detail
