// The robots that an UnrolledTree can walk.
#pragma once

#include <linkwork/math/detail/fold.hpp>
#include <linkwork/model/detail/walk/looped_tree.hpp>
#include <linkwork/model/queries.hpp>

namespace linkwork::detail {

template <const auto& Source>
using SourceView = TreeView<std::remove_cvref_t<decltype(Access::tables(Source))>,
                            std::remove_cvref_t<decltype(Source)>::dof_at_compile_time>;

/// A Static robot. With a payload its geometry is still constant, but its inertias are not.
template <const auto& Source, bool HasPayload>
struct StaticLinks : SourceView<Source> {
  static constexpr int known_joints = Source.joint_count();
  static constexpr int max_joints = known_joints;
  static constexpr int max_rows = known_joints;
  static constexpr int unrolled = known_joints;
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
  static constexpr int known_parent(int i) { return parent(i); }
  LINKWORK_INLINE static constexpr int place(int i) {
    return Access::tables(Source).links[i].place;
  }
  static constexpr int limb_rows(auto lanes) {
    return Access::tables(Source).limbs(lanes).rows.size();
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

/// A run-time robot whose first `Count` joints have been found to be a plain arm.
template <class View, int Count>
struct ArmLinks : View {
  static constexpr int unrolled = Count;
  static constexpr int known_parent(int i) { return i - 1; }

  template <int Joint>
  LINKWORK_INLINE auto link_at() const {
    if constexpr (Joint == 0) {
      return this->first_plain_link();
    } else {
      return this->plain_link(Int<Joint>{});
    }
  }
};

/// An arm of `Count` joints and no more.
template <class View, int Count>
struct BareArm : ArmLinks<ChainView<View, Count>, Count> {
  static constexpr int known_joints = Count;
  static constexpr int known_dof = Count;

  LINKWORK_INLINE static constexpr int joints() { return Count; }
  LINKWORK_INLINE static constexpr int dof() { return Count; }
};

/// The arm's last link and those of its hand. They are few, so each kind of joint gets its own
/// code.
template <class View>
struct HandLinks : SingleLinks<Capped<View, hand_end>> {
  static constexpr int first_row = arm_joints - 1;
  LINKWORK_INLINE auto first_link() const { return this->plain_link(Int<first_row>{}); }

  LINKWORK_INLINE void visit_link(int i, const auto& visit) const {
    auto link = this->any_link(i);
    if (link.slides) return visit(Link{i, std::true_type{}, link.rest, link.inertia});
    visit(Link{i, std::false_type{}, link.rest, revolute_inertia(link.inertia)});
  }
};

/// An arm that carries a few more joints of any kind, such as a seventh and two fingers.
template <class View>
struct ArmWithHand : ArmLinks<LoopedTree<HandLinks<View>>, arm_joints> {
  static constexpr bool has_hand = true;

  LINKWORK_INLINE int place(int i) const { return View::place(i); }
  template <int Joint>
  LINKWORK_INLINE static constexpr int place(Int<Joint> /*i*/) {
    return Joint;
  }
};

}  // namespace linkwork::detail
