// One link as a per-link step sees it. Whatever is known at compile time is in its members' types,
// so one step serves a plain revolute link, a general one, a row of links in SIMD lanes and each
// link of a Static robot.
#pragma once

#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

template <class Index, class Slides, class Rest, class Mass>
struct Link {
  Index index;    // int, Int<K> or the index of a row of limbs
  Slides slides;  // bool, std::bool_constant or a SIMD mask
  Rest rest;      // a LinkPose
  Mass inertia;   // Moments, regrouped

  /// x for a revolute joint, and zero for a prismatic one.
  LINKWORK_INLINE auto turning(const auto& x) const { return choose(slides, Zero{}, x); }

  /// x for a prismatic joint, and zero for a revolute one.
  LINKWORK_INLINE auto sliding(const auto& x) const { return choose(slides, x, Zero{}); }

  /// The link's motion relative to its parent at a joint rate, in its own frame.
  LINKWORK_INLINE auto motion(const auto& rate) const {
    return Twist{sliding(rate) * unit_z, turning(rate) * unit_z};
  }

  /// That motion at unit rate, in numbers of type T unless the joint's kind is a constant.
  template <class T>
  LINKWORK_INLINE auto unit_motion() const {
    return motion(as<std::conditional_t<std::is_class_v<Slides>, One, T>>(One{}));
  }

  /// The part of a wrench that the joint's drive must supply.
  LINKWORK_INLINE auto effort(const auto& wrench) const {
    return choose(slides, wrench.f.z, wrench.n.z);
  }

  /// X_PL, the link's pose in its parent.
  LINKWORK_INLINE auto pose(const auto& posture) const {
    auto turn = posture.turn(index);
    return LinkPose{
        rest.p + sliding(posture.position(index)) * rest.to_parent(unit_z), rest.swing, rest.twist,
        Angle{choose(slides, rest.turn.c, turn.c), choose(slides, rest.turn.s, turn.s)}};
  }
};
template <class Index, class Slides, class Rest, class Mass>
Link(Index, Slides, Rest, Mass) -> Link<Index, Slides, Rest, Mass>;

/// The inertia of a revolute link, with the zeros that regrouping leaves.
template <class P>
LINKWORK_INLINE auto revolute_inertia(const Moments<P>& inertia) {
  return Moments{Zero{}, Vec3{inertia.h.x, inertia.h.y, Zero{}},
                 Sym3{Vec3{inertia.K.diagonal.x, inertia.K.diagonal.y, Zero{}}, inertia.K.off}};
}

/// A plain link, with the zeros that the prepared form gives it.
LINKWORK_INLINE auto plain_link(auto index, const auto& rest, const auto& inertia) {
  return Link{index, std::false_type{},
              LinkPose{Vec3{rest.p.x, rest.p.y, Zero{}}, no_angle, rest.twist, rest.turn},
              revolute_inertia(inertia)};
}

/// A state, a kept value or a sum that an algorithm has no use for.
struct Nothing {
  using IsNumber = void;
  LINKWORK_INLINE friend Nothing operator+(Nothing /*a*/, Nothing /*b*/) { return {}; }
};

}  // namespace linkwork::detail
