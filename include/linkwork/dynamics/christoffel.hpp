// The Christoffel symbols of the first kind.
#pragma once

#include <linkwork/dynamics/detail/placed_links.hpp>
#include <linkwork/model/arguments.hpp>
#include <vector>

namespace linkwork {

/// Storage for a model's n^3 symbols, which christoffel_symbols fills. Until then they are NaN.
/// Constructing it allocates; nothing else does.
template <class T = double, int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
class Christoffel {
 public:
  using Scalar = T;
  static constexpr int dof_at_compile_time = N;
  static constexpr int max_dof = N == Dynamic ? MaxJoints : N;

  template <AnyModel M>
    requires(detail::sizes_may_agree(N, M::dof_at_compile_time))
  explicit Christoffel(const M& model) : dof_(model.dof()) {
    if (dof_ > max_dof || (N != Dynamic && dof_ != N)) {
      detail::fail("Christoffel: the model has ", dof_, " coordinates but this type is for ",
                   max_dof);
    }
    const auto n = static_cast<std::size_t>(dof_);
    symbols_.assign(n * n * n, detail::not_a_number<T>());
  }

  [[nodiscard]] int dof() const noexcept { return dof_; }

  /// (dM_ij/dq_k + dM_ik/dq_j - dM_jk/dq_i) / 2: torque i gains this times v_j v_k.
  [[nodiscard]] T operator()(int i, int j, int k) const noexcept {
    return has(i) && has(j) && has(k) ? slice(k)(i, j) : detail::not_a_number<T>();
  }

  /// Writes dM/dq_k to the caller's storage. O(n^2).
  template <detail::JointMatrixStorage<Christoffel, Christoffel> Out>
  void mass_derivative(int k, Out&& dM) const noexcept {
    if (has(k) && detail::are_square(*this, dM)) {
      dM = slice(k) + slice(k).transpose();
    } else {
      detail::fill_with_nan(dM);
    }
  }

  /// Returns it.
  [[nodiscard]] Matrix<T, N, N, max_dof, max_dof> mass_derivative(int k) const noexcept {
    auto dM = detail::sized<JointMatrix<Christoffel>>(dof_, dof_);
    mass_derivative(k, dM);
    return dM;
  }

  /// Writes the Coriolis matrix for a velocity v to the caller's storage. O(n^3).
  template <detail::Shaped<N, 1> V, detail::JointMatrixStorage<Christoffel, V> Out>
  void coriolis_matrix(const V& v, Out&& C) const noexcept {
    if (!detail::has_size(v, dof_) || !detail::are_square(*this, C))
      return detail::fill_with_nan(C);
    const detail::Contiguous<V, max_dof> rates(v);
    C.setZero();
    for (int k = 0; k < dof_; ++k) {
      C += slice(k) * detail::as<T>(detail::finite_or_nan<detail::Real<T>>(rates.data()[k]));
    }
  }

  /// Returns it.
  template <detail::Shaped<N, 1> V>
  [[nodiscard]] Matrix<T, N, N, max_dof, max_dof> coriolis_matrix(const V& v) const noexcept {
    auto C = detail::sized<JointMatrix<Christoffel>>(dof_, dof_);
    coriolis_matrix(v, C);
    return C;
  }

 private:
  friend detail::Access;

  bool has(int index) const {
    const bool exists = index >= 0 && index < dof_ && !symbols_.empty();
    assert(exists && "linkwork: no such coordinate");
    return exists;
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

template <AnyModel M>
Christoffel(const M&) -> Christoffel<typename M::Scalar, M::dof_at_compile_time, M::max_joints>;

namespace detail::inline LINKWORK_ISA {

/// The integral of s_c x s_a over a body, where s(r) = v + w x r is a particle's velocity.
LINKWORK_INLINE auto crossed_velocities(const auto& body, const auto& c, const auto& a) {
  return body.K.full() * cross(c.w, a.w) + cross(cross(c.w, body.h), a.v) +
         cross(c.v, body.m * a.v + cross(a.w, body.h));
}

/// Symbol (a, b, c) is the integral of dr/dq_a . d2r/dq_b dq_c. With joint b at or before joint c
/// the second factor is S_b.w x s_c, so the symbol is S_b.w . (integral of s_c x s_a), over the
/// mass beyond both a and c. Each pair of joints thus takes one integral, and each symbol one dot.
template <class M, class S>
void christoffel_at(const M& model, const S* q, MatrixRef<S, UnitStep> symbols) {
  using T = Real<S>;
  auto tree = tree_of(model);
  GroundPoses<T, decltype(tree)> X_GL(tree, q);
  Lanes<TwistOf, T, decltype(tree)::max_joints> motions;
  Lanes<MomentsOf, T, decltype(tree)::max_joints> subtrees;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    PlacedLinks links(tree, X_GL, b);
    motions[b] = links.motion();
    subtrees.sum_inward(tree, b, links.inertia());
  });

  const Eigen::Index n = tree.dof();
  auto set = [&](int a, int b, int c, const T& symbol) LINKWORK_LAMBDA {
    if (!tree.coupled()) [[likely]] {
      symbols(a, b + n * c) = symbols(a, c + n * b) = as<S>(symbol);
      return;
    }
    for (const auto& i : tree.terms(a)) {
      for (const auto& j : tree.terms(b)) {
        for (const auto& k : tree.terms(c)) {
          const S share = as<S>(i.ratio * j.ratio * k.ratio * symbol);
          symbols(i.coordinate, j.coordinate + n * k.coordinate) += share;
          if (b != c) symbols(i.coordinate, k.coordinate + n * j.coordinate) += share;
        }
      }
    }
  };

  std::fill_n(symbols.data, n * n * n, as<S>(0.0));
  for (int c = 0; c < tree.joints(); ++c) {
    for (int a = tree.parent(c); a != ground; a = tree.parent(a)) {
      Vec3<T> integral = crossed_velocities(subtrees[c], motions[c], motions[a]);
      for (int b = c; b != ground; b = tree.parent(b)) {
        const T symbol = dot(motions[b].w, integral);
        set(a, b, c, symbol);
        if (b <= a) set(c, b, a, -symbol);
      }
    }
  }
}

}  // namespace detail::inline LINKWORK_ISA

inline namespace LINKWORK_ISA {

/// Fills in the symbols at q, analytically, in the units of M per rad or m. O(n^3).
template <AnyModel M, VectorFor<M> Q, int N, int MaxJoints>
  requires(detail::sizes_may_agree(N, M::dof_at_compile_time))
void christoffel_symbols(const M& model, const Q& q,
                         Christoffel<typename Q::Scalar, N, MaxJoints>& symbols) noexcept {
  auto storage = detail::Access::storage(symbols);
  const Eigen::Index n = model.dof();
  if (detail::accepts(model, q) && detail::has_size(storage, n, n * n)) {
    detail::christoffel_at(model, detail::in(model, q).data(), detail::matrix_ref(storage));
  } else {
    detail::fill_with_nan(storage);
  }
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork
