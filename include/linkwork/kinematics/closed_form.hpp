// Every posture of a six-axis arm that gives a pose.
#pragma once

#include <linkwork/kinematics/detail/closed_form/solver.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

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
    [[nodiscard]] const Branch* begin() const& noexcept { return items_.data(); }
    /// The end of the branches, for a range-based loop.
    [[nodiscard]] const Branch* end() const& noexcept { return begin() + size_; }
    /// Does not compile, because the pointer would outlive a temporary range. A loop over one does.
    void begin() const&& = delete;
    /// Does not compile, because the pointer would outlive a temporary range.
    void end() const&& = delete;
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
    /// Whether q was found, or why not.
    ClosedFormIkStatus status = ClosedFormIkStatus::invalid_input;
    Vector q;  ///< The model's coordinates, or NaN unless the status is `found`.

    /// Whether a posture was found.
    [[nodiscard]] explicit operator bool() const noexcept {
      return status == ClosedFormIkStatus::found;
    }
  };

  /// Prepares the solver for a model's frame, at set-up. Throws Error, with the reason, if the arm
  /// has no closed form or the frame is another model's.
  template <AnyModel M>
    requires std::same_as<typename M::Scalar, T> && detail::SizesMayAgree<N, M::dof_at_compile_time>
  ClosedFormIk(const M& model, Frame frame)
      : solver_(detail::Access::tables(model), frame, model.frame_name(frame)) {
    if (N == Dynamic ? model.dof() > MaxDof : model.dof() != N) {
      detail::fail("the model has ", model.dof(), " coordinates, but this ClosedFormIk holds ",
                   MaxDof, "; let its template arguments be deduced");
    }
  }

  /// Copies a solver. Moving one copies it too, so a solver that was moved from answers as before.
  ClosedFormIk(const ClosedFormIk&) = default;
  /// Replaces this solver with a copy of another.
  ClosedFormIk& operator=(const ClosedFormIk&) = default;

  /// Every branch that puts the frame at X_WF, a pose in the world [m]; none if that is out of
  /// reach or not a rigid transform. Limits are not applied, and the six joints are in [-pi, pi].
  /// A free angle is as near zero as the pose allows. O(1): about a microsecond, and well under a
  /// millisecond at singularities.
  template <int Mode, int Options>
  [[nodiscard]] LINKWORK_INLINE Branches
  solve(const Eigen::Transform<T, 3, Mode, Options>& X_WF) const noexcept {
    Branches result;
    result.size_ = detail::solve_kernel<T>(solver_, X_WF, nullptr, result.items_.data());
    return result;
  }

  /// Every branch that puts the frame at X_WF, a pose in the world [m], without limits and with the
  /// six joints in [-pi, pi]. A free angle is as near the reference's as the pose allows, and a
  /// solution right beside the reference is among the branches. Coordinates that do not move the
  /// frame are the reference's. It is empty if the pose is out of reach or an argument is invalid.
  /// O(1).
  template <int Mode, int Options, detail::Shaped<N, 1> Q>
    requires std::same_as<typename Q::Scalar, T>
  [[nodiscard]] LINKWORK_INLINE Branches solve(const Eigen::Transform<T, 3, Mode, Options>& X_WF,
                                               const Q& reference) const noexcept {
    Branches result;
    if (solver_.accepts(reference)) {
      result.size_ = detail::solve_kernel(
          solver_, X_WF, detail::Contiguous<Q, MaxDof>(reference).data(), result.items_.data());
    }
    return result;
  }

  /// The solution for X_WF, a pose in the world [m], that is nearest a posture by the sum of
  /// squares over the coordinates, among those within the limits of coordinates and joints. Joints
  /// shift by whole turns. A free angle keeps the posture's value unless the pose, the limits or a
  /// much shorter step demand another. O(1): about a microsecond, and well under a millisecond at
  /// singularities.
  template <int Mode, int Options, detail::Shaped<N, 1> Q>
    requires std::same_as<typename Q::Scalar, T>
  [[nodiscard]] LINKWORK_INLINE Nearest nearest(const Eigen::Transform<T, 3, Mode, Options>& X_WF,
                                                const Q& posture) const noexcept {
    Nearest result{ClosedFormIkStatus::invalid_input, detail::sized<Vector>(solver_.dof)};
    if (solver_.accepts(posture)) {
      result.status = detail::nearest_kernel(
          solver_, X_WF, detail::Contiguous<Q, MaxDof>(posture).data(), result.q);
    }
    if (!result) detail::fill_with_nan(result.q);
    return result;
  }

 private:
  detail::ArmSolver<T> solver_;
};

/// `ClosedFormIk solver(model, frame)` takes its scalar and sizes from the model.
template <AnyModel M>
ClosedFormIk(const M&, Frame)
    -> ClosedFormIk<typename M::Scalar, M::dof_at_compile_time, M::max_dof>;

}  // namespace linkwork
