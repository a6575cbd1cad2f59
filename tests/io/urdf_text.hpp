// Pieces of URDF text, and the loader compiled once for all its tests.
#pragma once

#include <linkwork/io/urdf.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace urdf_text {

using Text = const std::string&;

inline const std::string cases = LINKWORK_TEST_DATA "/dynamics/urdf-cases/";

/// The parts start on line 2, and each link and joint is one line.
std::string robot(Text parts);
std::string link(Text name, Text inside = "");
std::string joint(Text name, Text type, Text parent, Text child, Text inside = "");

/// An <inertial> of 2 kg at 0.5 m along x.
std::string weight();

/// "base" on line 2, "arm" on line 3 and the continuous joint "shoulder" on line 4.
std::string pendulum(Text in_arm, Text in_shoulder = "", Text more_parts = "");

lw::Model<> parse(Text text, const lw::UrdfOptions& options = {});
lw::Model<> load(Text path);
lw::Urdf read(Text text);
lw::RobotShapes shapes(Text text);

/// The message of the lw::Error that reading the model and the shapes throws, or else "accepted".
std::string refusal(Text text, const lw::UrdfOptions& options = {});
std::string refusal_of_file(Text path);

void check_says(Text message, std::initializer_list<const char*> parts);

/// CHECKs that both have the same frames and coordinates, and give the same in every call.
void check_same_robot(const lw::Model<>& actual, const lw::Model<>& expected);

}  // namespace urdf_text
