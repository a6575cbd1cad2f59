// The checks and formulas behind the calls on coils and compensators.
#pragma once

#include <cmath>
#include <linkwork/actuation/compensator_types.hpp>
#include <linkwork/model/detail/validation.hpp>

namespace linkwork::detail {

inline void check_winding(const Coil& coil) {
  const Check check{"spring", "coil"};
  check.positive_finite("mean diameter", coil.mean_diameter);
  check.positive_finite("active turns", coil.active_turns);
  check.positive_finite("shear modulus", coil.shear_modulus);
  check.finite("total turns", coil.total_turns);
  if (coil.total_turns < coil.active_turns) {
    check.refuse("total turns must be at least the ", coil.active_turns, " active ones, but are ",
                 coil.total_turns);
  }
}

inline void check_coil(const Coil& coil) {
  check_winding(coil);
  const Check check{"spring", "coil"};
  check.positive("wire diameter", coil.wire_diameter);
  if (coil.wire_diameter >= coil.mean_diameter) {
    check.refuse("wire diameter must be below the mean diameter of ", coil.mean_diameter,
                 ", but is ", coil.wire_diameter);
  }
}

inline void check_groove(const Compensator& compensator) {
  const Check check{"spring", "compensator"};
  check.positive("count", compensator.count);
  check.positive_finite("radius", compensator.radius);
  check.positive_finite("free arc", compensator.free_arc);
  check_winding(compensator.coil);
}

/// A coil's rate over the fourth power of its wire diameter.
inline double rate_per_wire(const Coil& coil) {
  return coil.shear_modulus / (8 * std::pow(coil.mean_diameter, 3) * coil.active_turns);
}

/// The wire diameter that gives the compensator this rate.
inline double wire_for(const Compensator& c, double rate) {
  return std::sqrt(std::sqrt(rate / (c.count * c.radius * c.radius * rate_per_wire(c.coil))));
}

inline double travel_with(const Compensator& c, double wire_diameter) {
  return c.free_arc - c.coil.total_turns * wire_diameter / c.radius;
}

}  // namespace linkwork::detail
