// Changes a floating root's 6-vectors between conventions, by way of our own.
#pragma once

#include <linkwork/kinematics/root_convention.hpp>
#include <linkwork/model/arguments.hpp>
#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T>
class Conversion {
 public:
  /// q is in the convention `from`.
  Conversion(const T* q, RootConvention from, RootConvention to) : from_(from), to_(to) {
    const Quaternion<T> attitude = from == RootConvention::mujoco
                                       ? Quaternion<T>{{q[4], q[5], q[6]}, q[3]}
                                       : Quaternion<T>::read(q + 3);
    R_WB_ = attitude.rotation();
  }

  /// A velocity or a wrench.
  void convert(T* x) const { write(ours(x), x); }

  /// A velocity in axes that turn at w changes at w x v less than it does in the world's.
  void convert_acceleration(const T* v, T* a) const {
    const TwistOf<T> V = ours(v);
    TwistOf<T> dV = ours(a);
    if (from_ == RootConvention::pinocchio) dV.v = dV.v + cross(V.w, V.v);
    if (to_ == RootConvention::pinocchio) dV.v = dV.v - cross(V.w, V.v);
    write(dV, a);
  }

 private:
  TwistOf<T> ours(const T* x) const {
    const auto [linear, angular] = read_twist(x);
    return {from_ == RootConvention::pinocchio ? R_WB_ * linear : linear,
            from_ == RootConvention::linkwork ? angular : R_WB_ * angular};
  }

  void write(const TwistOf<T>& x_W, T* x) const {
    write_six(to_ == RootConvention::pinocchio ? R_WB_.transposed_times(x_W.v) : x_W.v,
              to_ == RootConvention::linkwork ? x_W.w : R_WB_.transposed_times(x_W.w), x);
  }

  RootConvention from_, to_;
  Mat3<Vec3<T>> R_WB_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
