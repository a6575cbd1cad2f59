// The robots that an UnrolledTree can walk.
#pragma once

#include <linkwork/math/detail/fold.hpp>
#include <linkwork/model/detail/walk/looped_tree.hpp>
#include <linkwork/model/queries.hpp>

namespace linkwork::detail {

template <const auto& Source>
using LoopedTreeOf = LoopedTree<std::remove_cvref_t<decltype(Access::tables(Source))>,
                                std::remove_cvref_t<decltype(Source)>::dof_at_compile_time>;

/// A Static robot. With a payload its geometry is still constant, but its inertias are not.
template <const auto& Source, bool HasPayload>
struct StaticLinks : LoopedTreeOf<Source> {
  static constexpr int known_joints = Source.joint_count();
  static constexpr int max_joints = known_joints;
  static constexpr bool reads_tables = false;
  static constexpr bool known_revolute_chain =
      !Access::tables(Source).branched && !Access::tables(Source).has_slides;

  LINKWORK_INLINE static constexpr int joints() { return known_joints; }
  LINKWORK_INLINE static constexpr bool coupled() { return Access::tables(Source).coupled; }
  LINKWORK_INLINE static constexpr bool branched() { return Access::tables(Source).branched; }
  LINKWORK_INLINE static constexpr bool has_slides() { return Access::tables(Source).has_slides; }
  LINKWORK_INLINE static constexpr int parent(int i) {
    return Access::tables(Source).links[i].parent;
  }
  LINKWORK_INLINE static auto gravity() { return folded_gravity; }

  template <int Joint>
  LINKWORK_INLINE auto link_at() const {
    constexpr auto rest = fold([] { return Access::tables(Source).links[Joint].rest; });
    constexpr std::bool_constant<Access::tables(Source).links[Joint].slides> slides;
    if constexpr (!HasPayload) {
      constexpr auto inertia = fold([] { return Access::masses(Source)[Joint].regrouped; });
      return Link{Int<Joint>{}, slides, rest, inertia};
    } else if constexpr (slides) {
      return Link{Int<Joint>{}, slides, rest, this->masses[Joint].regrouped};
    } else {
      return Link{Int<Joint>{}, slides, rest, revolute_inertia(this->masses[Joint].regrouped)};
    }
  }

 private:
  static constexpr auto folded_gravity = fold([] { return Access::tables(Source).gravity_G; });
};

/// A run-time robot that has been found to be a chain of `Count` uncoupled revolute joints.
template <class Looped, int Count>
struct ArmLinks : Looped {
  static constexpr int known_joints = Count;
  static constexpr int known_dof = Count;
  static constexpr int max_joints = Count;
  static constexpr int max_dof = Count;
  static constexpr bool known_revolute_chain = true;

  LINKWORK_INLINE static bool matches(const Looped& tree) {
    return tree.tables.plain_chain && tree.joints() == Count;
  }

  LINKWORK_INLINE static constexpr int joints() { return Count; }
  LINKWORK_INLINE static constexpr int dof() { return Count; }
  LINKWORK_INLINE static constexpr bool coupled() { return false; }
  LINKWORK_INLINE static constexpr bool branched() { return false; }
  LINKWORK_INLINE static constexpr bool has_slides() { return false; }
  LINKWORK_INLINE static constexpr int parent(int i) { return i - 1; }

  template <int Joint>
  LINKWORK_INLINE auto link_at() const {
    if constexpr (Joint == 0) {
      return this->first_plain_link();
    } else {
      return this->plain_link(Int<Joint>{});
    }
  }
};

}  // namespace linkwork::detail
