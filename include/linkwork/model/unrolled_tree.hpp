// Walks a Static robot: the same recursions as looped_tree.hpp, with every link its own type.
#pragma once

#include <linkwork/model/looped_tree.hpp>
#include <linkwork/model/queries.hpp>

namespace linkwork::detail {

/// Turns constants into types. `Get{}()` is a constant expression; the result has the same value,
/// with an Exact in place of each 0, 1 and -1.
template <class Get>
LINKWORK_INLINE constexpr auto fold(Get /*get*/) {
  constexpr auto value = Get{}();
  if constexpr (requires { value.K; }) {
    return Moments{
        fold([] { return Get{}().m; }), fold([] { return Get{}().h; }),
        Sym3{fold([] { return Get{}().K.diagonal; }), fold([] { return Get{}().K.off; })}};
  } else if constexpr (requires { value.twist; }) {
    return LinkPose{fold([] { return Get{}().p; }), fold([] { return Get{}().swing; }),
                    fold([] { return Get{}().twist; }), fold([] { return Get{}().turn; })};
  } else if constexpr (requires { value.x; }) {
    return Vec3{fold([] { return Get{}().x; }), fold([] { return Get{}().y; }),
                fold([] { return Get{}().z; })};
  } else if constexpr (requires { value.c; }) {
    return Angle{fold([] { return Get{}().c; }), fold([] { return Get{}().s; })};
  } else if constexpr (value == 0 || value == 1 || value == -1) {
    return Exact<static_cast<int>(value)>{};
  } else {
    return value;
  }
}

template <const auto& Source>
using LoopedTreeOf = LoopedTree<std::remove_cvref_t<decltype(Access::tables(Source))>,
                                std::remove_cvref_t<decltype(Source)>::dof_at_compile_time>;

/// With a payload, the geometry is still constant but the inertias are read at run time.
template <const auto& Source, bool HasPayload>
struct UnrolledTree : LoopedTreeOf<Source> {
  LINKWORK_INLINE static constexpr int joints() { return Int<Source.joint_count()>::value; }
  LINKWORK_INLINE static constexpr bool coupled() {
    return std::bool_constant<Access::tables(Source).coupled>::value;
  }
  LINKWORK_INLINE static auto gravity() { return folded_gravity; }

  /// As LoopedTree::sweep.
  template <class State, class Sum>
  LINKWORK_INLINE void sweep(const auto& root, const auto& outward, const auto& none,
                             const auto& inward) const {
    sweep_children<ground>(root, outward, none, inward);
  }

 private:
  template <int I>
  static constexpr auto row = Access::tables(Source).links[I];

  static constexpr auto folded_gravity = fold([] { return Access::tables(Source).gravity_G; });

  template <int I>
  LINKWORK_INLINE auto link_at() const {
    constexpr auto rest = fold([] { return row<I>.rest; });
    constexpr std::bool_constant<row<I>.slides> slides;
    if constexpr (!HasPayload) {
      constexpr auto inertia = fold([] { return Access::masses(Source)[I].regrouped; });
      return Link{Int<I>{}, slides, rest, inertia};
    } else if constexpr (slides) {
      return Link{Int<I>{}, slides, rest, this->masses[I].regrouped};
    } else {
      return Link{Int<I>{}, slides, rest, revolute_inertia(this->masses[I].regrouped)};
    }
  }

  /// The first child of a link that comes after link `after`, or joints() if there is none.
  static constexpr int next_child(int parent, int after) {
    int i = after + 1;
    while (i < joints() && Access::tables(Source).links[i].parent != parent) ++i;
    return i;
  }

  /// Sweeps the subtrees of a link's children and returns the sum of their results.
  template <int Parent, int After = Parent>
  LINKWORK_INLINE auto sweep_children(const auto& state, const auto& outward, const auto& none,
                                      const auto& inward) const {
    constexpr int child = next_child(Parent, After);
    if constexpr (child == joints()) {
      return none;
    } else {
      auto link = link_at<child>();
      auto passed = outward(link, state);
      auto result =
          inward(link, passed.kept, sweep_children<child>(passed.state, outward, none, inward));
      return result + sweep_children<Parent, child>(state, outward, none, inward);
    }
  }
};

}  // namespace linkwork::detail
