// A robot as every walker and kernel reads it.
#pragma once

#include <linkwork/model/detail/walk/link.hpp>

namespace linkwork::detail {

/// Walkers derive from this, and hide each answer that they know at compile time.
template <class Tables, int N>
struct TreeView {
  using Plain = TreeView;
  using P = typename Tables::Parameter;
  static constexpr int max_joints = Tables::max_joints;
  static constexpr int max_dof = Tables::max_dof;
  static constexpr int known_joints = N == max_joints ? N : Dynamic;
  static constexpr int known_dof = N;
  static constexpr bool reads_tables = true;  // and does not have them as constants
  static constexpr bool known_revolute_chain = false;
  static constexpr bool has_hand = false;

  /// How many links a step takes at once, and the most steps in a sweep.
  static constexpr int lanes = 1;
  static constexpr int max_rows = max_joints;
  static constexpr int first_row = 0;  // of a loop

  /// What a step computes with when the caller's scalar is S.
  template <class S>
  using Number = Real<S>;

  const Tables& tables;
  const MassRow<P>* masses = nullptr;
  const MassBlock<P>* mass_blocks = nullptr;

  LINKWORK_INLINE int joints() const { return N == max_joints ? N : bounded(tables.joints); }
  LINKWORK_INLINE int dof() const { return N == Dynamic ? bounded(tables.dof) : N; }
  LINKWORK_INLINE int trunk() const { return tables.trunk; }
  LINKWORK_INLINE bool coupled() const { return tables.coupled; }
  LINKWORK_INLINE bool branched() const { return tables.branched; }
  LINKWORK_INLINE bool has_slides() const { return tables.has_slides; }
  LINKWORK_INLINE Vec3<P> gravity() const { return tables.gravity_G; }
  LINKWORK_INLINE int parent(int i) const { return tables.links[i].parent; }
  LINKWORK_INLINE int place(int i) const { return tables.links[i].place; }
  LINKWORK_INLINE auto terms(int i) const { return tables.terms_of(i); }

  /// A bit for each of the joints from `first` up to the next multiple of 64, which is set for the
  /// ancestors of joint i, or else for its descendants.
  template <bool Ancestors>
  LINKWORK_INLINE std::uint64_t kin(int i, int first) const {
    const auto from = static_cast<unsigned>(first);
    const int word = Tables::set_words > 1 ? i * Tables::set_words + first / 64 : i;
    return (Ancestors ? tables.ancestors : tables.descendants)[word] >> from % 64;
  }

  LINKWORK_INLINE bool is_plain(int i) const { return tables.links[i].plain; }
  LINKWORK_INLINE bool is_root(int i) const { return parent(i) == ground; }

  /// The last link that carries both, or the ground. Joints up to it move neither against the
  /// other.
  int common_link(int a, int b) const {
    while (a != b) a > b ? a = parent(a) : b = parent(b);
    return a;
  }

  /// Any link, with nothing assumed about it.
  LINKWORK_INLINE auto any_link(int i) const {
    return Link{i, tables.links[i].slides, tables.links[i].rest, masses[i].regrouped};
  }

  /// A link that is known to be plain.
  template <std::convertible_to<int> Index>
  LINKWORK_INLINE auto plain_link(Index i) const {
    return detail::plain_link(i, tables.links[i].rest, masses[i].regrouped);
  }

  /// Link 0, if it is known to be revolute. It rests in the ground's frame.
  LINKWORK_INLINE auto first_plain_link() const {
    return Link{Int<0>{}, std::false_type{}, no_pose, revolute_inertia(masses[0].regrouped)};
  }

 protected:
  /// Tells the optimiser what has been checked.
  LINKWORK_INLINE static int bounded(int count, [[maybe_unused]] int least = 0,
                                     [[maybe_unused]] int most = max_joints) {
#if defined(__GNUC__)
    if (count < least || count > most) __builtin_unreachable();
#endif
    return count;
  }
};

/// A robot that has been found to have at most `MaxJoints` joints, and at least one.
template <class View, int MaxJoints>
struct Capped : View {
  static constexpr int max_joints = std::min(View::max_joints, MaxJoints);
  static constexpr int max_dof = std::min(View::max_dof, MaxJoints);
  static constexpr int max_rows = max_joints;

  LINKWORK_INLINE int joints() const { return View::bounded(View::joints(), 1, max_joints); }
};

/// Such a robot whose joints have been found to be uncoupled, revolute and in a row.
template <class View, int MaxJoints>
struct ChainView : Capped<View, MaxJoints> {
  static constexpr bool known_revolute_chain = true;

  LINKWORK_INLINE int dof() const { return this->joints(); }
  LINKWORK_INLINE static constexpr bool coupled() { return false; }
  LINKWORK_INLINE static constexpr bool branched() { return false; }
  LINKWORK_INLINE static constexpr bool has_slides() { return false; }
  LINKWORK_INLINE static constexpr int parent(int i) { return i - 1; }
  LINKWORK_INLINE static constexpr int place(int i) { return i; }
};

}  // namespace linkwork::detail
