// Callers speak of coordinates u and kernels of joints, q = G u + offset. These types translate.
//
// Most joints are simply a coordinate. The values of the others, the followers, are kept after the
// coordinates', and each joint's `place` says where its value is.
#pragma once

#include <algorithm>
#include <linkwork/math/detail/simd/lanes.hpp>
#include <linkwork/math/detail/simd/sincos.hpp>
#include <linkwork/model/detail/walk/tree.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Room for a value at every place.
template <class S, class Tree>
using Places = Array<S, padded<S>(Tree::max_dof) + Tree::max_joints>;

/// Copies the coordinates u to `values` and appends the followers' values. Returns `values`.
template <class S>
[[gnu::noinline]] S* with_followers(const auto& tables, const S* u, bool offsets, S* values) {
  using T = Real<S>;
  cover_with_packs<T>(tables.dof, [&](int first, int count) LINKWORK_LAMBDA {
    store(values + first, load<T>(u + first, count));
  });
  S* next = values + tables.dof;
  LINKWORK_KEEP_LOOP
  for (const int i : tables.followers) {
    T sum = as<T>(offsets ? tables.links[i].offset : 0);
    LINKWORK_KEEP_LOOP
    for (const auto& term : tables.terms_of(i)) sum = sum + term.ratio * as<T>(u[term.coordinate]);
    *next++ = as<S>(sum);
  }
  return values;
}

/// Adds the followers' efforts to those of the coordinates that they follow.
template <class S>
[[gnu::noinline]] void add_followers(const auto& tables, const S* efforts, S* tau) {
  LINKWORK_KEEP_LOOP
  for (const int i : tables.followers) {
    const auto effort = as<Real<S>>(*efforts++);
    LINKWORK_KEEP_LOOP
    for (const auto& term : tables.terms_of(i)) tau[term.coordinate] += as<S>(term.ratio * effort);
  }
}

/// Joint velocities or accelerations G u, or with `offsets`, positions. S is the caller's scalar.
template <class S, class Tree>
class JointValues {
 public:
  using T = Real<S>;

  LINKWORK_INLINE JointValues(const Tree& tree, const S* u, bool offsets = false)
      : tables_(tree.tables), values_(u) {
    if (!tree.coupled()) [[likely]]
      return;
    values_ = with_followers(tree.tables, u, offsets, buffer_.data());
  }
  JointValues(const JointValues&) = delete;
  JointValues& operator=(const JointValues&) = delete;
  ~JointValues() = default;

  LINKWORK_INLINE T operator[](std::convertible_to<int> auto i) const {
    return finite_or_nan(raw(i));
  }
  LINKWORK_INLINE LimbPack operator[](LimbIndex row) const { return finite_or_nan(raw(row)); }
  template <class X>
  LINKWORK_INLINE Pack<X> operator[](Block<X> block) const {
    if constexpr (Tree::lanes > 1) {
      return (*this)[tree().index(block.index)];
    } else {
      return finite_or_nan(raw(block));
    }
  }

  /// It has no inertias.
  LINKWORK_INLINE Tree tree() const { return Tree{typename Tree::Plain{tables_}}; }

  /// The values with their infinities left as they are.
  LINKWORK_INLINE T raw(std::convertible_to<int> auto i) const {
    return as<T>(values_[tree().place(i)]);
  }
  LINKWORK_INLINE LimbPack raw(LimbIndex index) const {
    return gather<double, LimbPack>([&](int i)
                                        LINKWORK_LAMBDA { return values_[index.row->places[i]]; });
  }
  LINKWORK_INLINE Pack<T> raw(Block<T> block) const {
    const int first = block.first(), count = tree().joints() - first;
    if (Tree::has_hand && first + width<T> <= arm_joints) return load<T>(values_ + first);
    if (!tree().coupled()) [[likely]]
      return load<T>(values_ + first, count);
    if (first + width<T> <= tables_.direct) return load<T>(values_ + first);
    return gather<T>([&](int i)
                         LINKWORK_LAMBDA { return i < count ? raw(first + i) : as<T>(0.0); });
  }

 private:
  decltype(Tree::tables) tables_;  // The rest of the tree would be stored on the stack for nothing.
  const S* values_;
  Places<S, Tree> buffer_;
};

/// Joint velocities or accelerations that are known to be zero.
struct AtRest {
  LINKWORK_INLINE Zero operator[](auto /*joint*/) const { return {}; }
};

/// The turns of a block's links about their axes, at the joints' positions q.
template <class T>
LINKWORK_INLINE Angle<Pack<T>> link_turns(const auto& tables, const auto& q, Block<T> b) {
  Angle<Pack<T>> turn = sincos(q.raw(b));
  if (!tables.has_turns) return turn;
  // Adding the rest angle after the sine keeps right angles exact and large angles accurate.
  return turn + Angle{load<T>(&tables.turn_cos[b.first()]), load<T>(&tables.turn_sin[b.first()])};
}

/// Every joint's position, and its link's turn about the axis as a cosine and a sine.
template <class S, class Tree>
class Posture {
 public:
  using T = Real<S>;

  LINKWORK_INLINE Posture(const Tree& tree, const S* u) : q_(tree, u, true) {
    auto keep = [&](int first, const auto& turn) LINKWORK_LAMBDA {
      store(&cos_[first], turn.c);
      store(&sin_[first], turn.s);
    };
    if constexpr (Tree::lanes > 1) {
      for (int r = 0; r < tree.row_count(); ++r) {
        keep(r * Tree::lanes,
             sincos(q_.raw(tree.index(r))) + tree.any_link(tree.index(r)).rest.turn);
      }
    } else if constexpr (Tree::has_hand) {
      // Fingers that slide need no sines.
      unroll<Block<T>::count(Tree::max_joints)>([&](int b) LINKWORK_LAMBDA {
        const bool turns = b * width<T> < arm_joints || b * width<T> < tree.tables.revolute_end;
        keep(b * width<T>, turns ? link_turns(tree.tables, q_, Block<T>{b}) : Angle<Pack<T>>{});
      });
    } else {
      blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
        keep(b.first(), link_turns(tree.tables, q_, b));
      });
    }
    if constexpr (width<T> > 1) {
      keep_in_memory(cos_);
      keep_in_memory(sin_);
    }
  }

  LINKWORK_INLINE auto position(auto joint) const { return q_[joint]; }

  LINKWORK_INLINE Angle<T> turn(int joint) const {
    int slot = joint;
    if constexpr (Tree::lanes > 1) slot = q_.tree().layout().slot_of[joint];
    return {cos_[slot], sin_[slot]};
  }

  LINKWORK_INLINE Angle<LimbPack> turn(LimbIndex row) const {
    const int first = row.number * Tree::lanes;
    return {load<T, LimbPack>(&cos_[first]), load<T, LimbPack>(&sin_[first])};
  }

 private:
  JointValues<S, Tree> q_;
  alignas(Pack<T>) Array<T, padded<T>(Tree::max_rows* Tree::lanes)> cos_, sin_;
};

/// Collects the joints' efforts tau and leaves the coordinates' efforts G^T tau in `out`.
template <class S, class Tree>
class JointEfforts {
 public:
  LINKWORK_INLINE JointEfforts(const Tree& tree, S* out) : tree_(tree), out_(out) {
    if (tree.coupled() && tree.joints() - tree.tables.followers.size() < tree.dof()) [[unlikely]]
      std::fill_n(out, tree.dof(), as<S>(0.0));  // Some coordinate is no joint's.
  }

  LINKWORK_INLINE void set(std::convertible_to<int> auto i, const auto& effort) {
    at(tree_.place(i)) = as<S>(effort);
  }

  LINKWORK_INLINE void set(LimbIndex index, const LimbPack& efforts) {
    unroll<limb_lanes>([&](int i) LINKWORK_LAMBDA {
      if ((index.row->busy >> i & 1) != 0) at(index.row->places[i]) = lane<S>(efforts, i);
    });
  }

  /// Call once every joint is set.
  LINKWORK_INLINE void finish() {
    if (tree_.coupled()) add_followers(tree_.tables, followers_.data() + tree_.dof(), out_);
  }

 private:
  LINKWORK_INLINE S& at(int place) {
    return (!tree_.coupled() || place < tree_.dof() ? out_ : followers_.data())[place];
  }

  Tree tree_;
  S* out_;
  Places<S, Tree> followers_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
