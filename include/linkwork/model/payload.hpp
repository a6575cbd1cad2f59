// A model that carries something for the moment.
#pragma once

#include <linkwork/model/static.hpp>
#include <linkwork/model/validation.hpp>

namespace linkwork {

/// A body fixed to a frame and described in it.
struct Payload {
  Frame frame = {};
  Body body = {};
};

/// What with_payload returns: the inertias of its own and the rest of M, which must outlive it
/// unless it is a Static. Every algorithm accepts it.
template <AnyModel M>
class Laden : public detail::QueriesLike<Laden<M>, M> {
 private:
  friend detail::Access;
  using P = detail::Parameter<typename M::Scalar>;
  using Tables = detail::Tables<P, M::dof_at_compile_time, M::max_joints>;

  template <class Carrier>
  Laden(const Carrier& carrier, const Payload& payload)
      : tables_(&detail::Access::tables(carrier)),
        valid_(detail::Access::valid(carrier) && detail::is_valid(payload.body) &&
               tables_->has(payload.frame)) {
    const int count = tables_->joints;
    std::copy_n(detail::Access::masses(carrier) - 1, 1 + count, masses_.data());
    std::copy_n(detail::Access::mass_blocks(carrier), detail::MassBlock<P>::count(count),
                blocks_.data());
    if (!valid_) return;

    const detail::FrameRow<P>& frame = tables_->frames[payload.frame.index()];
    detail::Moments<P>& body = masses_[1 + frame.link].body;
    const detail::Moments<P> load = detail::moments_of(payload.body);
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
/// negative or non-finite number, or an unknown frame, makes every later result NaN.
template <AnyModel M>
[[nodiscard]] Laden<M> with_payload(const M& model, const Payload& payload) noexcept {
  return detail::Access::make<Laden<M>>(model, payload);
}

/// A further payload. The result refers to the original model, not to `model`.
template <AnyModel M>
[[nodiscard]] Laden<M> with_payload(const Laden<M>& model, const Payload& payload) noexcept {
  return detail::Access::make<Laden<M>>(model, payload);
}

/// The result would outlive a temporary model.
template <class T, int N, int MaxJoints>
void with_payload(const Model<T, N, MaxJoints>&& model, const Payload& payload) = delete;

}  // namespace linkwork
