// A robot as a constant value.
#pragma once

#include <linkwork/model/detail/convert.hpp>
#include <linkwork/model/queries.hpp>

namespace linkwork {

/// A fixed-base tree of revolute and prismatic joints, made by from_dh or a Builder.
///
/// T is the scalar of its arguments and results, N the number of independent coordinates and
/// MaxJoints the most moving joints it can hold. With a fixed N it owns no heap and can be
/// constexpr. No algorithm changes it, so threads may share it. It inherits its queries
/// from ModelQueries.
template <class T = double, int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
class Model : public ModelQueries<Model<T, N, MaxJoints>, T, N, MaxJoints> {
  static_assert(N == Dynamic || N >= 1, "a fixed-size Model needs at least one coordinate");
  static_assert(MaxJoints >= 1 && MaxJoints >= N, "MaxJoints must be at least 1 and at least N");

 public:
  /// A model with no joint and no frame, to be assigned to later.
  constexpr Model()
    requires(N == Dynamic)
  {
    tables_.masses.add({});
  }

  /// A copy of another model. Moving copies too, so the other model answers as before.
  constexpr Model(const Model&) = default;

  /// Becomes a copy of another model, which is unchanged even if it was moved from.
  constexpr Model& operator=(const Model&) = default;

  /// The same robot in another size or capacity. Throws Error if it does not fit.
  template <int OtherN, int OtherMaxJoints>
    requires detail::SizesMayAgree<N, OtherN>
  constexpr explicit(N != Dynamic) Model(const Model<T, OtherN, OtherMaxJoints>& other)
      : Model(detail::Access::tables(other)) {}

  /// The same robot for another scalar: float, long double or an Eigen::AutoDiffScalar.
  template <class U>
  [[nodiscard]] constexpr Model<U, N, MaxJoints> cast() const {
    return detail::Access::make<Model<U, N, MaxJoints>>(tables_);
  }

 private:
  friend detail::Access;
  using Tables = detail::Tables<detail::Parameter<T>, N, MaxJoints>;

  template <class P, int OtherN, int OtherMaxJoints>
  constexpr explicit Model(const detail::Tables<P, OtherN, OtherMaxJoints>& tables) {
    detail::convert(tables_, tables);
  }

  LINKWORK_INLINE constexpr const Tables& tables() const { return tables_; }
  LINKWORK_INLINE constexpr const auto* masses() const { return tables_.masses.data() + 1; }
  LINKWORK_INLINE constexpr const auto* mass_blocks() const { return tables_.mass_blocks.data(); }
  static constexpr bool valid() { return true; }

  Tables tables_;
};

/// A Model, a Static, or either with a payload. Its base is fixed.
template <class M>
concept AnyModel =
    detail::ThisCallNeedsAFixedBase<M> &&
    std::derived_from<M,
                      ModelQueries<M, typename M::Scalar, M::dof_at_compile_time, M::max_joints>>;

}  // namespace linkwork
