// Fits one more body to what a fitted robot leaves unexplained. Friction and offsets drift from day
// to day, so each drive's may change a little too.
#pragma once

#include <linkwork/identification/detail/thresholds.hpp>
#include <linkwork/identification/detail/unknowns.hpp>
#include <linkwork/identification/identification.hpp>

namespace linkwork::detail {

template <class T = double>
WeighedPayload weigh(const FittedRobot& fit, Frame frame, Recordings runs) {
  check_fit(fit);
  const Model<>& model = fit.model;
  const int joint = model.frame_joint(frame), n = model.dof();
  if (joint < 0)
    fail("no joint moves '", model.frame_name(frame), "', so no torque shows its payload");
  const SmoothLogs<T> logs = SmoothLogs<T>::for_fit(model, runs);
  const MotionScales<T> scales = MotionScales<T>::of(logs);
  const Pose<double> X_LF = to_pose(model.placement_in_link(frame));
  const auto body_of_mass = [&](double mass) {
    return BodyPrior<T>(thickened(Body{mass, to_xyz(X_LF.p)}, 0.15 * length_of(model)), 1);
  };
  const auto payload_of = [&](const Eigen::VectorX<T>& x) {
    return Payload{frame, moved(X_LF.inverse(), body_of(moments_in(body_matrix(x.data()))))};
  };

  Prior<T> prior;
  const double some_mass = 0.01 * std::max(model.total_mass(), 1e-3);
  prior.bodies.add(body_of_mass(some_mass));
  Eigen::VectorX<T> noise = 1e-3 * scales.torque;
  std::vector<std::vector<int>> columns;
  for (int k = 0; k < n; ++k) {
    noise[k] = std::max(noise[k], fit.drives[static_cast<std::size_t>(k)].error);
    std::vector<int>& own = columns.emplace_back(10);
    std::iota(own.begin(), own.end(), 0);
    for (const double unit : {1.0, 1.0, scales.speed[k]})
      own.push_back(prior.add({0, 0.3 * noise[k] / unit, true}));
  }
  const Eigen::VectorX<T> least_noise = noise / 2;

  Eigen::VectorX<T> x = prior.centre(), q, v, a;
  Eigen::MatrixX<T> Y(n, 10 * model.joint_count());
  std::optional<Equations<T>> equations;
  for (int pass = 0; pass < 4; ++pass) {
    const Payload guess = payload_of(x);
    const auto source = [&](const SmoothRun& run, Eigen::Index i, Eigen::MatrixX<T>& A,
                            Eigen::VectorX<T>& counts) {
      regressor(model, q = run.q.col(i), v = run.v.col(i), a = run.a.col(i), Y);
      A.leftCols(10) = Y.middleCols(10 * joint, 10);
      A.template rightCols<1>() =
          run.tau.col(i) - fit.torque(q, v, a, guess) + A.leftCols(10) * x.head(10);
      for (int k = 0; k < n; ++k) {
        A.row(k).template segment<3>(10 + 3 * k) << 1,
            v[k] / std::hypot(v[k], 0.03 * scales.speed[k]), v[k];
        counts[k] = count_at(v[k], scales.speed[k]);
      }
    };
    equations.emplace(logs, columns, source, x,
                      pass > 0 ? noise : std::numeric_limits<double>::infinity() * noise);
    x = prior.fit(equations->squares(noise), x);
    noise = equations->errors([&](int) { return x; }).cwiseMax(least_noise);
    prior.bodies[0] = body_of_mass(std::max(x[0], some_mass / 100));
  }

  // The folds differ by what the model gets wrong, which is more than noise would explain.
  Eigen::VectorX<T> masses(Equations<T>::folds);
  for (int fold = 0; fold < Equations<T>::folds; ++fold)
    masses[fold] = prior.fit(equations->squares(noise, fold), x)[0];
  const double jackknife =
      (masses.array() - masses.mean()).square().mean() * (Equations<T>::folds - 1);
  const double of_noise = Prior<T>::solve(prior.derivatives(equations->squares(noise), x).H,
                                          Eigen::VectorX<T>::Unit(x.size(), 0))(0, 0);
  return {payload_of(x), std::sqrt(jackknife + of_noise)};
}

}  // namespace linkwork::detail
