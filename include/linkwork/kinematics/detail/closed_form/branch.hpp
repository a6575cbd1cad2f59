// The closed form itself. P is a double for one branch, or a pack with a branch in each lane.
//
// Every step leaves an error of a few roundings in the pose, however ill-conditioned its angle:
// sines come from lengths and never from cosines, and each angle is taken from what the ones before
// it have actually left over. A step that has no solution gives the nearest miss.
#pragma once

#include <linkwork/kinematics/detail/closed_form/arm.hpp>
#include <linkwork/math/detail/simd/atan2.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The last axis's frame in the arm's base, or nothing if it is so far off that squares overflow.
LINKWORK_INLINE std::optional<Pose<double>> arm_target(const SixAxisArm& arm,
                                                       const Pose<double>& X_WF) {
  Pose<double> X_B6 = arm.X_BW * X_WF * arm.X_F6;
  X_B6.p = arm.per_metre * X_B6.p;
  if (!(dot(X_B6.p, X_B6.p) < 1e20)) return std::nullopt;
  return X_B6;
}

/// The angle that an axis takes when the point it should turn lies within `radius` of it.
struct FreeAngle {
  Angle<double> angle;
  double radius;
};

/// The lever of an axis that takes the rotation that remains, and so is never free.
inline constexpr double no_lever = std::numeric_limits<double>::infinity();

/// A branch is three choices between two roots, in the order they are solved: bits 0 to 2 of its
/// number.
template <class P>
class ArmBranch {
 public:
  Six<Angle<P>> t;
  Six<P> lever;           // how far from each axis the point is that decides its angle
  Array<P, 3> margin;     // how far each choice is from its roots merging; negative if it has none
  bool has_play = false;  // the roots of a choice merge, and later choices depend on its angle

  /// Solves branch `first`, and in the other lanes those after it. In a single branch, the first
  /// angle whose roots merge moves `play` [rad] further from where they do.
  LINKWORK_INLINE ArmBranch(const SixAxisArm& arm, const Pose<double>& X_B6,
                            const Six<FreeAngle>& free, int first, double play = 0)
      : free_(free), rounding_(arm.rounding), tolerance_(arm.tolerance), play_(play) {
    for (int k = 0; k < 3; ++k) {
      sign_[k] =
          gather<double, P>([&](int i) LINKWORK_LAMBDA { return 1 - 2 * ((first + i) >> k & 1); });
    }
    for (P& length : lever.items) length = as<P>(no_lever);
    if (arm.kind == ArmKind::parallel_234) {
      solve_parallel_axes(arm.steps, X_B6);
    } else {
      solve_spherical_wrist(arm, X_B6);
    }
  }

  /// Joint i's position in [-pi, pi].
  LINKWORK_INLINE P position(const SixAxisArm& arm, int i) const {
    return arm.sense[i] * radians<P>(t[i] + -arm.zero[i]);
  }

 private:
  using V = Vec3<P>;

  LINKWORK_INLINE static P radius(const V& a) { return square_root(a.x * a.x + a.y * a.y); }

  /// The root of a choice, from its cosine and the size of its sine, on any one scale. Roots that
  /// only rounding keeps apart would be wrong in half their digits, so they merge. Packs never come
  /// that close.
  LINKWORK_INLINE P signed_sine(int choice, const P& cosine, P sine) {
    if constexpr (std::same_as<P, double>) {
      if (margin[choice] <= rounding_) sine = 0;
      if (margin[choice] <= tolerance_) sine += std::exchange(play_, 0) * std::abs(cosine);
      if (choice < 2 && std::abs(margin[choice]) <= tolerance_ && std::abs(cosine) > rounding_)
        has_play = true;
    }
    return sign_[choice] * sine;
  }

  /// The other leg of a right triangle, or zero if there is none.
  LINKWORK_INLINE static P leg(const P& hypotenuse, const P& side) {
    return square_root(greater((hypotenuse - side) * (hypotenuse + side), P{}));
  }

  /// Sets axis i to the angle about z from one direction to another. `Sense` is -1 in a chain that
  /// is solved from its far end, where the angle returned is the opposite of the axis's.
  template <int Sense>
  LINKWORK_INLINE Angle<P> turn(int i, const V& from, const V& to, const P& length) {
    P c = from.x * to.x + from.y * to.y, s = from.x * to.y - from.y * to.x;
    P squared = c * c + s * s;
    P scale = 1 / square_root(squared + 1e-300);
    auto fixed = (squared > 1e-200 ? length : P{}) > free_[i].radius;
    lever[i] = length;
    t[i] = {fixed ? c * scale : as<P>(free_[i].angle.c),
            fixed ? (Sense > 0 ? s : -s) * scale : as<P>(free_[i].angle.s)};
    return Sense > 0 ? t[i] : -t[i];
  }

  /// Turns axis i until p lies at `height` along the next axis. Returns p in the next frame.
  template <int Sense>
  LINKWORK_INLINE V shoulder(int i, const ArmStep& A, const V& p, const P& height) {
    P y = A.p.y + (A.twist.c * (p.z - A.p.z) - height) * (1 / A.twist.s);
    P r = radius(p);
    margin[0] = r - absolute(y);
    Angle<P> angle = turn<Sense>(i, {signed_sine(0, y, leg(r, y)), y, P{}}, p, r);
    return rotate_x(-A.twist, rotate_z(-angle, p) - A.p);
  }

  /// Turns axis i until a + Rz b has the length of `target`, and returns Rz b. The sine is from
  /// Heron's formula.
  template <int Sense>
  LINKWORK_INLINE V elbow(int choice, int i, const Vec3<double>& a, const V& b, const V& target) {
    P ra = as<P>(std::sqrt(a.x * a.x + a.y * a.y)), rb = radius(b), z = a.z + b.z;
    P d2 = dot(target, target), d = square_root(d2);
    P far2 = (ra + rb) * (ra + rb) + z * z, near2 = (ra - rb) * (ra - rb) + z * z;
    margin[choice] = lesser(square_root(far2) - d, d - square_root(near2));
    P cosine = d2 - 0.5 * (far2 + near2),
      sine = square_root(greater((far2 - d2) * (d2 - near2), P{}));
    Angle<P> bend{cosine, signed_sine(choice, cosine, sine)};
    return rotate_z(turn<Sense>(i, b, rotate_z(bend, V(a)), rb), b);
  }

  /// Parallel axes i and j: v = Rz (a + Rz b), in x and y.
  template <int Sense>
  LINKWORK_INLINE void planar(int choice, int i, int j, const Vec3<double>& a, const V& b,
                              const V& v) {
    V forearm = elbow<Sense>(choice, j, {a.x, a.y, 0}, {b.x, b.y, P{}}, {v.x, v.y, P{}});
    turn<Sense>(i, a + forearm, v, radius(v));
  }

  /// Intersecting axes i and j: v = Rz Rx(twist) Rz u, for u and v of one length.
  template <int Sense>
  LINKWORK_INLINE void gimbal(int choice, int i, int j, const Angle<double>& twist, const V& u,
                              const V& v) {
    // The point between the two turns lies on both circles. The smaller one gives its x best.
    P ru = radius(u), rv = radius(v);
    P yu = (v.z - twist.c * u.z) * (1 / twist.s), yv = (twist.c * v.z - u.z) * (1 / twist.s);
    P r = lesser(ru, rv), y = ru < rv ? yu : yv;
    margin[choice] = r - absolute(y);
    Angle<P> angle = turn<Sense>(i, {signed_sine(choice, y, leg(r, y)), yv, P{}}, v, rv);
    turn<Sense>(j, u, rotate_x(-twist, rotate_z(-angle, v)), ru);
  }

  /// R = Rz Rx(first) Rz Rx(second) Rz, about axes i, 5 and a last one, from the columns x and z of
  /// R. Returns the last angle, which is the rotation that remains.
  template <int Sense>
  LINKWORK_INLINE Angle<P> wrist(int choice, int i, const Angle<double>& first,
                                 const Angle<double>& second, const V& x, const V& z) {
    gimbal<Sense>(choice, i, 4, first, V(rotate_x(second, unit_z)), z);
    V rest = rotate_x(-first, rotate_z(Sense > 0 ? -t[i] : t[i], x));
    rest = rotate_x(-second, rotate_z(Sense > 0 ? -t[4] : t[4], rest));
    return {rest.x, rest.y};
  }

  /// p = Rz A Rz B Rz c about axes i, 2 and k, of which the last two are parallel.
  template <int Sense>
  LINKWORK_INLINE void place_parallel(int i, int k, const ArmStep& A, const ArmStep& B, const V& c,
                                      const V& p) {
    planar<Sense>(1, 1, k, B.p, c, shoulder<Sense>(i, A, p, B.p.z + c.z));
  }

  /// p = Rz A Rz B Rz c about axes i, 2 and k, of which the first two intersect.
  template <int Sense>
  LINKWORK_INLINE void place_meeting(int i, int k, const ArmStep& A, const ArmStep& B, const V& c,
                                     const V& p) {
    V forearm = elbow<Sense>(0, k, rotate_x(-B.twist, B.p), c, p);
    gimbal<Sense>(1, i, 1, A.twist, B.p + rotate_x(B.twist, forearm), p);
  }

  /// Axes 1 to 3 place the wrist's centre. Read from its far end, a chain whose other pair of axes
  /// is parallel or intersects is the same problem.
  LINKWORK_INLINE void solve_spherical_wrist(const SixAxisArm& arm, const Pose<double>& X_B6) {
    const auto& A = arm.steps;
    V centre_B = X_B6.p, centre_3 = A[2].p;
    if (arm.kind == ArmKind::parallel_23) {
      place_parallel<1>(0, 2, A[0], A[1], centre_3, centre_B);
    } else if (arm.kind == ArmKind::parallel_12) {
      place_parallel<-1>(2, 0, A[1].inverse(), A[0].inverse(), centre_B, centre_3);
    } else if (arm.kind == ArmKind::meeting_12) {
      place_meeting<1>(0, 2, A[0], A[1], centre_3, centre_B);
    } else {
      place_meeting<-1>(2, 0, A[1].inverse(), A[0].inverse(), centre_B, centre_3);
    }
    V x = X_B6.R.x, z = X_B6.R.z;
    for (int i = 0; i < 3; ++i) {
      x = rotate_x(-A[i].twist, rotate_z(-t[i], x));
      z = rotate_x(-A[i].twist, rotate_z(-t[i], z));
    }
    t[5] = wrist<1>(2, 3, A[3].twist, A[4].twist, x, z);
  }

  /// Axes 2 to 4 cannot move a point along themselves, which fixes axis 1, and they turn as one
  /// axis of a wrist. That is solved from its far end, so that the angle left free is axis 6's.
  LINKWORK_INLINE void solve_parallel_axes(const Array<ArmStep, 5>& A, const Pose<double>& X_B6) {
    V centre_2 = shoulder<1>(0, A[0], X_B6.p, as<P>(A[1].p.z + A[2].p.z + A[3].p.z));
    V x_6 = X_B6.R.transposed_times(rotate_z(t[0], unit_x));
    V z_6 = X_B6.R.transposed_times(rotate_z(t[0], rotate_x(A[0].twist, unit_z)));
    Angle<P> sum = -wrist<-1>(1, 5, -A[4].twist, -A[3].twist, x_6, z_6);
    planar<1>(2, 1, 2, A[1].p, A[2].p, centre_2 - rotate_z(sum, V(A[3].p)));
    t[3] = sum + -(t[1] + t[2]);
  }

  const Six<FreeAngle>& free_;
  double rounding_, tolerance_, play_;
  Array<P, 3> sign_;
};

/// The joint positions of up to eight branches.
struct ArmSolutions {
  Six<Array<double, 8>> joints;
  Array<int, 8> columns;     // those of `joints` that hold a branch
  Array<bool, 8> free;       // by column
  Array<double, 8> margins;  // by column: the product of a regular branch's three
  int count = 0;

  LINKWORK_INLINE Six<double> operator[](int branch) const {
    const int k = columns[branch];
    return {joints[0][k], joints[1][k], joints[2][k], joints[3][k], joints[4][k], joints[5][k]};
  }
};

/// Solves all branches side by side. Returns false if the pose is too near a singularity for that.
///
/// A step magnifies rounding by less than the inverse of its margin. So while the product of the
/// margins is well above rounding, their signs can be trusted and no two branches coincide.
inline bool solve_regular(const SixAxisArm& arm, const Pose<double>& X_B6, ArmSolutions& out) {
  using P = Pack<double>;
  static constexpr Six<FreeAngle> none{};
  if (arm.fragile) return false;
  Array<double, 8> least;
  for (int first = 0; first < 8; first += width<double>) {
    ArmBranch<P> branch(arm, X_B6, none, first);
    const auto& margin = branch.margin;
    const P product = absolute(margin[0] * margin[1] * margin[2]);
    if (!all(product > arm.tolerance)) return false;
    store(&out.margins[first], product);
    P worst = lesser(margin[0], lesser(margin[1], margin[2]));
    store(&least[first], worst);
    if (all(worst < 0)) continue;
    for (int i = 0; i < 6; ++i) store(&out.joints[i][first], branch.position(arm, i));
  }
  for (int k = 0; k < 8; ++k) {
    out.free[k] = false;
    out.columns[out.count] = k;
    out.count += least[k] > 0;
  }
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
