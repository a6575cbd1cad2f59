// Compares a monitor's check with a plain loop over all pairs.
#pragma once

#include "support/catch.hpp"
#include "support/cell.hpp"

namespace support {

inline void check_against_plain_loop(const Cell& cell, const VectorXd& q) {
  constexpr double tolerance = 1e-12;
  const auto outside = [&](int shape, const Vector3d& p) {
    return cell.distance(lw::Sphere{p, 0}, shape);
  };
  const lw::Clearance clearance = cell.check(q);
  const List<Measured>& pairs = cell.measure(q);
  REQUIRE(clearance.valid());
  REQUIRE(std::ssize(clearance.groups()) == cell.monitor().group_count());

  int group = 0;
  for (const lw::Proximity& found : clearance.groups()) {
    Measured best{{}, group, infinity, infinity};
    for (const Measured& entry : pairs) {
      if (entry.group == group && entry.distance < best.distance - tolerance) best = entry;
    }
    ++group;
    CHECK(found.pair == best.pair);
    CHECK(found.stop == (best.slack <= 0));
    if (best.pair.moving < 0) {
      CHECK(found.distance == infinity);
      continue;
    }
    const double error = tolerance + best.doubt;
    CHECK(std::abs(found.distance - best.distance) <= error);
    CHECK(std::abs((found.on_other - found.on_moving).norm() - std::abs(best.distance)) <= error);
    const double astray = tolerance + std::sqrt(best.doubt);
    CHECK(outside(best.pair.moving, found.on_moving) <= astray);
    CHECK(outside(best.pair.other, found.on_other) <= astray);
  }

  bool any = false;
  for (int moving = 0; moving < cell.monitor().shape_count(); ++moving) {
    if (moving >= cell.monitor().moving_count() && !cell.monitor().is_attached(moving)) continue;
    const bool close = std::ranges::any_of(pairs, [&](const Measured& entry) {
      return entry.slack <= 0 && (entry.pair.moving == moving || entry.pair.other == moving);
    });
    CHECK(clearance.too_close(moving) == close);
    any = any || close;
  }
  CHECK(clearance.stop() == any);
}

}  // namespace support
