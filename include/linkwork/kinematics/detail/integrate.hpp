// The kernels of integrate and difference.
#pragma once

#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// `next` may be q.
template <class M, class T>
void integrate_kernel(const M& model, const T* q, const T* step, T* next) {
  if constexpr (is_floating<M>) {
    for (int k = 0; k < 3; ++k) next[k] = finite_or_nan(q[k] + step[k]);
    (Quaternion<T>::turn(read_twist(step).w) * Quaternion<T>::read(q + 3)).write_unit(next + 3);
  }
  for (int k = root_dof<M>, i = root_positions<M>; k < model.dof(); ++k, ++i)
    next[i] = finite_or_nan(q[i] + step[k]);
}

template <class M, class T>
void difference_kernel(const M& model, const T* q0, const T* q1, T* step) {
  if constexpr (is_floating<M>) {
    const auto turn = Quaternion<T>::read(q1 + 3) * Quaternion<T>::read(q0 + 3).conjugate();
    write_six(read_twist(q1).v - read_twist(q0).v, turn.rotation_vector(), step);
  }
  for (int k = root_dof<M>, i = root_positions<M>; k < model.dof(); ++k, ++i)
    step[k] = finite_or_nan(q1[i] - q0[i]);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
