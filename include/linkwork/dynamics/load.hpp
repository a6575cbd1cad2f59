// Forces and moments from outside the robot.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/frame.hpp>

namespace linkwork {

/// What the environment applies to the robot at a frame's origin: force [N], then moment [N m],
/// in world axes.
template <class T = double>
struct Load {
  Frame frame = {};                        ///< The frame at whose origin the load acts.
  Vector6<T> wrench = Vector6<T>::Zero();  ///< Force [N], then moment [N m].

  /// A load on no frame, to be assigned to later.
  Load() = default;

  /// A force [N] and a moment [N m] in world axes, at the origin of the frame `at`.
  template <detail::Shaped<6, 1> W>
  Load(Frame at, const W& force_and_moment) noexcept : frame(at) {
    if (detail::has_size(force_and_moment, 6)) {
      wrench.noalias() = force_and_moment.matrix();
    } else {
      detail::fill_with_nan(wrench);
    }
  }
};

/// A load takes its scalar from its wrench.
template <detail::Shaped<6, 1> W>
Load(Frame, const W&) -> Load<typename W::Scalar>;

}  // namespace linkwork
