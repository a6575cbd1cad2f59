// A model that carries something for the moment.
#pragma once

#include <linkwork/model/detail/validation.hpp>
#include <linkwork/model/static.hpp>

namespace linkwork {

/// A body fixed to a frame and described in it.
struct Payload {
  Frame frame = {};  ///< The frame that carries the body.
  Body body = {};    ///< The mass that is carried, in that frame.
};

/// What with_payload returns: the inertias of its own and the rest of M, which must outlive it
/// unless it is a Static. Every algorithm accepts it.
template <AnyModel M>
class Laden
    : public ModelQueries<Laden<M>, typename M::Scalar, M::dof_at_compile_time, M::max_joints> {
 private:
  friend detail::Access;
  using P = detail::Parameter<typename M::Scalar>;
  using Tables = detail::Tables<P, M::dof_at_compile_time, M::max_joints>;

  template <class Carrier>
  Laden(const Carrier& carrier, const Payload& payload)
      : tables_(&detail::Access::tables(carrier)),
        valid_(detail::Access::valid(carrier) && tables_->has(payload.frame)) {
    Body carried = payload.body;
    if (!detail::is_valid(carried)) {
      carried = detail::without_noise(carried, tables_->scale);
      valid_ = valid_ && detail::is_valid(carried);
    }
    const int count = tables_->joints;
    std::copy_n(detail::Access::masses(carrier) - 1, 1 + count, masses_.data());
    std::copy_n(detail::Access::mass_blocks(carrier), detail::MassBlock<P>::count(count),
                blocks_.data());
    if (!valid_) return;

    const detail::FrameRow<P>& frame = tables_->frames[payload.frame.index()];
    detail::Moments<P>& body = masses_[1 + frame.link].body;
    const detail::Moments<P> load = detail::moments_of(carried);
    body = body + frame.X_LF * load;
    detail::regroup(tables_->links.data(), masses_.data() + 1, blocks_.data(), count);
  }

  LINKWORK_INLINE const Tables& tables() const { return *tables_; }
  LINKWORK_INLINE const detail::MassRow<P>* masses() const { return masses_.data() + 1; }
  LINKWORK_INLINE const detail::MassBlock<P>* mass_blocks() const { return blocks_.data(); }
  bool valid() const { return valid_; }

  const Tables* tables_;
  bool valid_;
  detail::Array<detail::MassRow<P>, 1 + M::max_joints> masses_;
  detail::Array<detail::MassBlock<P>, detail::MassBlock<P>::count(M::max_joints)> blocks_;
};

/// The model with a payload added, in O(n) and without allocating. The model is unchanged. A
/// number that is not finite, or is negative by more than rounding, makes every later result NaN.
/// So does a frame that is not the model's.
template <AnyModel M>
[[nodiscard]] Laden<M> with_payload(const M& model, const Payload& payload) noexcept {
  return detail::Access::make<Laden<M>>(model, payload);
}

/// A laden model with one more payload, in O(n) and without allocating. The result refers to the
/// original model, so `model` may be a temporary.
template <AnyModel M>
[[nodiscard]] Laden<M> with_payload(const Laden<M>& model, const Payload& payload) noexcept {
  return detail::Access::make<Laden<M>>(model, payload);
}

/// A temporary model cannot carry a payload, since the result would outlive it.
template <class T, int N, int MaxJoints>
void with_payload(const Model<T, N, MaxJoints>&& model, const Payload& payload) = delete;

}  // namespace linkwork
