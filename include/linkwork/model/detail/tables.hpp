// The prepared form: what a model stores.
//
// Link i is the body behind joint i, and a parent always has a lower index than its child. Each
// link has a frame L whose z is its joint's axis; prepare.hpp spends the remaining freedom on
// making zeros. Link -1 is the ground G, whose frame is link 0's with that joint at zero.
#pragma once

#include <linkwork/model/detail/description.hpp>
#include <linkwork/model/detail/limbs.hpp>

namespace linkwork::detail {

inline constexpr int ground = -1;

/// An arm with a hand is `arm_joints` plain joints in a row that carry all the others, of which
/// none follows a coordinate of the arm. It has at most `hand_end` joints.
inline constexpr int arm_joints = 6, hand_end = 10;

template <class P>
struct LinkRow {
  LinkPose<Vec3<P>, Angle<P>> rest;  // in the parent, with the joint at zero
  P anchor;                          // where on z the described joint's origin lies
  P offset;                          // the joint's position when every coordinate is zero
  int parent;
  int first_term, end_term;
  bool slides;  // prismatic
  bool forks;   // has a child other than the next link
  bool plain;   // revolute, and a child of the previous link

  // Filled in by topology.hpp. Link 0 is nobody's child, so 0 stands for none.
  int first_child = 0, next_sibling = 0;
  int place = 0;  // its coordinate, or for a follower, dof + its index among the followers

  template <class U>
  constexpr LinkRow<U> as_prepared() const {
    return {rest, as<U>(anchor), as<U>(offset), parent, first_term, end_term, slides, forks, plain};
  }
};

/// A joint's position is its offset plus the sum of its terms, ratio times coordinate.
template <class P>
struct Term {
  int joint;
  int coordinate;
  P ratio;

  template <class U>
  constexpr operator Term<U>() const {
    return {joint, coordinate, as<U>(ratio)};
  }
};

template <class P>
struct FrameRow {
  Pose<P> X_LF;
  int link;
  Key path;  // of the frames' names from the base to this one

  template <class U>
  constexpr operator FrameRow<U>() const {
    return {X_LF, link, path};
  }
};

/// A link's inertia in its frame L.
template <class P>
struct MassRow {
  Moments<P> body;       // the true one
  Moments<P> regrouped;  // gives the same torques with fewer terms (regroup.hpp)
  P scale;               // the size of the terms that make this joint's entry of M
};

/// The regrouped inertias of consecutive links again, each parameter side by side, for SIMD loads.
template <class P>
struct MassBlock {
  static constexpr int size = padded<P>(1);
  Moments<Array<P, size>> moments;

  static constexpr int count(int links) { return padded<P>(links) / size; }
};

struct JointRow {
  Name name;
  Limits limits;
  Friction friction = {};
  bool is_free = false;  // a coordinate that is no joint's position
};

template <class P, int N, int MaxJoints>
struct Tables {
  using Parameter = P;
  static constexpr int max_joints = MaxJoints;
  static constexpr int max_dof = N == Dynamic ? MaxJoints : N;
  static constexpr int max_frames = 64 + 4 * MaxJoints;
  static constexpr int set_words = (MaxJoints + 63) / 64;
  static constexpr int max_text = 4096 + 256 * MaxJoints;

  template <class T, int Capacity>
  using Rows = List<T, N == Dynamic ? Dynamic : Capacity>;

  // Read in a cycle.
  Pose<P> X_WG = Pose<P>::identity();
  Rows<LinkRow<P>, MaxJoints> links;
  Rows<MassRow<P>, 1 + MaxJoints> masses;  // the ground's, then the links'
  Rows<P, max_dof> rotors;
  Rows<Term<P>, MaxJoints * max_dof> terms;
  Rows<FrameRow<P>, max_frames> frames;
  Rows<int, MaxJoints> followers;  // the joints that are not simply a coordinate of their own
  Rows<std::uint64_t, MaxJoints * set_words> ancestors, descendants;  // of each link, as bits
  Rows<int, max_dof> pivot_parents;  // row k of M's factor is zero outside k's chain of these
  Rows<int, max_dof> pivot_ends;     // and column k is zero from this row on
  Limbs<2, MaxJoints, N == Dynamic> two_limbs;  // both, so that the layout suits any SIMD width
  Limbs<4, MaxJoints, N == Dynamic> four_limbs;

  // Read first in a cycle. None of this is on the heap, so from cold caches it comes all at once.
  int joints = 0;
  int dof = 0;
  Key coordinates_key = 0;  // of the coordinates' names and the tree of moving links
  int revolute_end = 0;     // no joint from this one on is revolute
  int direct = 0;           // so many joints from the first are each simply their coordinate
  int trunk = 0;            // so many of those are a chain
  int unforked = 0;         // so many of those have the next joint as their only child
  bool coupled = false;     // some joint i is not simply coordinate i
  bool branched = false;    // some link is not the child of the previous one
  bool has_turns = false;   // some rest.turn is not zero
  bool has_rotors = false;
  bool has_slides = false;
  bool mixed = false;  // some joint has no term or several; otherwise term i is joint i's
  bool arm_with_hand = false;
  bool plain_chain = false;  // has joints, and is not coupled, branched or sliding
  Vec3<P> gravity_G = zero3;
  // Rest poses and inertias again, for SIMD loads, padded with the identity and no mass.
  Array<P, MassBlock<P>::size> rest_x{}, rest_y{}, twist_cos{}, twist_sin{};  // of the first links
  Array<P, padded<P>(MaxJoints)> turn_cos{}, turn_sin{};
  Array<MassBlock<P>, MassBlock<P>::count(MaxJoints)> mass_blocks{};

  // Read at set-up.
  Xyz gravity_W;
  RobotScale scale;
  Rows<JointRow, MaxJoints> joint_rows;
  Rows<JointRow, max_dof> coordinate_rows;
  Description<N, MaxJoints, max_frames> described;
  Rows<char, max_text> text;  // the names, then the warnings that were added, as far as they fit
  int name_bytes = 0;
  bool warnings_cut = false;

  /// How joint i follows the coordinates.
  LINKWORK_INLINE constexpr auto terms_of(int i) const {
    return terms.between({links[i].first_term, links[i].end_term});
  }

  LINKWORK_INLINE constexpr const auto& limbs(Int<4> /*lanes*/) const { return four_limbs; }
  LINKWORK_INLINE constexpr const auto& limbs(auto /*lanes*/) const { return two_limbs; }

  LINKWORK_INLINE constexpr bool has(Frame frame) const {
    return frame.is_among(frames.data(), frames.size());
  }
};

/// Tables of any size, as the builder makes them.
using LooseTables = Tables<double, Dynamic, 1>;

}  // namespace linkwork::detail
