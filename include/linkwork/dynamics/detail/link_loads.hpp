// The loads of a call, as Newton-Euler takes them.
#pragma once

#include <linkwork/dynamics/load.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/model/arguments.hpp>
#include <span>

namespace linkwork::detail {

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
  LINKWORK_INLINE WrenchOf<LimbPack> operator[](LimbIndex row) const {
    return read_joints<WrenchOf<LimbPack>>(
        row, [&](int i) LINKWORK_LAMBDA { return (*this)[i]; }, no_wrench);
  }

 private:
  Array<Wrench<Vec3<T>>, 1 + MaxJoints> sums_;
};

template <class S, class Tree>
LINKWORK_INLINE auto link_loads(const auto& root, const Tree& tree, const Posture<S, Tree>& posture,
                                std::span<const Load<S>> loads) {
  auto X_WG = Columns<Real<S>>::from(root.in_world_axes(tree));
  return LinkLoads(tree, LinkPoses(tree, posture, X_WG), loads);
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork::detail
