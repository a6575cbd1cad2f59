// Makes a Lagrangian of any type of model. Every new type is slow to compile, so use each in one
// file only.
#pragma once

#include <linkwork/linkwork.hpp>
#include <stdexcept>

#include "support/allocations.hpp"
#include "support/lagrangian.hpp"

namespace support {
inline namespace LINKWORK_ISA {

template <class Call>
auto without_allocating(const Call& call) {
  struct Guard {
    long before = allocation_count();
    ~Guard() noexcept(false) {
      if (allocation_count() != before) throw std::logic_error("a per-cycle call allocated");
    }
  };
  const Guard guard;
  return call();
}

/// Writes a matrix-valued term to `out`, whose size is that of Lagrangian::get's result.
template <class M, class Out>
void write_to(const M& model, Term term, const Driven& x, Out& out) {
  const Eigen::Index n = out.rows();
  const auto square = [&](int i) { return out.middleCols(i * n, n); };
  without_allocating([&] {
    if (term == Term::mass) lw::mass_matrix(model, x.q, out);
    if (term == Term::coriolis) lw::coriolis_matrix(model, x.q, x.v, out);
    if (term == Term::centre_jacobian) lw::centre_of_mass_jacobian(model, x.q, out);
    if (term == Term::torque_derivatives) {
      lw::inverse_dynamics_derivatives(model, x.q, x.v, x.a, square(0), square(1));
    }
    if (term == Term::acceleration_derivatives) {
      static_cast<void>(lw::forward_dynamics_derivatives(model, x.q, x.v, x.tau, square(0),
                                                         square(1), square(2)));
    }
    for (int joint = 0; joint < model.joint_count(); ++joint) {
      if (term == Term::link_masses) lw::link_mass_matrix(model, x.q, joint, square(joint));
      if (term == Term::link_jacobians) {
        lw::link_jacobian(model, x.q, joint, out.middleCols(joint * model.dof(), model.dof()));
      }
    }
  });
}

template <lw::AnyModel M, Calls Wanted>
class ModelLagrangian final : public Lagrangian {
 public:
  explicit ModelLagrangian(M model) : model_(std::move(model)) {}

  MatrixXd get(Term term, const Driven& x) const override {
    const Vector q = converted(x.q), v = converted(x.v), a = converted(x.a), tau = converted(x.tau);
    MatrixXd result;
    switch (term) {
      case Term::mass:
        return run([&] { return lw::mass_matrix(model_, q); });
      case Term::coriolis:
        return run([&] { return lw::coriolis_matrix(model_, q, v); });
      case Term::symbols: {
        const auto symbols = symbols_at(q);
        const int n = model_.dof();
        result.resize(n, n * n);
        for (int i = 0; i < n; ++i) {
          for (int jk = 0; jk < n * n; ++jk) {
            result(i, jk) = static_cast<double>(symbols(i, jk / n, jk % n));
          }
        }
        return result;
      }
      case Term::bias:
        return run([&] { return lw::bias_torque(model_, q, v); });
      case Term::kinetic:
        return run([&] { return lw::kinetic_energy(model_, q, v); });
      case Term::potential:
        return run([&] { return lw::potential_energy(model_, q); });
      case Term::acceleration:
        return run([&] { return lw::forward_dynamics(model_, q, v, tau); });
      case Term::torque_derivatives: {
        const auto d =
            without_allocating([&] { return lw::inverse_dynamics_derivatives(model_, q, v, a); });
        for (const auto* matrix : {&d.dq, &d.dv}) append(result, dense(*matrix));
        return result;
      }
      case Term::acceleration_derivatives: {
        const auto d =
            without_allocating([&] { return lw::forward_dynamics_derivatives(model_, q, v, tau); });
        if (!d) return result;
        for (const auto* matrix : {&d->dq, &d->dv, &d->dtau}) append(result, dense(*matrix));
        return result;
      }
      default:
        if constexpr (Wanted == Calls::all) return get_other(term, x);
        throw std::logic_error("that call is not compiled for this type");
    }
  }

  void batch(Batch kind, Block q, Block v, Block last, Block out) const override {
    if constexpr (std::same_as<T, double>) {
      run_batch(kind, q, v, last, out);
    } else {
      Eigen::MatrixX<T> result(out.rows(), out.cols());
      using Matrix = Eigen::MatrixX<T>;
      run_batch(kind, Matrix(q.cast<T>()), Matrix(v.cast<T>()), Matrix(last.cast<T>()), result);
      out = dense(result);
    }
  }

 private:
  using T = typename M::Scalar;
  using Vector = Eigen::VectorX<T>;

  [[gnu::noinline]] static Vector converted(const VectorXd& vector) { return vector.cast<T>(); }

  static MatrixXd run(const auto& call) {
    const auto result = without_allocating(call);
    if constexpr (std::floating_point<decltype(call())>) {
      return column({static_cast<double>(result)});
    } else if constexpr (requires { result.has_value(); }) {
      return result ? dense(*result) : MatrixXd();
    } else {
      return dense(result);
    }
  }

  auto symbols_at(const Vector& q) const {
    lw::Christoffel symbols(model_);
    without_allocating([&] { lw::christoffel_symbols(model_, q, symbols); });
    return symbols;
  }

  void run_batch(Batch kind, const auto& q, const auto& v, const auto& last, auto& out) const {
    without_allocating([&] {
      if (kind == Batch::gravity) lw::gravity_torque_batch(model_, q, out);
      if (kind == Batch::inverse) lw::inverse_dynamics_batch(model_, q, v, last, out);
      if (kind == Batch::forward) lw::forward_dynamics_batch(model_, q, v, last, out);
    });
  }

  MatrixXd get_other(Term term, const Driven& x) const {
    MatrixXd result;
    const auto for_each = [&](int count, const auto& call) {
      for (int i = 0; i < count; ++i) append(result, run([&] { return call(i); }));
      return result;
    };
    switch (term) {
      case Term::momentum:
        return run([&] { return lw::momentum(model_, x.q, x.v); });
      case Term::loaded_acceleration: {
        std::vector<lw::Load<>> loads;
        loads.reserve(static_cast<std::size_t>(x.loads.size()));
        for (const Push& push : x.loads) loads.emplace_back(push.frame, push.wrench);
        return run([&] { return lw::forward_dynamics(model_, x.q, x.v, x.tau, loads); });
      }
      case Term::mass_derivatives: {
        const auto symbols = symbols_at(x.q);
        return for_each(model_.dof(), [&](int k) { return symbols.mass_derivative(k); });
      }
      case Term::symbols_coriolis: {
        const auto symbols = symbols_at(x.q);
        return run([&] { return symbols.coriolis_matrix(x.v); });
      }
      case Term::link_masses:
        return for_each(model_.joint_count(),
                        [&](int joint) { return lw::link_mass_matrix(model_, x.q, joint); });
      case Term::link_jacobians:
        return for_each(model_.joint_count(),
                        [&](int joint) { return lw::link_jacobian(model_, x.q, joint); });
      case Term::centre:
        return run([&] { return lw::centre_of_mass(model_, x.q); });
      case Term::centre_jacobian:
        return run([&] { return lw::centre_of_mass_jacobian(model_, x.q); });
      default: {
        const lw::Frame last(model_.frame_count() - 1);
        const auto terms =
            without_allocating([&] { return lw::cycle_terms(model_, x.q, x.v, last); });
        for (const MatrixXd& matrix : {dense(terms.pose.matrix()), dense(terms.jacobian),
                                       dense(terms.mass), dense(terms.bias)}) {
          append(result, matrix, model_.dof() + 6);
        }
        return result;
      }
    }
  }

  M model_;
};

template <Calls Wanted = Calls::all, lw::AnyModel M>
AnyLagrangian make_lagrangian(const M& model) {
  return std::make_unique<ModelLagrangian<M, Wanted>>(model);
}

}  // namespace LINKWORK_ISA
}  // namespace support
