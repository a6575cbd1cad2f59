// The kernels of mass_inverse and task_inertia.
#pragma once

#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/kinematics/detail/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Returns whether there is an answer.
template <class M, class S, class Step>
bool mass_inverse_kernel(const M& model, const S* q, MatrixRef<S, Step> out) {
  bool found = all_finite(q, model.dof());
  with_tree<S, arms | hands>(model, [&]<class Tree>(Tree tree) LINKWORK_LAMBDA {
    Array<Real<S>, Tree::max_dof> scale;
    write_mass_matrix(tree, Posture(tree, q), out);
    pivot_scales(tree, out, scale.data());
    with_factor_form(tree, [&](auto n, auto parents) LINKWORK_LAMBDA {
      ldl_factor<typename Tree::P>(n, out, scale.data(), parents);
      found = ldl_invert<Tree::max_dof>(n, out, parents) && found;
    });
  });
  return found;
}

template <class M, class S, class Step>
bool mass_inverse_kernel(const Floating<M>& robot, const S* q, MatrixRef<S, Step> out) {
  const auto parents = pivot_parents(robot);
  mass_matrix_kernel(robot, q, out);
  factor_mass(robot, out, parents.data());
  return ldl_invert<Floating<M>::max_dof>(robot.dof(), out, parents.data()) &&
         all_finite(q, robot.position_count());
}

/// Returns whether there is an answer.
template <class M, class S>
bool task_inertia_kernel(const M& model, const S* q, Frame frame, MatrixRef<S, UnitStep> A) {
  const int n = model.dof();
  Array<S, M::max_dof * M::max_dof> entries;
  Array<S, 6 * M::max_dof> columns;
  const MatrixRef<S, UnitStep> M_inverse{entries.data(), {}, n}, J{columns.data(), {}, 6};
  if (n < 6 || !mass_inverse_kernel(model, q, M_inverse)) return false;
  jacobian_kernel(model, q, frame, J);

  A.set_zero(6, 6);
  for (int k = 0; k < n; ++k) {
    Array<S, 6> response;  // column k of J M^-1
    std::fill_n(response.data(), 6, as<S>(0.0));
    for (int l = 0; l < n; ++l) {
      for (int i = 0; i < 6; ++i) response[i] += J(i, l) * M_inverse(l, k);
    }
    for (int j = 0; j < 6; ++j) {
      for (int i = 0; i < 6; ++i) A(i, j) += response[i] * J(j, k);
    }
  }

  // A direction that only rounding moves is small beside the other two of its kind.
  Array<Real<S>, 6> scale;
  for (int i = 0; i < 6; ++i) {
    const int x = i < 3 ? 0 : 3;
    scale[i] = as<Real<S>>(A(x, x) + A(x + 1, x + 1) + A(x + 2, x + 2));
  }
  ldl_factor<Parameter<S>>(Int<6>{}, A, scale.data());
  return ldl_invert<6>(Int<6>{}, A);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
