// What an operational-space or computed-torque controller needs each cycle, in one call.
#pragma once

#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Inlined beside the other terms, M's nested loops take 40% longer under g++.
template <class M, class S, class Tree, class Step>
[[gnu::noinline]] void write_mass_matrix_apart(const M& model, const Posture<S, Tree>& posture,
                                               MatrixRef<S, Step> mass) {
  write_mass_matrix(looped_tree_of(model), posture, mass);
}

template <class M, class S, class StepJ, class StepM>
void cycle_terms_at(const M& model, const S* q, const S* v, Frame frame, Isometry<S>& X_WF,
                    MatrixRef<S, StepJ> J, MatrixRef<S, StepM> mass, S* bias) {
  with_fastest_tree<S>(model, [&](auto tree) LINKWORK_LAMBDA {
    Posture posture(tree, q);
    LinkPoses X_WL(tree, posture);
    const auto& row = tree.tables.frames[frame.index()];
    auto X = X_WL[row];
    X.store_to(X_WF);
    point_jacobian(tree, X_WL, row.link, X.origin, J);
    if constexpr (std::same_as<decltype(tree), decltype(looped_tree_of(model))>) {
      write_mass_matrix_apart(model, posture, mass);
    } else {
      write_mass_matrix(tree, posture, mass);
    }
    link_torques(tree, posture, JointValues(tree, v), AtRest{}, tree.gravity(), bias);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork {

template <AnyModel M, class S = typename M::Scalar>
struct CycleTerms {
  Isometry<S> pose;                  ///< As pose().
  Jacobian<M, Vector3<S>> jacobian;  ///< As jacobian().
  JointMatrix<M, Vector3<S>> mass;   ///< As mass_matrix().
  JointVector<M, Vector3<S>> bias;   ///< As bias_torque(): C v + g.
};

inline namespace LINKWORK_ISA {

/// Writes a frame's pose and Jacobian, M and C v + g to the caller's storage. They share the sines
/// and the links' poses, so this is faster than the four calls. O(n^2).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, int Options,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> OutJ,
          detail::JointMatrixStorage<M, Q> OutM,
          detail::Storage<typename Q::Scalar, M::dof_at_compile_time, 1> OutBias>
void cycle_terms(const M& model, const Q& q, const V& v, Frame frame,
                 Eigen::Transform<typename Q::Scalar, 3, Eigen::Isometry, Options>& X_WF, OutJ&& J,
                 OutM&& mass, OutBias&& bias) noexcept {
  if (detail::accepts(model, q, v, frame, bias) && detail::has_size(J, 6, model.dof()) &&
      detail::are_square(model, mass)) {
    Isometry<typename Q::Scalar> X;
    detail::Array<typename Q::Scalar, M::max_dof> torques;
    detail::cycle_terms_at(model, detail::in(model, q).data(), detail::in(model, v).data(), frame,
                           X, detail::matrix_ref(J), detail::matrix_ref(mass), torques.data());
    X_WF = X;
    for (int k = 0; k < model.dof(); ++k) bias(k, 0) = torques[k];
  } else {
    detail::fill_with_nan(X_WF.matrix());
    detail::fill_with_nan(J);
    detail::fill_with_nan(mass);
    detail::fill_with_nan(bias);
  }
}

/// Returns them.
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] CycleTerms<M, typename Q::Scalar> cycle_terms(const M& model, const Q& q, const V& v,
                                                            Frame frame) noexcept {
  CycleTerms<M, typename Q::Scalar> terms;
  terms.jacobian.resize(6, model.dof());
  terms.mass.resize(model.dof(), model.dof());
  terms.bias.resize(model.dof());
  cycle_terms(model, q, v, frame, terms.pose, terms.jacobian, terms.mass, terms.bias);
  return terms;
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork
