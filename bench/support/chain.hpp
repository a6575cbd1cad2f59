// Long robots with no special geometry to exploit.
#pragma once

#include <cstddef>
#include <linkwork/model/dh.hpp>
#include <random>
#include <vector>

namespace bench {

/// A revolute chain in standard DH with seeded lengths, twists, offsets and bodies.
inline std::vector<linkwork::DhRow> chain_rows(int joints) {
  // The standard fixes the engine's output but not that of its distributions.
  std::mt19937 engine(1);
  const auto between = [&engine](double low, double high) {
    return low + (high - low) * static_cast<double>(engine()) * 0x1p-32;
  };
  const auto length = [&] { return between(-0.2, 0.2); };
  const auto angle = [&] { return between(-3, 3); };
  const auto moment = [&] { return between(0.02, 0.03); };
  const auto product = [&] { return between(-0.002, 0.002); };

  std::vector<linkwork::DhRow> rows(static_cast<std::size_t>(joints));
  for (linkwork::DhRow& row : rows) {
    row = {.a = length(),
           .alpha = angle(),
           .d = length(),
           .theta = angle(),
           .body = {.mass = between(1, 3),
                    .com = {length(), length(), length()},
                    .inertia = {moment(), moment(), moment(), product(), product(), product()}}};
  }
  return rows;
}

}  // namespace bench
