// Forces and moments from outside the robot.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// What the environment applies to the robot at a frame's origin: force [N], then moment [N m],
/// in world axes.
template <class T = double>
struct Load {
  Frame frame = {};
  Vector6<T> wrench = Vector6<T>::Zero();

  Load() = default;

  template <detail::Shaped<6, 1> W>
  Load(Frame at, const W& force_and_moment) noexcept : frame(at) {
    if (detail::has_size(force_and_moment, 6)) {
      wrench.noalias() = force_and_moment.matrix();
    } else {
      detail::fill_with_nan(wrench);
    }
  }
};

template <detail::Shaped<6, 1> W>
Load(Frame, const W&) -> Load<typename W::Scalar>;

namespace detail {

/// Any number of loads with the scalar of `Like`: a std::array, std::vector or std::span of them.
template <class Like>
using Loads = std::span<const Load<typename Like::Scalar>>;

template <class M, class S>
bool frames_fit(const M& model, std::span<const Load<S>> loads) {
  return std::ranges::all_of(loads, [&](const Load<S>& load) { return fits(model, load.frame); });
}

inline namespace LINKWORK_ISA {

/// The sum of the loads on each link, in its own frame L.
template <class T, int MaxJoints>
class LinkLoads {
 public:
  template <class S>
  LinkLoads(const auto& tree, const LinkPoses<T, MaxJoints>& X_WL, std::span<const Load<S>> loads) {
    for (int i = ground; i < tree.joints(); ++i) sums_[1 + i] = no_wrench;
    for (const Load<S>& load : loads) {
      const auto& [X_LF, link, path] = tree.tables.frames[load.frame.index()];
      auto R_WL = X_WL[link].pose().R;
      auto number = [&](Eigen::Index row, int) { return finite_or_nan(as<T>(load.wrench[row])); };
      auto f_L = R_WL.transposed_times(to_vec3<T>(number));
      auto n_L = R_WL.transposed_times(to_vec3<T>(number, 3));
      sums_[1 + link] = sums_[1 + link] + Wrench{f_L, n_L + cross(X_LF.p, f_L)};
    }
  }

  LINKWORK_INLINE const Wrench<Vec3<T>>& operator[](int link) const { return sums_[1 + link]; }

 private:
  Array<Wrench<Vec3<T>>, 1 + MaxJoints> sums_;
};

}  // namespace LINKWORK_ISA
}  // namespace detail
}  // namespace linkwork
