// Distances against exact ones. LINKWORK_DISTANCES names another file of cases, and prints the
// worst error of each pair of kinds.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>

#include "support/catch.hpp"
#include "support/cell.hpp"

using namespace support;

namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// Both are relative to a case's largest number.
constexpr double documented_error = 16 * epsilon;
constexpr double tolerance = 1e-13;

const List<std::string> kind_names{"sphere",    "capsule", "triangle",
                                   "rectangle", "box",     "halfspace"};

struct Case {
  std::string line, family;
  Numbers first, second;
  double distance = 0;
  bool cores_meet = false;

  /// Lattice cases may be all zeros.
  double size() const { return std::max({first.largest(), second.largest(), 1e-300}); }
  double radii() const { return first.radius() + second.radius(); }
};

std::istream& operator>>(std::istream& in, Numbers& numbers) {
  std::string name;
  in >> name;
  numbers.kind = static_cast<int>(std::ranges::find(kind_names, name) - kind_names.begin());
  numbers.values.resize(static_cast<std::size_t>(Numbers::count(numbers.kind)));
  for (double& x : numbers.values) in >> x;
  return in;
}

const char* other_file() { return std::getenv("LINKWORK_DISTANCES"); }

std::vector<Case> read_cases() {
  std::ifstream file(other_file() != nullptr ? other_file()
                                             : LINKWORK_TEST_DATA "/distances/distances.txt");
  std::vector<Case> cases;
  for (Case c; std::getline(file, c.line);) {
    if (c.line.starts_with('#')) continue;
    std::istringstream in(c.line);
    if (!(in >> c.family >> c.first >> c.second >> c.distance >> c.cores_meet)) FAIL(c.line);
    cases.push_back(c);
  }
  REQUIRE(cases.size() == 2571);
  return cases;
}

class WorstErrors {
 public:
  /// Returns whether the error is within the documented bounds.
  bool accept(const Case& c, double distance) {
    const double error = (distance - c.distance) / c.size();
    auto& [too_far, too_near] = worst_[{c.first.kind, c.second.kind}];
    too_far = std::max(too_far, error);
    too_near = std::max(too_near, -error);

    // Cores within 4 epsilon of the sum of their numbers' magnitudes are taken to meet.
    double sum = 0;
    for (const Numbers* numbers : {&c.first, &c.second}) {
      for (const double x : numbers->values) sum += std::abs(x);
    }
    const double snap = 4 * epsilon * sum / c.size();
    const bool may_meet = (c.distance + c.radii()) / c.size() <= snap + documented_error;
    return error <= documented_error && -error <= documented_error + (may_meet ? snap : 0);
  }

  void print(const char* path) const {
    if (other_file() == nullptr) return;
    for (const auto& [kinds, error] : worst_) {
      std::cout << path << ' ' << kind_names[kinds.first] << ' ' << kind_names[kinds.second]
                << ": too far by " << error.first / epsilon << ", too near by "
                << error.second / epsilon << " epsilon\n";
    }
  }

 private:
  std::map<std::pair<int, int>, std::pair<double, double>> worst_;
};

/// How far the points and the normal are from being evidence for the distance, in units of `size`.
double flaw(const Numbers& a, const Numbers& b, const lw::Separation<>& s, double size) {
  const Vector3d on_core_a = s.on_first - a.radius() * s.normal;
  const Vector3d on_core_b = s.on_second + b.radius() * s.normal;
  const Vector3d miss = s.on_first + s.distance * s.normal - s.on_second;
  return (std::abs(a.core_distance(on_core_a)) + std::abs(b.core_distance(on_core_b)) +
          miss.norm()) /
             size +
         std::abs(s.normal.norm() - 1);
}

}  // namespace

TEST_CASE("Distances and nearest points match the exact ones in both orders", "[distances]") {
  WorstErrors errors;
  for (const Case& c : read_cases()) {
    INFO(c.line);
    const bool crossing =
        c.family == "piercing" || c.family == "inside_box" ||
        (c.family == "overlapping" && (c.first.kind >= triangle || c.second.kind == box));
    for (const auto& [a, b] : {std::tie(c.first, c.second), std::tie(c.second, c.first)}) {
      const lw::Separation<> s = support::separation(a.shape(), b.shape());
      CHECK(errors.accept(c, s.distance));
      CHECK(flaw(a, b, s, c.size()) <= tolerance);
      if (crossing && c.cores_meet && c.second.kind != half_space)
        CHECK(s.distance == 0 - a.radius() - b.radius());
    }
  }
  errors.print("scalar");
}

TEST_CASE("The monitor matches the exact distances within half its allowance", "[distances]") {
  const Robot robot = gantry();
  const VectorXd home = VectorXd::Zero(4);
  WorstErrors errors;
  for (const Case& c : read_cases()) {
    INFO(c.line);
    for (const auto& [a, b] : {std::tie(c.first, c.second), std::tie(c.second, c.first)}) {
      if (a.kind == half_space) continue;
      // The threshold is the exact distance, so the monitor must stop.
      const Cell cell(robot, tool_and_wall(a.shape(), b.shape(), std::max(c.distance, 0.0)));
      const lw::Clearance clearance = cell.check(home);
      CHECK(errors.accept(c, clearance.groups()[0].distance));
      const double sum = std::max(lw::detail::solid_of(a.shape()).size + a.radius(),
                                  lw::detail::solid_of(b.shape()).size + b.radius());
      const double half_least_allowance = 64 * epsilon * sum;
      CHECK(std::abs(clearance.groups()[0].distance - c.distance) <= half_least_allowance);
      CHECK(clearance.stop());
      CHECK_FALSE(cell.certify(home, home).clear());
    }
  }
  errors.print("monitor");
}

TEST_CASE("Rigid motions and scales change nothing but rounding", "[distances]") {
  Random random(1);
  for (const Case& c : read_cases()) {
    INFO(c.line);
    for (const double scale : {1e-6, 1e-3, 1.0, 1e3, 1e6}) {
      Isometry3d X = random.placement();
      X.translation() *= scale * c.size();
      const lw::Separation<> s = support::separation(moved(X, c.first.scaled(scale).shape()),
                                                     moved(X, c.second.scaled(scale).shape()));
      CHECK(std::abs(s.distance / scale - c.distance) <= tolerance * c.size());
    }
  }
}
