// Every posture of a six-axis arm that gives a pose.
#pragma once

#include <linkwork/kinematics/detail/closed_form/nearest.hpp>
#include <linkwork/kinematics/detail/ik_target.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// What ClosedFormIk::nearest found.
enum class ClosedFormIkStatus {
  found,           ///< A posture within the limits gives the pose.
  out_of_reach,    ///< No posture gives the pose.
  outside_limits,  ///< Some postures give the pose, but none within the limits.
  invalid_input    ///< A number is not finite, a size is wrong, or the pose is not rigid.
};

/// Inverse kinematics of a frame that is moved by six revolute joints, with either
///  - a spherical wrist, and two consecutive axes of the first three parallel or intersecting, or
///  - axes 2 to 4 parallel, and axes 5 and 6 intersecting.
///
/// Every branch gives the pose to 1e-9 rad and 2.5e-10 of the arm's size, also at singularities;
/// with a float model, to 2e-5 of both. The solver keeps no reference to the model, and threads can
/// share it. Its template arguments are deduced, and ClosedFormIk<> suits a Model<>.
template <class T = double, int N = Dynamic, int MaxDof = (N == Dynamic ? 64 : N)>
class ClosedFormIk {
  static_assert(std::floating_point<T>, "ClosedFormIk needs a model of floating-point numbers");

 public:
  /// One number for each of the model's coordinates [rad] or [m].
  using Vector = Matrix<T, N, 1, MaxDof, 1>;

  /// One posture that gives a pose.
  struct Branch {
    Vector q;                     ///< The model's coordinates.
    bool has_free_angle = false;  ///< The pose is singular, and q is one of a continuum.
  };

  /// A range of at most eight branches.
  class Branches {
   public:
    /// The number of branches.
    [[nodiscard]] int size() const noexcept { return size_; }
    /// Whether there is no branch.
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    /// The first branch, for a range-based loop.
    [[nodiscard]] const Branch* begin() const noexcept { return items_.data(); }
    /// The end of the branches, for a range-based loop.
    [[nodiscard]] const Branch* end() const noexcept { return begin() + size_; }
    /// Branch i, from 0 to size() - 1.
    [[nodiscard]] const Branch& operator[](int i) const& noexcept {
      assert(i >= 0 && i < size_);
      return items_[i];
    }
    /// A copy of branch i of a temporary range, which outlives the range.
    [[nodiscard]] Branch operator[](int i) const&& noexcept { return (*this)[i]; }

   private:
    friend ClosedFormIk;
    detail::Array<Branch, 8> items_;
    int size_ = 0;
  };

  /// The result of nearest().
  struct Nearest {
    ClosedFormIkStatus status =
        ClosedFormIkStatus::invalid_input;  ///< Whether q was found, or why not.
    Vector q;  ///< The model's coordinates, or NaN unless the status is `found`.

    /// Whether a posture was found.
    [[nodiscard]] explicit operator bool() const noexcept {
      return status == ClosedFormIkStatus::found;
    }
  };

  /// Set-up. Throws Error, with the reason, if the arm has no closed form or the frame is another
  /// model's.
  template <AnyModel M>
    requires std::same_as<typename M::Scalar, T> &&
             (detail::sizes_may_agree(N, M::dof_at_compile_time))
  ClosedFormIk(const M& model, Frame frame)
      : ClosedFormIk(detail::Access::tables(model), frame, model.frame_name(frame)) {}

  /// Copies a solver. Moving one copies it too, so a solver that was moved from answers as before.
  ClosedFormIk(const ClosedFormIk&) = default;
  /// Replaces this solver with a copy of another.
  ClosedFormIk& operator=(const ClosedFormIk&) = default;

  /// Every branch that puts the frame at X_WF, a pose in the world [m]; none if that is out of
  /// reach or not a rigid transform. Limits are not applied, and the six joints are in [-pi, pi].
  /// A free angle is as near zero as the pose allows. O(1): about a microsecond, and well under a
  /// millisecond at singularities.
  template <int Mode, int Options, class = detail::InstructionSet>
  [[nodiscard]] Branches solve(const Eigen::Transform<T, 3, Mode, Options>& X_WF) const noexcept {
    return branches(detail::target_pose<double>(X_WF), nullptr);
  }

  /// Every branch that puts the frame at X_WF, a pose in the world [m], without limits and with the
  /// six joints in [-pi, pi]. A free angle is as near the reference's as the pose allows, and a
  /// solution right beside the reference is among the branches. Coordinates that do not move the
  /// frame are the reference's. It is empty if the pose is out of reach or an argument is invalid.
  /// O(1).
  template <int Mode, int Options, detail::Shaped<N, 1> Q, class = detail::InstructionSet>
    requires std::same_as<typename Q::Scalar, T>
  [[nodiscard]] Branches solve(const Eigen::Transform<T, 3, Mode, Options>& X_WF,
                               const Q& reference) const noexcept {
    if (!accepts(reference)) return {};
    return branches(detail::target_pose<double>(X_WF),
                    detail::Contiguous<Q, MaxDof>(reference).data());
  }

  /// The solution for X_WF, a pose in the world [m], that is nearest a posture by the sum of
  /// squares over the coordinates, among those within the limits of coordinates and joints. Joints
  /// shift by whole turns. A free angle keeps the posture's value unless the pose, the limits or a
  /// much shorter step demand another. O(1): about a microsecond, and well under a millisecond at
  /// singularities.
  template <int Mode, int Options, detail::Shaped<N, 1> Q, class = detail::InstructionSet>
    requires std::same_as<typename Q::Scalar, T>
  [[nodiscard]] Nearest nearest(const Eigen::Transform<T, 3, Mode, Options>& X_WF,
                                const Q& posture) const noexcept {
    if (!accepts(posture)) return failure(ClosedFormIkStatus::invalid_input);
    return nearest_branch(detail::target_pose<double>(X_WF),
                          detail::Contiguous<Q, MaxDof>(posture).data());
  }

 private:
  using Pose = detail::Pose<double>;
  using Joints = detail::Six<double>;

  template <class Tables>
  ClosedFormIk(const Tables& tables, Frame frame, std::string_view name)
      : ClosedFormIk(tables, detail::joints_to(tables, tables.frames[frame.index()].link, name),
                     tables.frames[frame.index()].X_LF, name) {}

  template <class Tables>
  ClosedFormIk(const Tables& tables, const detail::Six<int>& path, const Pose& X_LF,
               std::string_view name)
      : arm_(detail::describe_arm({tables, path, X_LF},
                                  static_cast<double>(std::numeric_limits<T>::epsilon()), name)),
        map_(tables, path, name),
        dof_(tables.dof) {
    if (N == Dynamic ? dof_ > MaxDof : dof_ != N) {
      detail::fail("the model has ", dof_, " coordinates, but this ClosedFormIk holds ", MaxDof,
                   "; let its template arguments be deduced");
    }
  }

  bool accepts(const auto& q) const { return detail::is_sized(q, dof_) && detail::is_finite(q); }

  Nearest failure(ClosedFormIkStatus status) const {
    Nearest result{status, detail::sized<Vector>(dof_)};
    detail::fill_with_nan(result.q);
    return result;
  }

  /// The six joints' positions in a posture, which is all zeros if null.
  Joints joints_in(const T* posture) const {
    Joints u{};
    for (int k = 0; posture != nullptr && k < 6; ++k)
      u[k] = static_cast<double>(posture[map_.index[k]]);
    return map_.joints(u);
  }

  LINKWORK_INLINE void write(const Joints& u, const T* posture, Vector& q) const {
    q.resize(dof_);
    if (q.size() > 6) {
      for (int i = 0; i < q.size(); ++i) q[i] = posture != nullptr ? posture[i] : T{0};
    }
    for (int k = 0; k < 6; ++k) q[map_.index[k]] = static_cast<T>(u[k]);
  }

  template <class = detail::InstructionSet>
  Branches branches(const std::optional<Pose>& X_WF, const T* reference) const {
    Branches result;
    if (!X_WF) return result;
    const auto X_B6 = detail::arm_target(arm_, *X_WF);
    if (!X_B6) return result;

    detail::ArmSolutions solutions;
    if (!detail::solve_regular(arm_, *X_B6, solutions)) [[unlikely]] {
      detail::solve_singular(arm_, *X_B6, joints_in(reference), solutions);
    }
    result.size_ = solutions.count;
    for (int i = 0; i < solutions.count; ++i) {
      write(map_.coordinates(solutions[i]), reference, result.items_[i].q);
      result.items_[i].has_free_angle = solutions.free[solutions.columns[i]];
    }
    return result;
  }

  template <class = detail::InstructionSet>
  Nearest nearest_branch(const std::optional<Pose>& X_WF, const T* posture) const {
    using enum ClosedFormIkStatus;
    if (!X_WF) return failure(invalid_input);
    const auto X_B6 = detail::arm_target(arm_, *X_WF);
    if (!X_B6) return failure(out_of_reach);

    const auto [joints, in_reach] =
        detail::nearest_joints(arm_, *X_B6, detail::TurnFitter(map_, posture));
    if (!joints) return failure(in_reach ? outside_limits : out_of_reach);

    Nearest result{found, detail::sized<Vector>(dof_)};
    write(map_.coordinates(*joints), posture, result.q);
    for (int k = 0; k < 6; ++k) keep_within(map_.limits[k], result.q[map_.index[k]]);
    return result;
  }

  /// Removes the excess that rounding leaves.
  static void keep_within(const Limits& limits, T& x) {
    constexpr T infinity = std::numeric_limits<T>::infinity();
    x = std::clamp(x, static_cast<T>(limits.lower), static_cast<T>(limits.upper));
    if (static_cast<double>(x) < limits.lower) x = std::nextafter(x, infinity);
    if (static_cast<double>(x) > limits.upper) x = std::nextafter(x, -infinity);
  }

  detail::SixAxisArm arm_;
  detail::ArmCoordinates map_;
  int dof_;
};

template <AnyModel M>
ClosedFormIk(const M&, Frame)
    -> ClosedFormIk<typename M::Scalar, M::dof_at_compile_time, M::max_dof>;

}  // namespace linkwork
