// The prepared form: what a model stores.
//
// Link i is the body behind joint i, and a parent always has a lower index than its child. Each
// link has a frame L whose z is its joint's axis; prepare.hpp spends the remaining freedom on
// making zeros. Link -1 is the ground G, whose frame is link 0's with that joint at zero.
#pragma once

#include <linkwork/model/detail/description.hpp>
#include <linkwork/model/detail/list.hpp>

namespace linkwork::detail {

inline constexpr int ground = -1;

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

  template <class U>
  constexpr operator LinkRow<U>() const {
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

  // Read first in a cycle. None of this is on the heap, so from cold caches it comes all at once.
  int joints = 0;
  int dof = 0;
  Key coordinates_key = 0;  // of the coordinates' names and the tree of moving links
  int direct = 0;           // below this, joint i is simply coordinate i
  bool coupled = false;     // not every joint is
  bool branched = false;    // some link is not the child of the previous one
  bool has_turns = false;   // some rest.turn is not zero
  bool has_rotors = false;
  bool has_slides = false;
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

  LINKWORK_INLINE constexpr bool has(Frame frame) const {
    return frame.is_among(frames.data(), frames.size());
  }
};

/// Tables of any size, as the builder makes them.
using LooseTables = Tables<double, Dynamic, 1>;

}  // namespace linkwork::detail
