// What a helical spring and a compensator are described with.
#pragma once

namespace linkwork {

/// A helical compression spring of round wire.
struct Coil {
  double wire_diameter = 0;       ///< The thickness of the wire [m].
  double mean_diameter = 0;       ///< The diameter of the helix, to the middle of the wire [m].
  double active_turns = 0;        ///< The number of turns that are free to deflect.
  double total_turns = 0;         ///< The number of turns, the closed ends included.
  double shear_modulus = 79.3e9;  ///< The wire's shear modulus [Pa], by default spring steel's.
};

/// Equal coils in a circular groove, between a fixed plate and one that turns with the coordinate.
struct Compensator {
  int count = 1;        ///< The number of coils.
  double radius = 0;    ///< The radius of the groove [m].
  double free_arc = 0;  ///< The angle that one relaxed coil spans [rad].
  Coil coil = {};       ///< The spring, of which there are `count`.
};

}  // namespace linkwork
