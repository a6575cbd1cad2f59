// Solves M x = b by whichever way is fastest for the robot at hand.
#pragma once

#include <linkwork/dynamics/detail/articulated_bodies.hpp>
#include <linkwork/dynamics/detail/composite_bodies.hpp>
#include <linkwork/dynamics/detail/unit_momenta.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Above this many joints the O(n) algorithm beats forming and factoring M.
inline constexpr int most_joints_factored = 10;

/// Up to this size the factorisation is unrolled.
inline constexpr int most_rows_unrolled = 8;

/// For each coordinate, the size of the terms that make its diagonal entry of M. It depends on
/// what that coordinate moves and not on the rest, so a light finger on a heavy arm still counts.
template <class S, class Tree, class Step>
LINKWORK_INLINE void pivot_scales(const Tree& tree, const MatrixRef<S, Step>& M, Real<S>* scale) {
  for (int k = 0; k < tree.dof(); ++k) {
    scale[k] = as<Real<S>>(M(k, k)) + (tree.coupled() ? 0 : tree.masses[k].scale);
  }
  if (!tree.coupled()) return;
  for (const auto& [joint, k, ratio] : tree.tables.terms) {
    scale[k] = scale[k] + ratio * ratio * tree.masses[joint].scale;
  }
}

/// Calls `solve(n, parents)` for M's factors. A few rows are unrolled, and more skip the tree's
/// zeros.
template <class Tree>
LINKWORK_INLINE void with_factor_form(const Tree& tree, const auto& solve) {
  if constexpr (Tree::known_dof != Dynamic && Tree::known_dof <= most_rows_unrolled) {
    solve(Int<Tree::known_dof>{}, Dense{});
  } else {
    if constexpr (Tree::has_hand && Tree::known_dof == Dynamic && Tree::max_dof >= 8) {
      if (tree.dof() == 7) return solve(Int<7>{}, Dense{});
      if (tree.dof() == 8) return solve(Int<8>{}, Dense{});
    }
    solve(tree.dof(), tree.tables.pivot_parents.data());
  }
}

/// Forms and factors M, for a robot of at most `Rows` coordinates.
template <int Rows, class S, class Tree>
LINKWORK_INLINE void factored_solve(const Tree& tree, const Posture<S, Tree>& posture, S* b) {
  Array<S, Rows * Rows> entries;
  Array<Real<S>, Rows> scale;
  MatrixRef<S, UnitStep> M{entries.data(), {}, tree.dof()};
  write_mass_matrix(tree, posture, M);
  if constexpr (Tree::reads_tables) keep_in_memory(entries);
  pivot_scales(tree, M, scale.data());
  with_factor_form(tree, [&](auto n, auto parents) LINKWORK_LAMBDA {
    MatrixRef<S, UnitStep> factors{entries.data(), {}, n};
    ldl_factor<typename Tree::P>(n, factors, scale.data(), parents);
    ldl_solve(n, factors, b, parents);
  });
}

/// Couplings defeat the O(n) algorithm. Kept apart, so that only such robots need its stack.
template <class S, class Tree>
[[gnu::noinline]] void large_coupled_solve(const Tree& tree, const Posture<S, Tree>& posture,
                                           S* b) {
  factored_solve<Tree::max_dof>(tree, posture, b);
}

/// Replaces b by x, or by some NaN if M is singular.
template <class S, class Tree>
LINKWORK_INLINE void mass_solve(const Tree& tree, const Posture<S, Tree>& posture, S* b) {
  if constexpr (Tree::lanes > 1) {
    return tree.coupled() ? large_coupled_solve(tree, posture, b)
                          : articulated_solve(FixedRoot{}, tree, posture, b);
  } else if (tree.dof() <= most_joints_factored) {
    if constexpr (Tree::known_dof <= most_joints_factored) {
      factored_solve<std::min(Tree::max_dof, most_joints_factored)>(tree, posture, b);
    }
  } else if constexpr (Tree::max_dof > most_joints_factored) {
    if (tree.coupled()) {
      large_coupled_solve(tree, posture, b);
    } else {
      articulated_solve(FixedRoot{}, tree, posture, b);
    }
  }
}

/// The parents of the pivots of any robot's M. A floating root is a chain below all the joints.
template <class M>
LINKWORK_INLINE Array<int, M::max_dof> pivot_parents(const M& model) {
  Array<int, M::max_dof> parents;
  for (int k = 0; k < root_dof<M>; ++k) parents[k] = k - 1;
  for (int k = root_dof<M>; const int parent : Access::tables(model).pivot_parents)
    parents[k++] = root_dof<M> + parent;
  return parents;
}

/// pivot_scales for any robot's M.
template <class M, class S, class Step>
LINKWORK_INLINE auto scales_of(const M& model, const MatrixRef<S, Step>& mass) {
  Array<Real<S>, M::max_dof> scale;
  pivot_scales(looped_tree_of(model), mass.from(root_dof<M>, root_dof<M>),
               scale.data() + root_dof<M>);
  for (int x = 0; x < root_dof<M>; x += 3) {
    const S trace = mass(x, x) + mass(x + 1, x + 1) + mass(x + 2, x + 2);
    std::fill_n(scale.data() + x, 3, as<Real<S>>(trace));
  }
  return scale;
}

/// Replaces any robot's M by its factors.
template <class M, class S, class Step>
void factor_mass(const M& model, const MatrixRef<S, Step>& mass, const int* parents) {
  ldl_factor<Parameter<typename M::Scalar>>(model.dof(), mass, scales_of(model, mass).data(),
                                            parents);
}

template <class M, class S>
[[gnu::noinline]] void floating_coupled_solve(const Floating<M>& robot, const S* q, S* b) {
  Array<S, Floating<M>::max_dof * Floating<M>::max_dof> entries;
  const MatrixRef<S, UnitStep> mass{entries.data(), {}, robot.dof()};
  const auto parents = pivot_parents(robot);
  mass_matrix_kernel(robot, q, mass);
  factor_mass(robot, mass, parents.data());
  ldl_solve(robot.dof(), mass, b, parents.data());
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
