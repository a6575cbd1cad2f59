// Distances against the exact ones, and proofs against a case that can be solved by hand.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <linkwork/geometry/distance.hpp>
#include <sstream>

#include "records.hpp"

namespace targets {

/// What the rounding of a case's distance depends on.
struct Magnitudes {
  double largest = 0, sum = 0, radii = 0;
};

/// Reads a shape as distances.txt writes it.
inline lw::Shape read_shape(std::istream& in, Magnitudes& seen) {
  const auto x = [&] {
    double number = 0;
    in >> number;
    seen.largest = std::max(seen.largest, std::abs(number));
    seen.sum += std::abs(number);
    return number;
  };
  const auto radius = [&] {
    const double r = x();
    seen.radii += r;
    return r;
  };
  const auto p = [&] { return lw::Vector3<>{x(), x(), x()}; };  // Braces read left to right.
  std::string kind;
  in >> kind;
  if (kind == "sphere") return lw::Sphere<>{p(), radius()};
  if (kind == "capsule") return lw::Capsule<>{p(), p(), radius()};
  if (kind == "triangle") return lw::Triangle<>{p(), p(), p()};
  if (kind == "rectangle") return lw::Rectangle<>{p(), p(), p()};
  if (kind == "box") return lw::Box<>{p(), p(), p(), p()};
  require(kind == "halfspace", "the kind of shape is known");
  return lw::HalfSpace<>{p(), x()};
}

/// Slides along z.
inline lw::Model<> lift() {
  return lw::from_dh(lw::Dh::standard, std::vector<lw::DhRow>{{.type = lw::JointType::prismatic}});
}

inline Eigen::VectorXd one(double x) { return Eigen::VectorXd::Constant(1, x); }

inline void check_distances(const std::string& path) {
  const lw::Model<> model = lift();
  std::ifstream file = open(path);
  int cases = 0;
  while (std::getline(file, subject)) {
    if (subject.starts_with('#')) continue;
    std::istringstream in(subject);
    std::string family;
    Magnitudes seen;
    double exact = 0;
    in >> family;
    const lw::Shape first = read_shape(in, seen), second = read_shape(in, seen);
    require(static_cast<bool>(in >> exact), "the line is complete");

    // The documented bounds: rounding either way, and cores within `snap` are taken to meet.
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    const double rounding = 16 * epsilon * seen.largest, snap = 4 * epsilon * seen.sum;
    const double too_near = rounding + (exact + seen.radii <= snap + rounding ? snap : 0);
    const auto is_right = [&](double d) { return d - exact <= rounding && exact - d <= too_near; };
    check(is_right(lw::distance(first, second)), "distance");

    // Spheres and capsules go through the packs. The threshold is the exact distance.
    lw::Scene scene;
    scene.moving.push_back({"first", model.frame("tool"), first});
    scene.groups.push_back({"all", std::max(exact, 0.0), {{"second", second}}});
    const lw::Clearance clearance = lw::Monitor(model, scene).check(one(0));
    check(is_right(clearance.groups()[0].distance), "the monitor's distance");
    check(clearance.valid() && clearance.stop(), "the monitor stops at its threshold");
    ++cases;
  }
  check(cases == 2571, "every case is read");
}

/// Eleven balls rise in a row. A thin plate is above one of them, so each lane has its turn.
inline void check_proofs() {
  constexpr int balls = 11;
  constexpr double radius = 0.1, threshold = 0.05, height = 1, gap = height - radius - threshold;
  const lw::Model<> model = lift();
  lw::Scene scene;
  for (int i = 0; i < balls; ++i) {
    scene.moving.push_back(
        {std::to_string(i), model.frame("tool"), lw::Sphere<>{{2.0 * i, 0, 0}, radius}});
  }
  for (int i = 0; i < balls; ++i) {
    subject = "the plate above ball " + std::to_string(i);
    const lw::Rectangle<> plate{{2.0 * i, 0, height}, {0.2, 0, 0}, {0, 0.2, 0}};
    scene.groups = {{"all", threshold, {{"plate", plate}}}};
    const lw::Monitor monitor(model, scene);
    const lw::WatchedPair pair{i, balls};
    const lw::Clearance clearance = monitor.check(one(0));
    check(!clearance.stop() && clearance.groups()[0].pair == pair, "that ball is the nearest");
    check(monitor.certify(one(0), one(0.99 * gap)).clear(), "a step short of it is clear");

    const lw::Certificate through = monitor.certify(one(0), one(2));
    check(through.verdict == lw::Verdict::blocked && through.pair == pair, "a step through is not");
    check(2 * through.proven <= gap && 2 * through.proven > 0.9 * gap, "the way there is proven");
    check(monitor.check(one(std::nan(""))).stop(), "NaN is a stop");
  }
}

}  // namespace targets
