// The momentum that each joint's unit rate gives the robot, about one point. These are the columns
// of the centroidal matrix, and on a floating base their powers on the joints' motions are M.
#pragma once

#include <linkwork/dynamics/detail/border.hpp>
#include <linkwork/dynamics/detail/composite_bodies.hpp>
#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/placed_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// All in the frame A.
template <class Scalar, class Tree>
struct UnitMomenta {
  using T = typename Tree::template Number<Scalar>;
  Lanes<TwistOf, T, Tree::max_rows> S;
  Lanes<WrenchOf, T, Tree::max_rows> h;
  Moments<Real<Scalar>> whole;  // The robot as one body.

  template <class Root>
  LINKWORK_INLINE UnitMomenta(const Root& root, const Tree& tree, const Scalar* q) {
    GroundPoses<T, Tree> X_AL(root, tree, q);
    Lanes<MomentsOf, T, Tree::max_rows> subtrees;
    blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
      PlacedLinks links(tree, X_AL, b);
      S[b] = links.motion();
      h[b] = sum_inward(tree, subtrees, b, links.inertia()) * S[b];
    });
    whole = with_children<Real<Scalar>>(tree, root_inertia<Real<Scalar>>(root, tree), subtrees);
  }
};

/// Writes at least the upper triangle, which must hold zeros.
template <class M, class S, class Step>
void write_floating_mass(const Floating<M>& robot, const S* q, MatrixRef<S, Step> out) {
  with_tree<S, limbs>(robot, [&](auto tree) LINKWORK_LAMBDA {
    UnitMomenta unit(root_of(robot, q), tree, q);
    for_each_root_twist([&](int k, const auto& twist)
                            LINKWORK_LAMBDA { out.set(k, unit.whole * twist); });
    fill_columns(tree, out.from(0, 6), [&](auto b) LINKWORK_LAMBDA { return unit.h[b]; });
    fill_symmetric(tree, unit.S, unit.h, out.from(6, 6), /*is_clear=*/true);
    add_rotors(tree, out.from(6, 6));
  });
}

template <class M, class S, class Step>
void mass_matrix_kernel(const Floating<M>& robot, const S* q, MatrixRef<S, Step> out) {
  out.set_zero(robot.dof(), robot.dof());
  write_floating_mass(robot, q, out);
  for (int k = 6; k < robot.dof(); ++k) {
    unroll<6>([&](int i) LINKWORK_LAMBDA { out(k, i) = out(i, k); });
  }
}

template <class M, class S, class Step>
void centroidal_matrix_kernel(const M& model, const S* q, MatrixRef<S, Step> out) {
  using T = Real<S>;
  with_tree<S, limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    UnitMomenta unit(root, tree, q);
    const Vec3<T> centre = (as<T>(1.0) / unit.whole.m) * unit.whole.h;
    auto about_centre = [&](const auto& h_A) LINKWORK_LAMBDA {
      Wrench h{h_A.f, h_A.n - cross(centre, h_A.f)};
      if constexpr (is_floating<M>) {
        return h;
      } else {
        return Wrench{tree.tables.X_WG.R * h.f, tree.tables.X_WG.R * h.n};
      }
    };
    fill_columns(tree, out.from(0, root_dof<M>),
                 [&](auto b) LINKWORK_LAMBDA { return about_centre(unit.h[b]); });
    if constexpr (is_floating<M>) {
      for_each_root_twist([&](int k, const auto& twist)
                              LINKWORK_LAMBDA { out.set(k, about_centre(unit.whole * twist)); });
    }
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
