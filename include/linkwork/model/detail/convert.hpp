// Copies tables into another scalar type and capacity, and derives what follows from them.
#pragma once

#include <linkwork/math/detail/fail.hpp>
#include <linkwork/model/detail/lay_out.hpp>
#include <linkwork/model/detail/regroup.hpp>
#include <linkwork/model/detail/topology.hpp>

namespace linkwork::detail {

template <int MaxJoints>
constexpr void check_joint_count(int joints) {
  if (joints > MaxJoints) {
    fail("the robot has ", joints, " moving joints but MaxJoints is ", MaxJoints,
         "; raise it, as in Model<double, Dynamic, ", joints, ">, from_dh<", joints,
         ">(...), load_urdf<", joints, ">(...) or build<Dynamic, ", joints, ">()");
  }
}

template <class P, int N, int MaxJoints>
constexpr void check_fit(const Tables<P, N, MaxJoints>& to, const auto& from) {
  check_joint_count<MaxJoints>(from.links.size());
  if constexpr (N != Dynamic) {
    if (from.rotors.size() != N) {
      fail("the robot has ", from.rotors.size(), " coordinates but N is ", N);
    }
    if (from.frames.size() > to.max_frames || from.name_bytes > to.max_text) {
      fail("the robot has ", from.frames.size(), " frames and ", from.name_bytes,
           " bytes of names, but this fixed-size model holds ", to.max_frames, " and ", to.max_text,
           "; raise MaxJoints, or use Model<>, which has no such limit");
    }
    if (from.described.leaders.size() > to.described.max_leaders) {
      fail("the robot's couplings have ", from.described.leaders.size(), " leaders, but this ",
           "fixed-size model holds ", to.described.max_leaders,
           "; raise MaxJoints, or use Model<>");
    }
  }
}

template <class P, int N, int MaxJoints>
constexpr void convert(Tables<P, N, MaxJoints>& to, const auto& from) {
  check_fit(to, from);
  to.joints = from.links.size();
  to.dof = from.rotors.size();
  to.gravity_G = from.gravity_G;
  to.gravity_W = from.gravity_W;
  to.X_WG = from.X_WG;
  for (const auto& link : from.links) to.links.add(link.template as_prepared<P>());
  to.rotors.add_all(from.rotors);
  to.terms.add_all(from.terms);
  to.frames.add_all(from.frames);
  to.joint_rows.add_all(from.joint_rows);
  to.coordinate_rows.add_all(from.coordinate_rows);
  to.described.add_all(from.described);
  to.scale = from.scale;

  int bytes = from.text.size();
  if (N != Dynamic && bytes > to.max_text) {
    bytes = to.max_text;
    while (bytes > from.name_bytes && from.text[bytes - 1] != '\0') --bytes;
  }
  for (int i = 0; i < bytes; ++i) to.text.add(from.text[i]);
  to.name_bytes = from.name_bytes;
  to.warnings_cut = from.warnings_cut || bytes < from.text.size();

  for (const JointRow& row : to.coordinate_rows) {
    to.coordinates_key = extended(to.coordinates_key, row.name.in(to.text));
  }
  for (int joint = 0; const FrameRow<P>& frame : to.frames) {
    if (frame.link != joint) continue;  // A link's own frame comes before those fixed to it.
    const bool slides = to.links[joint++].slides;
    to.coordinates_key = extended(to.coordinates_key ^ frame.path, slides ? "slides" : "turns");
  }

  to.masses.fill_to(1 + to.joints, {});
  for (int i = 0; i <= to.joints; ++i) to.masses[i].body = from.masses[i].body;
  regroup(to.links.data(), to.masses.data() + 1, to.mass_blocks.data(), to.joints);

  for (int i = 0; i < to.joints; ++i) {
    const LinkRow<P>& link = to.links[i];
    to.has_turns |= link.rest.turn.c != 1 || link.rest.turn.s != 0;
    to.has_slides |= link.slides;
    to.branched |= link.parent != i - 1;
  }
  for (int i = 0; i < padded<P>(to.joints); ++i) {
    decltype(LinkRow<P>::rest) rest = no_pose;
    if (i < to.joints) rest = to.links[i].rest;
    to.turn_cos[i] = rest.turn.c;
    to.turn_sin[i] = rest.turn.s;
    if (i >= MassBlock<P>::size) continue;
    to.rest_x[i] = rest.p.x;
    to.rest_y[i] = rest.p.y;
    to.twist_cos[i] = rest.twist.c;
    to.twist_sin[i] = rest.twist.s;
  }
  relate_links(to);
  place_joints(to);
  order_pivots(to);
  to.arm_with_hand = is_arm_with_hand(to);
  // For a large constexpr model, the rows would take more steps than compilers allow.
  if constexpr (std::same_as<P, double>) {
    if (to.branched && (to.joints <= 20 || !std::is_constant_evaluated())) {
      lay_out(to.two_limbs, to);
      lay_out(to.four_limbs, to);
    }
  }
  to.plain_chain = to.joints > 0 && !to.coupled && !to.branched && !to.has_slides;
  for (const P rotor : to.rotors) to.has_rotors |= rotor != 0;
}

}  // namespace linkwork::detail
