// What a ClosedFormIk holds, and the kernels of its calls.
#pragma once

#include <linkwork/kinematics/closed_form_status.hpp>
#include <linkwork/kinematics/detail/closed_form/nearest.hpp>
#include <linkwork/math/detail/spatial/target_pose.hpp>

namespace linkwork::detail {

/// For a model whose scalar is T.
template <class T>
struct ArmSolver {
  SixAxisArm arm;
  ArmCoordinates map;
  int dof;

  ArmSolver(const auto& tables, Frame frame, std::string_view name)
      : ArmSolver(tables, joints_to(tables, tables.frames[frame.index()].link, name),
                  tables.frames[frame.index()].X_LF, name) {}

  ArmSolver(const auto& tables, const Six<int>& path, const Pose<double>& X_LF,
            std::string_view name)
      : arm(describe_arm({tables, path, X_LF},
                         static_cast<double>(std::numeric_limits<T>::epsilon()), name)),
        map(tables, path, name),
        dof(tables.dof) {}

  bool accepts(const auto& q) const { return is_sized(q, dof) && is_finite(q); }

  /// The six joints' positions in a posture, which is all zeros if null.
  Six<double> joints_in(const T* posture) const {
    Six<double> u{};
    for (int k = 0; posture != nullptr && k < 6; ++k)
      u[k] = static_cast<double>(posture[map.index[k]]);
    return map.joints(u);
  }

  /// Sets q to the posture, with the arm's six coordinates replaced by u.
  LINKWORK_INLINE void write(const Six<double>& u, const T* posture, auto& q) const {
    q.resize(dof);
    for (int i = 0; q.size() > 6 && i < q.size(); ++i)
      q[i] = posture != nullptr ? posture[i] : T{0};
    for (int k = 0; k < 6; ++k) q[map.index[k]] = static_cast<T>(u[k]);
  }
};

/// Removes the excess that rounding leaves.
template <class T>
void keep_within(const Limits& limits, T& x) {
  constexpr T beyond = std::numeric_limits<T>::infinity();
  x = std::clamp(x, static_cast<T>(limits.lower), static_cast<T>(limits.upper));
  if (static_cast<double>(x) < limits.lower) x = std::nextafter(x, beyond);
  if (static_cast<double>(x) > limits.upper) x = std::nextafter(x, -beyond);
}

inline namespace LINKWORK_ISA {

/// Writes the branches and returns their number. The reference may be null.
template <class T>
int solve_kernel(const ArmSolver<T>& solver, const auto& target, const T* reference,
                 auto* branches) {
  const auto X_WF = target_pose<double>(target);
  if (!X_WF) return 0;
  const auto X_B6 = arm_target(solver.arm, *X_WF);
  if (!X_B6) return 0;

  ArmSolutions solutions;
  if (!solve_regular(solver.arm, *X_B6, solutions)) [[unlikely]] {
    solve_singular(solver.arm, *X_B6, solver.joints_in(reference), solutions);
  }
  for (int i = 0; i < solutions.count; ++i) {
    solver.write(solver.map.coordinates(solutions[i]), reference, branches[i].q);
    branches[i].has_free_angle = solutions.free[solutions.columns[i]];
  }
  return solutions.count;
}

/// Writes q only if it is found.
template <class T>
ClosedFormIkStatus nearest_kernel(const ArmSolver<T>& solver, const auto& target, const T* posture,
                                  auto& q) {
  using enum ClosedFormIkStatus;
  const auto X_WF = target_pose<double>(target);
  if (!X_WF) return invalid_input;
  const auto X_B6 = arm_target(solver.arm, *X_WF);
  if (!X_B6) return out_of_reach;

  const ArmCoordinates& map = solver.map;
  const auto [joints, in_reach] = nearest_joints(solver.arm, *X_B6, TurnFitter(map, posture));
  if (!joints) return in_reach ? outside_limits : out_of_reach;

  solver.write(map.coordinates(*joints), posture, q);
  for (int k = 0; k < 6; ++k) keep_within(map.limits[k], q[map.index[k]]);
  return found;
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork::detail
