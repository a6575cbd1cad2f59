// Constraints as the rows of J a + bias = 0. A point has three rows, and a fixed frame six.
#pragma once

#include <linkwork/dynamics/constraint.hpp>
#include <linkwork/kinematics/detail/jacobian.hpp>
#include <linkwork/model/arguments.hpp>
#include <span>

namespace linkwork::detail::inline LINKWORK_ISA {

using Constraints = std::span<const Constraint>;

inline constexpr int max_constraint_rows = 6 * max_constraints;

/// A number for each row, and zeros up to the end of the last pack.
template <class T>
struct alignas(Pack<T>) PerRow : Array<T, max_constraint_rows> {};

inline int row_count(const Constraint& constraint) {
  return constraint.type == ConstraintType::fixed ? 6 : 3;
}

template <class M>
bool constraints_fit(const M& model, Constraints constraints) {
  return constraints.size() <= max_constraints &&
         std::ranges::all_of(constraints, [&](const Constraint& held) {
           return fits(model, held.frame) && (held.other == Frame() || fits(model, held.other));
         });
}

/// J, held column by column so that a SIMD lane has a row. Below each column is room for an
/// entry of a vector, and then for a column of an upper triangle.
template <class M>
class ConstraintRows {
 public:
  using T = typename M::Scalar;

  ConstraintRows(const M& model, Constraints constraints)
      : model_(model), constraints_(constraints) {
    for (const Constraint& constraint : constraints) rows_ += row_count(constraint);
    stride_ = Block<T>::count(rows_) * width<T>;
    step_ = stride_ + Block<T>::count(1 + columns()) * width<T>;
  }

  int rows() const { return rows_; }
  int columns() const { return model_.dof(); }

  /// The number of rows, rounded up to whole packs.
  int stride() const { return stride_; }

  /// From one column to the next.
  Eigen::Index step() const { return step_; }

  T* column(int k) { return entries_.data() + k * step_; }
  const T* column(int k) const { return entries_.data() + k * step_; }
  MatrixRef<T, UnitStep> room() { return {entries_.data() + stride_, {}, step_}; }
  const PerRow<T>& bias() const { return bias_; }

  /// Whether a row and the two others of its force or moment are no more than rounding.
  bool is_idle(int row) const { return (moved_ >> row / 3 & 1) == 0; }

  /// Finds J at q, and the bias at v unless that is null.
  void evaluate(const T* q, const T* v) {
    auto tree = looped_tree_of(model_);
    std::fill_n(entries_.data(), columns() * step_, T(0));
    std::fill_n(bias_.data(), stride_, T(0));
    const auto X_WL = lever_poses(model_, tree_of(model_), q);
    const JointValues rate(tree, v == nullptr ? q + root_positions<M> : v + root_dof<M>);

    moved_ = 0;
    for (int first = 0; const Constraint& held : constraints_) {
      const auto& [X_LF, link, path] = tree.tables.frames[held.frame.index()];
      const Column<T> p_W = X_WL[link] * X_LF.p;
      const bool to_world = held.other == Frame(), is_fixed = row_count(held) == 6;
      const int other = to_world ? ground : tree.tables.frames[held.other.index()].link;
      auto add = [&](int k, const auto& motion) LINKWORK_LAMBDA {
        add_three(column(k) + first, motion.v);
        if (is_fixed) add_three(column(k) + first + 3, motion.w);
      };

      const int common = tree.common_link(link, other);
      auto follow = [&](int from, T sign) LINKWORK_LAMBDA {
        FrameMotion<T> motion;
        for (int i = from; i != common; i = tree.parent(i)) {
          const TwistOf<T> unit = joint_column(tree, X_WL, i, p_W);
          if (v != nullptr) motion.add_joint(rate[i] * unit);
          for (const auto& term : tree.terms(i))
            add(root_dof<M> + term.coordinate, sign * term.ratio * unit);
        }
        return motion;
      };
      FrameMotion<T> motion = follow(link, 1);
      if (!to_world) {
        motion.bias = motion.bias + T(-1) * follow(other, -1).bias;
      } else if constexpr (is_floating<M>) {
        if (v != nullptr) motion.add_root(v, p_W);
        for_each_root_column<M>(p_W, add);
      }
      add_three(&bias_[first], motion.bias.v);
      if (is_fixed) add_three(&bias_[first + 3], motion.bias.w);

      const T reach = std::abs(p_W[0]) + std::abs(p_W[1]) + std::abs(p_W[2]);
      note_motion(first, reach + static_cast<T>(tree.tables.scale.length));
      if (is_fixed) note_motion(first + 3, 1);
      first += row_count(held);
    }
  }

  /// Adds J times the vector whose entry k is x(k).
  LINKWORK_INLINE void add_product(const auto& x, PerRow<T>& sums) const {
    for (int i = 0; i < stride_; i += width<T>) {
      Pack<T> sum = load<T>(&sums[i]), second{}, third{};  // Three sums wait less for each other.
      const T* entries = column(0) + i;
      LINKWORK_KEEP_LOOP
      for (int k = 0, n = columns(); k < n; ++k, entries += step_)
        sum = std::exchange(second, std::exchange(third, sum + x(k) * load<T>(entries)));
      store(&sums[i], sum + second + third);
    }
  }

  /// Entry k of J^T y.
  LINKWORK_INLINE T column_dot(int k, const PerRow<T>& y) const {
    return dot_rows(column(k), y.data());
  }

  LINKWORK_INLINE T dot_rows(const T* a, const T* b) const {
    auto sum = as<Pack<T>>(0.0);
    LINKWORK_KEEP_LOOP
    for (int i = 0; i < stride_; i += width<T>) sum += load<T>(a + i) * load<T>(b + i);
    return sum_of_lanes<T>(sum);
  }

  T largest(const T* per_row) const {
    T size = 0;
    for (int i = 0; i < rows_; ++i) size = std::max(size, std::abs(per_row[i]));
    return size;
  }

  void write_wrenches(const PerRow<T>& per_row, ConstraintWrenches<T>& wrenches) const {
    wrenches.setZero(6, std::ssize(constraints_));
    Eigen::Index col = 0;
    for (int row = 0; const Constraint& held : constraints_) {
      for (int i = 0; i < row_count(held); ++i) wrenches(i, col) = per_row[row++];
      ++col;
    }
  }

 private:
  LINKWORK_INLINE static void add_three(T* to, const auto& a) {
    to[0] += as<T>(a.x);
    to[1] += as<T>(a.y);
    to[2] += as<T>(a.z);
  }

  /// A point on a joint's axis, or an angle that a coupling keeps, has entries of rounding alone.
  void note_motion(int first, T size) {
    const T rounding = 256 * std::numeric_limits<T>::epsilon() * size;
    for (int k = 0; k < columns(); ++k) {
      const T* const x = column(k) + first;
      if (std::abs(x[0]) + std::abs(x[1]) + std::abs(x[2]) <= rounding) continue;
      moved_ |= 1U << first / 3;
      return;
    }
  }

  const M& model_;
  Constraints constraints_;
  int rows_ = 0, stride_ = 0;
  Eigen::Index step_ = 0;
  std::uint32_t moved_ = 0;  // a bit for each three rows
  static_assert(max_constraint_rows <= 3 * 32);
  PerRow<T> bias_;
  alignas(Pack<T>) Array<T, M::max_dof*(max_constraint_rows + padded<T>(1 + M::max_dof))> entries_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
