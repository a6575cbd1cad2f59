// The kernel of centroidal_bias: the wrench that the motion takes with a = 0 and no gravity.
#pragma once

#include <linkwork/dynamics/detail/link_shares.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S>
void centroidal_bias_kernel(const M& model, const S* q, const S* v, S* out) {
  using T = Real<S>;
  with_tree<S, limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    Posture posture(tree, q + root.positions);
    auto motion = root_motion(root, v, AtRest{}, zero3);
    auto needs = [](const auto& link, const auto& moves)
                     LINKWORK_LAMBDA { return net_wrench(link.inertia, moves); };
    auto carried = newton_euler(tree, posture, motion, joint_rates(root, tree, v), AtRest{}, needs,
                                do_nothing);
    auto [f, n] =
        at_root<WrenchOf<T>>(tree, carried) + net_wrench(tree.masses[ground].regrouped, motion);

    const LinkPoses X_GL(tree, posture, Columns<T>::from(Pose<double>::identity()));
    const Vec3<T> centre_G = per_mass<T>(model) * first_moment(model, X_GL, ground);
    auto R_WG = root.in_world_axes(tree).R;
    write_six(R_WG * f, R_WG * (n - cross(centre_G, f)), out);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
