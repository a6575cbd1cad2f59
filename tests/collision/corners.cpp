// The series by which a proof steps, against the motion itself.

#include "support/catch.hpp"
#include "support/cell.hpp"

using namespace support;

TEST_CASE("A corner keeps to its series, as seen from any link", "[collision]") {
  namespace detail = lw::detail;
  double most_used = 0;  // of the bound
  for (int seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int joints = 1 + random.below(6);
    const detail::Watch<64> watch{model_of(random.robot({.joints = joints})), {}};
    const VectorXd q0 = random.vector(watch.model.dof(), 3),
                   q1 = random.vector(watch.model.dof(), 3);
    const detail::Move<64> move(watch, q0.data(), q1.data());
    const int carrier = random.below(joints + 1) - 1, viewer = random.below(joints + 1) - 1;
    const auto route = move.route(carrier, viewer);

    const auto start = move.at(0);
    const auto pick = [&] { return detail::to_vec3<double>(Vector3d(random.vector(3, 1))); };
    const detail::Vec3<double> p_C = pick();
    const detail::Vec3<double> n_W = detail::unit_or(
        random.chance(0.5) ? pick() : start.links()[random.below(joints)].axes.z.vec3(),
        detail::unit_z);
    const detail::Vec3<double> n_V = start.links()[viewer].pose().R.transposed_times(n_W);
    const auto height = [&](double t) {
      const auto now = move.at(t);
      const auto X_WV = now.links()[viewer].pose();
      return dot(X_WV.R * n_V, now.links()[carrier].pose() * p_C - X_WV.p);
    };

    const double horizon = std::pow(10, random.between(-2, 0));
    const detail::AnyCore point =
        detail::SegmentCore{start.links()[carrier].pose() * p_C, detail::zero3, 0};
    detail::Corner corner{};
    detail::for_each_corner_along(n_W, detail::Outline(detail::Part(point), n_W, 0),
                                  route.first(route.count), start.links(), horizon,
                                  [&](const detail::Corner& visited) { corner = visited; });
    for (const double h : {horizon / 4, horizon}) {
      const double series = corner.rate * h + corner.acceleration * h * h / 2;
      const double bound = corner.most_jerk * h * h * h / 6 + 1e-13;
      most_used = std::max(most_used, std::abs(height(h) - height(0) - series) / bound);
    }
    REQUIRE(most_used <= 1);
  }
  CHECK(most_used > 0.9);
}
