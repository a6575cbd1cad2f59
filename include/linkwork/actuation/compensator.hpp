// The rate and travel of helical springs, alone and in a circular groove around a joint.
// Wire stress, buckling and rubbing are not modelled. These calls are for set-up.
#pragma once

#include <cmath>
#include <linkwork/actuation/detail/coils.hpp>

namespace linkwork {

/// A coil's rate, k = G d^4 / (8 D^3 n) [N/m]. Throws Error for a size that is not positive and
/// finite.
[[nodiscard]] inline double coil_rate(const Coil& coil) {
  detail::check_coil(coil);
  return detail::rate_per_wire(coil) * std::pow(coil.wire_diameter, 4);
}

/// The length at which a coil's turns touch [m]. Throws Error for a size that is not positive and
/// finite.
[[nodiscard]] inline double solid_length(const Coil& coil) {
  detail::check_coil(coil);
  return coil.total_turns * coil.wire_diameter;
}

/// The rate n k r^2 [N m/rad] of `count` springs of `rate` [N/m] in a groove of `radius` [m].
/// Throws Error for a size that is not positive and finite.
[[nodiscard]] inline double compensator_rate(int count, double rate, double radius) {
  const detail::Check check{"spring", "compensator"};
  check.positive("count", count);
  check.positive_finite("rate", rate);
  check.positive_finite("radius", radius);
  return count * rate * radius * radius;
}

/// A compensator's rate [N m/rad], from the wire of its coils. Throws Error for a size that is not
/// positive and finite.
[[nodiscard]] inline double compensator_rate(const Compensator& compensator) {
  return compensator_rate(compensator.count, coil_rate(compensator.coil), compensator.radius);
}

/// How far a compensator turns from relaxed to solid coils [rad]. Throws Error for a bad size, or
/// if the coils are solid to begin with.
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

/// The compensator with the wire diameter that gives it `rate` [N m/rad]. Throws Error for a bad
/// size or rate, or if that wire is too thick for the coil.
[[nodiscard]] inline Compensator with_rate(Compensator compensator, double rate) {
  detail::check_groove(compensator);
  detail::Check{"spring", "compensator"}.positive_finite("rate", rate);
  compensator.coil.wire_diameter = detail::wire_for(compensator, rate);
  detail::check_coil(compensator.coil);
  return compensator;
}

}  // namespace linkwork
