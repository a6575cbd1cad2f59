// The velocity terms that the Coriolis matrix and the derivatives share, in O(n). The approach is
// that of Echeandia and Wensing (2021) and of Singh, Russell and Wensing (2022), written here with
// moments of mass in place of 6 x 6 matrices.
//
// Joint j moves a particle at r with velocity s_j(r) = S_j.v + S_j.w x r per unit rate. Every
// integral is over the mass beyond both joints i and j, and r' is the particle's velocity:
//
//   C(i, j) = integral of s_i . d(s_j)/dt,   where   d(s_j)/dt = dS_j(r) + S_j.w x r'.
#pragma once

#include <linkwork/dynamics/detail/placed_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The moments of a moving mass: p = integral of r' dm and A = integral of r' r^T dm.
template <class X>
struct Flow {
  Vec3<X> p;
  Mat3<Vec3<X>> A;

  /// The wrench of the forces w x r' dm.
  LINKWORK_INLINE WrenchOf<X> turned(const Vec3<X>& w) const {
    return {cross(w, p), A.trace() * w - A * w};
  }

  /// The vector g for which g . w is the power of turned(w) on the twist s.
  LINKWORK_INLINE Vec3<X> turning_power(const TwistOf<X>& s) const {
    return A.trace() * s.w - A.transposed_times(s.w) + cross(p, s.v);
  }
};

/// A field of particle accelerations twist(r) + w x r'.
template <class X>
struct Field {
  TwistOf<X> twist;
  Vec3<X> w;
};

/// Its dot product with a field is the effort at a joint.
template <class X>
struct Response {
  WrenchOf<X> to_twist;
  Vec3<X> to_w;

  LINKWORK_INLINE friend X dot(const Response& response, const Field<X>& field) {
    return dot(response.to_twist, field.twist) + dot(response.to_w, field.w);
  }
};

/// A block of links or of subtrees in motion.
template <class X>
struct Moving {
  Moments<X> inertia;
  Flow<X> flow;

  LINKWORK_INLINE static Moving at(const Moments<X>& inertia, const TwistOf<X>& V) {
    return {inertia, {(inertia * V).f, outer(V.v, inertia.h) + cross(V.w, inertia.K.full())}};
  }

  /// The wrench that a field takes when it acts on this mass.
  LINKWORK_INLINE WrenchOf<X> wrench_for(const Field<X>& field) const {
    return inertia * field.twist + flow.turned(field.w);
  }

  /// What a joint with motion S feels of fields that act on this mass.
  LINKWORK_INLINE Response<X> response_at(const TwistOf<X>& S) const {
    return {inertia * S, flow.turning_power(S)};
  }
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
