// The friction and the offsets of a fitted robot.
#pragma once

#include <linkwork/math/detail/simd/select.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>
#include <numeric>

namespace linkwork::detail::inline LINKWORK_ISA {

inline constexpr int friction_steps = 4;

/// The step at whose speed the friction of a load sets in.
inline constexpr int load_step = 1;

/// The sign of v, rounded off within each of the speeds.
LINKWORK_INLINE std::array<double, friction_steps> soft_signs(
    double v, const std::array<double, friction_steps>& speeds) {
  constexpr int lanes = std::min(width<double>, friction_steps);
  std::array<double, friction_steps> signs;
  unroll<friction_steps / lanes>([&](int pack) LINKWORK_LAMBDA {
    const Pack<double> speed = gather<double>([&](int i) LINKWORK_LAMBDA {
      const int step = pack * lanes + i % lanes;
      return speeds[static_cast<std::size_t>(step)];
    });
    store<double>(signs.data() + pack * lanes, 1, v / square_root(v * v + speed * speed), lanes);
  });
  return signs;
}

/// Adds them to `tau`. `loads` are the torques that the drives pass on, and may be `tau` itself.
/// Returns false if the fit's lists do not suit its model.
bool add_losses(const auto& fit, const double* v, const double* loads, double* tau) {
  auto tree = looped_tree_of(fit.model);
  if (std::ssize(fit.curves) != tree.joints() || std::ssize(fit.drives) != tree.dof()) return false;
  Array<double, decltype(tree)::max_dof> friction;
  JointValues rates(tree, v);
  JointEfforts efforts(tree, friction.data());
  for (int j = 0; j < tree.joints(); ++j) {
    const auto& [speeds, shares] = fit.curves[static_cast<std::size_t>(j)];
    const auto [viscous, coulomb] = tree.tables.joint_rows[j].friction;
    const double rate = rates[j];
    const auto signs = soft_signs(rate, speeds);
    double effort = viscous * rate +
                    coulomb * std::inner_product(shares.begin(), shares.end(), signs.begin(), 0.0);
    if (const int k = tree.place(j); k < tree.dof())
      effort += fit.drives[static_cast<std::size_t>(k)].load_friction * std::abs(loads[k]) *
                signs[load_step];
    efforts.set(j, effort);
  }
  efforts.finish();
  for (int k = 0; k < tree.dof(); ++k)
    tau[k] += friction[k] + fit.drives[static_cast<std::size_t>(k)].offset;
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
