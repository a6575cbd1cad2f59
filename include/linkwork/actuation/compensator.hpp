// The rate and travel of helical springs, alone and in a circular groove around a joint.
// Wire stress, buckling and rubbing are not modelled.
#pragma once

#include <cmath>
#include <linkwork/actuation/checks.hpp>

namespace linkwork {

/// A helical compression spring of round wire.
struct Coil {
  double wire_diameter = 0;  ///< [m]
  double mean_diameter = 0;  ///< Of the helix, to the middle of the wire [m].
  double active_turns = 0;
  double total_turns = 0;         ///< The closed ends included.
  double shear_modulus = 79.3e9;  ///< [Pa] The default is spring steel's.
};

/// Equal coils in a circular groove, between a fixed plate and one that turns with the coordinate.
struct Compensator {
  int count = 1;
  double radius = 0;    ///< Of the groove [m].
  double free_arc = 0;  ///< The angle that one relaxed coil spans [rad].
  Coil coil = {};
};

namespace detail {

inline void check_winding(const Coil& coil) {
  const Check check{"spring", "coil"};
  check_positive_finite(check, "mean diameter", coil.mean_diameter);
  check_positive_finite(check, "active turns", coil.active_turns);
  check_positive_finite(check, "shear modulus", coil.shear_modulus);
  check.finite("total turns", coil.total_turns);
  if (coil.total_turns < coil.active_turns) {
    check.refuse("total turns must be at least the ", coil.active_turns, " active ones, but are ",
                 coil.total_turns);
  }
}

inline void check_coil(const Coil& coil) {
  check_winding(coil);
  const Check check{"spring", "coil"};
  check_positive(check, "wire diameter", coil.wire_diameter);
  if (coil.wire_diameter >= coil.mean_diameter) {
    check.refuse("wire diameter must be below the mean diameter of ", coil.mean_diameter,
                 ", but is ", coil.wire_diameter);
  }
}

inline void check_groove(const Compensator& compensator) {
  const Check check{"spring", "compensator"};
  check_positive(check, "count", compensator.count);
  check_positive_finite(check, "radius", compensator.radius);
  check_positive_finite(check, "free arc", compensator.free_arc);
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

}  // namespace detail

// These are for set-up, take O(1), and throw Error for a size that is not positive and finite.

/// k = G d^4 / (8 D^3 n) [N/m].
[[nodiscard]] inline double coil_rate(const Coil& coil) {
  detail::check_coil(coil);
  return detail::rate_per_wire(coil) * std::pow(coil.wire_diameter, 4);
}

/// The length at which the turns touch [m].
[[nodiscard]] inline double solid_length(const Coil& coil) {
  detail::check_coil(coil);
  return coil.total_turns * coil.wire_diameter;
}

/// n k r^2 [N m/rad], of `count` springs of `rate` [N/m] in a groove of `radius` [m].
[[nodiscard]] inline double compensator_rate(int count, double rate, double radius) {
  const detail::Check check{"spring", "compensator"};
  detail::check_positive(check, "count", count);
  detail::check_positive_finite(check, "rate", rate);
  detail::check_positive_finite(check, "radius", radius);
  return count * rate * radius * radius;
}

/// Likewise from the wire.
[[nodiscard]] inline double compensator_rate(const Compensator& compensator) {
  return compensator_rate(compensator.count, coil_rate(compensator.coil), compensator.radius);
}

/// The turn from relaxed to solid coils [rad]. It also throws if they are solid to begin with.
[[nodiscard]] inline double compensator_travel(const Compensator& compensator) {
  detail::check_groove(compensator);
  detail::check_coil(compensator.coil);
  const double travel = detail::travel_with(compensator, compensator.coil.wire_diameter);
  if (travel <= 0) {
    detail::fail("spring 'compensator': the coils' solid length of ",
                 solid_length(compensator.coil), " leaves no travel in a free arc of ",
                 compensator.free_arc);
  }
  return travel;
}

/// The compensator with the wire diameter that gives it `rate` [N m/rad].
[[nodiscard]] inline Compensator with_rate(Compensator compensator, double rate) {
  detail::check_groove(compensator);
  detail::check_positive_finite({"spring", "compensator"}, "rate", rate);
  compensator.coil.wire_diameter = detail::wire_for(compensator, rate);
  detail::check_coil(compensator.coil);
  return compensator;
}

}  // namespace linkwork
