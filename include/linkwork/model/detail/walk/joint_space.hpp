// Callers speak of coordinates u and kernels of joints, q = G u + offset. These types translate,
// and cost one test where G is the identity.
#pragma once

#include <algorithm>
#include <linkwork/math/detail/simd/lanes.hpp>
#include <linkwork/math/detail/simd/sincos.hpp>
#include <linkwork/model/detail/walk/tree.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The terms of G outside its leading block of the identity.
LINKWORK_INLINE auto indirect_terms(const auto& tables) {
  return std::span(tables.terms.begin() + tables.direct, tables.terms.end());
}

/// q = G u, plus the offsets if asked.
template <class S>
[[gnu::noinline]] void to_joints(const auto& tables, const S* u, bool offsets, S* q) {
  std::copy_n(u, tables.direct, q);
  for (int i = tables.direct; i < tables.joints; ++i) {
    q[i] = as<S>(offsets ? tables.links[i].offset : 0);
  }
  for (const auto& term : indirect_terms(tables)) {
    q[term.joint] += as<S>(term.ratio * as<Real<S>>(u[term.coordinate]));
  }
}

/// tau_u = G^T tau.
template <class S>
[[gnu::noinline]] void to_coordinates(const auto& tables, const S* tau, S* tau_u) {
  std::copy_n(tau, tables.direct, tau_u);
  for (int k = tables.direct; k < tables.dof; ++k) tau_u[k] = as<S>(0.0);
  for (const auto& term : indirect_terms(tables)) {
    tau_u[term.coordinate] += as<S>(term.ratio * as<Real<S>>(tau[term.joint]));
  }
}

/// Joint velocities or accelerations G u, or with `offsets`, positions. S is the caller's scalar.
template <class S, class Tree>
class JointValues {
 public:
  LINKWORK_INLINE JointValues(const Tree& tree, const S* u, bool offsets = false) : values_(u) {
    if (!tree.coupled()) [[likely]]
      return;
    to_joints(tree.tables, u, offsets, buffer_.data());
    values_ = buffer_.data();
  }
  JointValues(const JointValues&) = delete;
  JointValues& operator=(const JointValues&) = delete;
  ~JointValues() = default;

  LINKWORK_INLINE Real<S> operator[](int i) const { return finite_or_nan(as<Real<S>>(values_[i])); }
  LINKWORK_INLINE const S* data() const { return values_; }

  /// The values from joint `first` on, of n in all.
  LINKWORK_INLINE Pack<Real<S>> pack(int first, int n) const {
    return finite_or_nan(load<Real<S>>(values_ + first, n - first));
  }

 private:
  const S* values_;
  Array<S, Tree::max_joints> buffer_;
};

/// Joint velocities or accelerations that are known to be zero.
struct AtRest {
  LINKWORK_INLINE Zero operator[](int /*i*/) const { return {}; }
};

/// The turns of the links from `first` on about their axes, given `count` joints' positions q.
template <class T, class S>
LINKWORK_INLINE Angle<Pack<T>> link_turns(const auto& tables, const S* q, int first, int count) {
  Angle<Pack<T>> turn = sincos(load<T>(q + first, count));
  if (!tables.has_turns) return turn;
  // Adding the rest angle after the sine keeps right angles exact and large angles accurate.
  return turn + Angle{load<T>(&tables.turn_cos[first]), load<T>(&tables.turn_sin[first])};
}

/// Every joint's position, and its link's turn about the axis as a cosine and a sine.
template <class S, class Tree>
class Posture {
 public:
  using T = Real<S>;

  LINKWORK_INLINE Posture(const Tree& tree, const S* u) : q_(tree, u, true) {
    blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
      auto turn = link_turns<T>(tree.tables, q_.data(), b.first(), tree.joints() - b.first());
      store(&cos_[b.first()], turn.c);
      store(&sin_[b.first()], turn.s);
    });
    if constexpr (width<T> > 1) {
      keep_in_memory(cos_);
      keep_in_memory(sin_);
    }
  }

  LINKWORK_INLINE T position(int i) const { return q_[i]; }
  LINKWORK_INLINE Angle<T> turn(int i) const { return {cos_[i], sin_[i]}; }

 private:
  JointValues<S, Tree> q_;
  Array<T, padded<T>(Tree::max_joints)> cos_, sin_;
};

/// Collects the joints' efforts tau and leaves the coordinates' efforts G^T tau in `out`.
template <class S, class Tree>
class JointEfforts {
 public:
  LINKWORK_INLINE JointEfforts(const Tree& tree, S* out)
      : tables_(tree.coupled() ? &tree.tables : nullptr),
        out_(out),
        values_(tree.coupled() ? buffer_.data() : out) {}
  JointEfforts(const JointEfforts&) = delete;
  JointEfforts& operator=(const JointEfforts&) = delete;
  ~JointEfforts() = default;

  LINKWORK_INLINE void set(int i, const auto& effort) { values_[i] = as<S>(effort); }

  /// Call once every joint is set.
  LINKWORK_INLINE void finish() {
    if (tables_ != nullptr) [[unlikely]]
      to_coordinates(*tables_, buffer_.data(), out_);
  }

 private:
  const std::remove_cvref_t<decltype(Tree::tables)>* tables_;  // null without couplings
  S* out_;
  Array<S, Tree::max_joints> buffer_;
  S* values_;
};

/// Collects the entries of a joint-by-joint matrix A and leaves G^T A G in `out`. Entries that
/// join two branches are zero and need not be set; each of the others must be set once.
template <class Tree, class S, class Step>
class JointEntries {
 public:
  LINKWORK_INLINE JointEntries(const Tree& tree, const MatrixRef<S, Step>& out)
      : tree_(tree), out_(out) {
    if (tree.coupled() || tree.branched()) out.set_zero(tree.dof(), tree.dof());
  }

  LINKWORK_INLINE void set(int i, int j, const auto& entry) const {
    if (!tree_.coupled()) [[likely]] {
      out_(i, j) = as<S>(entry);
      return;
    }
    for_each_share(i, j, entry, [&](int k, int l, const S& x) LINKWORK_LAMBDA { out_(k, l) += x; });
  }

  /// Sets (i, j) and (j, i), which must differ.
  LINKWORK_INLINE void set_both(int i, int j, const auto& entry) const {
    if (!tree_.coupled()) [[likely]] {
      out_(i, j) = out_(j, i) = as<S>(entry);
      return;
    }
    for_each_share(i, j, entry, [&](int k, int l, const S& x) LINKWORK_LAMBDA {
      out_(k, l) += x;
      out_(l, k) += x;
    });
  }

 private:
  LINKWORK_INLINE void for_each_share(int i, int j, const auto& entry, const auto& add) const {
    for (const auto& row : tree_.terms(i)) {
      for (const auto& col : tree_.terms(j)) {
        add(row.coordinate, col.coordinate, as<S>(row.ratio * col.ratio * entry));
      }
    }
  }

  const Tree& tree_;
  MatrixRef<S, Step> out_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
