// The Christoffel symbols of the first kind.
#pragma once

#include <linkwork/dynamics/detail/christoffel.hpp>
#include <linkwork/model/arguments.hpp>
#include <vector>

namespace linkwork {

/// Storage for a model's n^3 symbols, which christoffel_symbols fills. Until then they are NaN.
/// Constructing it allocates; nothing else does. One that has been moved from gives NaN.
template <class T = double, int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
class Christoffel {
 public:
  using Scalar = T;                                             ///< The type of a symbol.
  static constexpr int dof_at_compile_time = N;                 ///< The size n, or Dynamic.
  static constexpr int max_dof = N == Dynamic ? MaxJoints : N;  ///< The most coordinates.

  /// Makes room for the symbols of a model. Throws Error if the model does not fit this type.
  template <AnyModel M>
    requires detail::SizesMayAgree<N, M::dof_at_compile_time>
  explicit Christoffel(const M& model) : dof_(model.dof()) {
    if (dof_ > max_dof || (N != Dynamic && dof_ != N)) {
      detail::fail("Christoffel: the model has ", dof_, " coordinates but this type is for ",
                   max_dof);
    }
    const auto n = static_cast<std::size_t>(dof_);
    symbols_.assign(n * n * n, detail::not_a_number<T>());
  }

  /// Does not compile: the symbols need coordinates, and a floating root's velocities have none.
  template <AnyModel M>
  explicit Christoffel(const Floating<M>& robot) : Christoffel(robot.model()) {
    static_assert(!AnyModel<M>, "a floating base has no Christoffel symbols; use coriolis_matrix");
  }

  /// The number of coordinates, n.
  [[nodiscard]] int dof() const noexcept { return dof_; }

  /// The symbol (dM_ij/dq_k + dM_ik/dq_j - dM_jk/dq_i) / 2: torque i gains this times v_j v_k.
  [[nodiscard]] T operator()(int i, int j, int k) const noexcept {
    return has(i) && has(j) && has(k) ? slice(k)(i, j) : detail::not_a_number<T>();
  }

  /// Writes dM/dq_k, the derivative of the mass matrix by coordinate k, to the caller's storage.
  /// O(n^2).
  template <detail::JointMatrixStorage<Christoffel, Christoffel> Out>
  void mass_derivative(int k, Out&& dM) const noexcept {
    if (has(k) && detail::are_square(*this, dM)) {
      dM = slice(k) + slice(k).transpose();
    } else {
      detail::fill_with_nan(dM);
    }
  }

  /// dM/dq_k, the derivative of the mass matrix by coordinate k. O(n^2).
  [[nodiscard]] Matrix<T, N, N, max_dof, max_dof> mass_derivative(int k) const noexcept {
    auto dM = detail::sized<JointMatrix<Christoffel>>(dof_, dof_);
    mass_derivative(k, dM);
    return dM;
  }

  /// Writes the Coriolis matrix for a velocity v to the caller's storage. O(n^3).
  template <detail::Shaped<N, 1> V, detail::JointMatrixStorage<Christoffel, V> Out>
  void coriolis_matrix(const V& v, Out&& C) const noexcept {
    if (!detail::has_size(v, dof_) || !detail::are_square(*this, C) || symbols_.empty())
      return detail::fill_with_nan(C);
    const detail::Contiguous<V, max_dof> rates(v);
    C.setZero();
    for (int k = 0; k < dof_; ++k) {
      C += slice(k) * detail::as<T>(detail::finite_or_nan<detail::Real<T>>(rates.data()[k]));
    }
  }

  /// The Coriolis matrix for a velocity v, which is the sum of the symbols times v_k. O(n^3).
  template <detail::Shaped<N, 1> V>
  [[nodiscard]] Matrix<T, N, N, max_dof, max_dof> coriolis_matrix(const V& v) const noexcept {
    auto C = detail::sized<JointMatrix<Christoffel>>(dof_, dof_);
    coriolis_matrix(v, C);
    return C;
  }

 private:
  friend detail::Access;

  bool has(int index) const {
    const bool exists = index >= 0 && index < dof_;
    assert(exists && "linkwork: no such coordinate");
    return exists && !symbols_.empty();
  }

  Eigen::Map<const Eigen::MatrixX<T>> slice(int k) const {
    return {symbols_.data() + Eigen::Index{k} * dof_ * dof_, dof_, dof_};
  }

  /// The slices side by side. A moved-from object has none.
  Eigen::Map<Eigen::MatrixX<T>> storage() {
    return {symbols_.data(), dof_, symbols_.empty() ? 0 : Eigen::Index{dof_} * dof_};
  }

  int dof_;
  std::vector<T> symbols_;  // Eigen's heap alignment would depend on -march
};

/// `Christoffel symbols(robot)` is refused with its reason for a floating robot.
template <AnyModel M>
Christoffel(const Floating<M>&) -> Christoffel<typename M::Scalar>;

/// `Christoffel symbols(model)` takes its scalar and sizes from the model.
template <AnyModel M>
Christoffel(const M&) -> Christoffel<typename M::Scalar, M::dof_at_compile_time, M::max_joints>;

/// Fills in a model's Christoffel symbols at q, analytically, in the units of M per rad or m.
/// O(n^3).
template <AnyModel M, VectorFor<M> Q, int N, int MaxJoints>
  requires detail::SizesMayAgree<N, M::dof_at_compile_time>
LINKWORK_INLINE void christoffel_symbols(
    const M& model, const Q& q, Christoffel<typename Q::Scalar, N, MaxJoints>& symbols) noexcept {
  auto storage = detail::Access::storage(symbols);
  const Eigen::Index n = model.dof();
  if (detail::accepts(model, q) && storage.size() > 0 && detail::has_size(storage, n, n * n)) {
    detail::christoffel_symbols_kernel(model, detail::in(model, q).data(),
                                       detail::matrix_ref(storage));
  } else {
    detail::fill_with_nan(storage);
  }
}

/// Does not compile: the symbols need coordinates, and a floating root's velocities have none.
template <AnyModel M, class Q, class T, int N, int MaxJoints>
void christoffel_symbols(const Floating<M>& /*robot*/, const Q& /*q*/,
                         Christoffel<T, N, MaxJoints>& /*symbols*/) noexcept {
  static_assert(!AnyModel<M>, "a floating base has no Christoffel symbols; use coriolis_matrix");
}

}  // namespace linkwork
