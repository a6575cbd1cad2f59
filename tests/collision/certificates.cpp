// Certified moves, braking and retreats on seeded robots and scenes, against sampling.
// LINKWORK_CERTIFIED_STEPS sets the number of moves in the first test, and prints its counts.

#include <cstdlib>
#include <iostream>

#include "support/catch.hpp"
#include "support/cell.hpp"

using namespace support;

namespace {

/// More than the rounding allowance of any of these scenes [m].
constexpr double rounding = 1e-10;

struct Sample {
  double t = 0;
  double slack = infinity;
  lw::WatchedPair pair;
};

/// A straight move, measured by the plain loop alone.
class Path {
 public:
  Path(const Cell& cell, const VectorXd& from, const VectorXd& to)
      : cell_(cell), from_(from), change_(to - from), q_(from) {}

  const VectorXd& posture(double t) { return q_ = from_ + t * change_; }

  Sample at(double t) {
    Sample result{t, infinity, {}};
    for (const Measured& entry : cell_.measure(posture(t))) {
      const double slack = entry.slack + entry.doubt;
      if (!(slack >= result.slack)) result = {t, slack, entry.pair};
    }
    return result;
  }

  /// The least slack up to `end`. Even samples come first, more for a longer move. Each dip among
  /// them that might reach the threshold is then searched by halving.
  Sample tightest(double end) {
    const double length = end * change_.lpNorm<1>();
    const int count = 2 + static_cast<int>(12 * length);
    const double spacing = end / count;
    Sample before, here = at(0), least = here;
    for (int i = 1; i <= count + 1; ++i) {
      const Sample after = i <= count ? at(i * spacing) : Sample{};
      if (here.slack < before.slack && here.slack <= after.slack) {
        const Sample bottom = search(here, spacing, end, 4 * length / count);
        if (bottom.slack < least.slack) least = bottom;
      }
      before = std::exchange(here, after);
    }
    return least;
  }

 private:
  /// `travel` is a generous guess at how far a shape goes between two samples.
  Sample search(Sample best, double spacing, double end, double travel) {
    for (int level = 0; level < 12 && best.slack < travel; ++level) {
      spacing /= 2;
      travel /= 2;
      for (const double t : {best.t - spacing, best.t + spacing}) {
        if (t < 0 || t > end) continue;
        if (const Sample next = at(t); next.slack < best.slack) best = next;
      }
    }
    return best;
  }

  const Cell& cell_;
  VectorXd from_, change_, q_;
};

struct Tally {
  long clear = 0, blocked = 0, undecided = 0;
  long false_clear = 0;    // the proven part holds a violation
  long false_blocked = 0;  // no violation was found where the proof ended
  long needless = 0;       // undecided with the default work limit, yet sampled clear
  long over_limit = 0;
  long traps = 0;  // moves that were made to violate by a hair

  long steps() const { return clear + blocked + undecided; }
};

/// Grows a shape until the tightest sample violates, by as little as 1e-12 m.
void spring_trap(Random& random, Cell& cell, const VectorXd& q0, const VectorXd& q1,
                 const Sample& tightest, Tally& tally) {
  const int shape = tightest.pair.other;
  const double margin = cell.margin(shape);
  cell.set_margin(shape, margin + tightest.slack + std::pow(10, random.between(-12, -4)));
  const lw::Certificate certificate = cell.certify(q0, q1, {.duration = cell.duration});
  cell.set_margin(shape, margin);
  ++tally.traps;
  if (certificate.clear() || certificate.proven > tightest.t) ++tally.false_clear;
}

/// Certifies one move and checks the answer. Returns whether it is clear.
bool try_move(Random& random, Cell& cell, const VectorXd& q0, const VectorXd& q1, Tally& tally) {
  const bool hurried = random.chance(0.1);
  const lw::ProofOptions options{.max_evaluations = hurried ? random.below(4) : 1000,
                                 .duration = cell.duration};
  const lw::Certificate certificate = cell.certify(q0, q1, options);
  if (certificate.evaluations > options.max_evaluations) ++tally.over_limit;

  Path path(cell, q0, q1);
  const Sample tightest = path.tightest(certificate.clear() ? 1 : certificate.proven);
  if ((certificate.clear() || certificate.proven > 0) && !(tightest.slack > 0)) ++tally.false_clear;

  if (certificate.clear()) {
    ++tally.clear;
    const bool dips = tightest.t > 0 && tightest.t < 1;
    if (tightest.slack < infinity && (dips || random.chance(0.05)))
      spring_trap(random, cell, q0, q1, tightest, tally);
  } else if (certificate.verdict == lw::Verdict::blocked) {
    ++tally.blocked;
    // Once the work has run out, the proven part may end before the block.
    const bool complete = certificate.evaluations < options.max_evaluations;
    const lw::Certificate full =
        complete ? certificate
                 : cell.certify(q0, q1, {.max_evaluations = 1'000'000, .duration = cell.duration});
    if (full.clear() || !(cell.measure(path.posture(full.proven), full.pair).slack < rounding))
      ++tally.false_blocked;
  } else {
    ++tally.undecided;
    if (!hurried && path.tightest(1).slack > 0) ++tally.needless;
  }
  return certificate.clear();
}

/// One seed in five has cylinders, convex shapes and meshes.
Cell small_cell(Random& random, int seed) {
  return random_cell(random, {1 + random.below(7), 1 + random.below(2), 1 + random.below(2), 0.1,
                              seed % 5 == 1 ? 0.7 : 0});
}

/// With attached parts, obstacles that drift, and a cloud.
Cell changed_cell(Random& random, int seed) {
  Cell cell = random_cell(random, {1 + random.below(7), 1 + random.below(2), 1 + random.below(2),
                                   0.1, seed % 5 == 1 ? 0.7 : 0, true});
  cell.set_points(cell.monitor().shape("cloud"), random_points(random, random.below(14)));
  for (int i = 0; i < 8; ++i) cell.change_somehow(random, random.vector(cell.dof(), 3));
  cell.duration = std::pow(10, random.between(-3, -1));
  return cell;
}

std::optional<VectorXd> posture_where(Random& random, const Cell& cell, bool stop) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const VectorXd q = random.vector(cell.dof(), random.chance(0.5) ? 1 : 3);
    if (cell.check(q).stop() == stop) return q;
  }
  return std::nullopt;
}

/// While it lives, a shape is grown so that the robot at q has little room to spare.
class Crowding {
 public:
  Crowding(Cell& cell, const VectorXd& q, double room) : cell_(cell) {
    const Sample tightest = Path(cell, q, q).at(0);
    shape_ = std::max(tightest.pair.other, 0);
    margin_ = cell.margin(shape_);
    if (tightest.slack > room && tightest.slack < infinity)
      cell.set_margin(shape_, margin_ + tightest.slack - room);
  }
  Crowding(const Crowding&) = delete;
  Crowding& operator=(const Crowding&) = delete;
  ~Crowding() { cell_.set_margin(shape_, margin_); }

 private:
  Cell& cell_;
  int shape_;
  double margin_;
};

VectorXd step_from(Random& random, const VectorXd& q, double least_power, double most_power) {
  const double size = std::pow(10, random.between(least_power, most_power));
  return q + random.vector(static_cast<int>(q.size()), size);
}

}  // namespace

TEST_CASE("Certificates agree with dense sampling", "[collision][certificates]") {
  const bool changes = GENERATE(false, true);
  const char* const wanted = std::getenv("LINKWORK_CERTIFIED_STEPS");
  const long steps = wanted != nullptr ? std::atol(wanted) : changes ? 10'000 : 20'000;
  Tally tally;
  for (int seed = 0; tally.steps() < steps; ++seed) {
    Random random(seed);
    Cell cell = changes           ? changed_cell(random, seed)
                : seed % 100 == 0 ? random_cell(random, {})
                                  : small_cell(random, seed);
    std::optional<VectorXd> q = posture_where(random, cell, false);
    for (int i = 0; q && i < 100; ++i) {
      const Crowding crowding(cell, *q, std::pow(10, random.between(-6, 1)));
      // The walk often goes on from just short of a block, where the next move grazes.
      const VectorXd next = step_from(random, *q, -3, random.chance(0.3) ? 0.7 : -1);
      if (try_move(random, cell, *q, next, tally)) {
        q = next;
      } else if (random.chance(0.3)) {
        q = posture_where(random, cell, false);
      } else {
        const double short_of = 1 - std::pow(10, random.between(-4, 0));
        q = Path(cell, *q, next)
                .posture(short_of * cell.certify(*q, next, {.duration = cell.duration}).proven);
      }
    }
    CAPTURE(changes, seed);
    REQUIRE(tally.false_clear == 0);
    REQUIRE(tally.false_blocked == 0);
    REQUIRE(tally.over_limit == 0);
  }
  CHECK(tally.clear > steps / 2);
  CHECK(tally.blocked > steps / 50);
  CHECK(tally.undecided > 0);
  CHECK(tally.traps > steps / 50);
  CHECK(tally.needless <= tally.clear / 1000);
  if (wanted != nullptr) {
    std::cout << "clear " << tally.clear << ", blocked " << tally.blocked << ", undecided "
              << tally.undecided << " (needlessly " << tally.needless << "), traps " << tally.traps
              << ", false clear " << tally.false_clear << '\n';
  }
}

TEST_CASE("Long moves with 1 cm to spare are certified with the default options", "[collision]") {
  int tried = 0, most_evaluations = 0;
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 7, .branch = 0.1, .prismatic = 0.1});
    lw::Scene scene{.groups = {{"cell", 0.01}}};
    for (int i = 0; i < 50; ++i) {
      const lw::Frame frame(random.below(static_cast<int>(robot.parts.size())));
      scene.moving.push_back({std::to_string(i), frame, random_shape(random, i % 2, 0.2).shape()});
      const Isometry3d X(Eigen::Translation3d(6 * random.vector(3, 1).normalized()));
      scene.groups[0].obstacles.push_back(
          {"obstacle" + std::to_string(i), moved(X, random_shape(random, i % 5, 0.3).shape())});
    }
    const Cell cell(robot, scene);
    scene.groups[0].threshold += 0.01;
    const Cell stricter(robot, scene);
    const VectorXd q0 = random.vector(cell.dof(), 3), q1 = random.vector(cell.dof(), 3);
    const double proven = stricter.certify(q0, q1, {.max_evaluations = 1'000'000}).proven;
    if (proven == 0) continue;
    const lw::Certificate certificate = cell.certify(q0, q0 + proven * (q1 - q0));
    CHECK(certificate.clear());
    most_evaluations = std::max(most_evaluations, certificate.evaluations);
    ++tried;
  }
  CHECK(tried >= 6);
  CHECK(most_evaluations > 1000);
}

TEST_CASE("A proof does not depend on the unit of length", "[collision]") {
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const auto prove_in = [seed](double unit) {
      Random random(seed);
      Robot robot = random.robot({.joints = 4, .prismatic = 0, .aligned = 0});
      for (Robot::Part& part : robot.parts) part.placement.translation() *= unit;
      const lw::Shape tool = random_shape(random, seed % 5, 1).scaled(unit).shape();
      const lw::Shape wall = random_shape(random, seed % 6, 1).scaled(unit).shape();
      const Cell cell(robot, tool_and_wall(tool, wall, 0.01 * unit));
      const VectorXd q0 = random.vector(cell.dof(), 3);
      return cell.certify(q0, random.vector(cell.dof(), 3));
    };
    const lw::Certificate in_metres = prove_in(1);
    for (const double unit : {0x1p-60, 0x1p60}) {
      const lw::Certificate scaled = prove_in(unit);
      CHECK(scaled.verdict == in_metres.verdict);
      CHECK(std::abs(scaled.proven - in_metres.proven) <= 1e-9);
    }
  }
}

TEST_CASE("At the certified speed a simulated stop stays clear", "[collision]") {
  int full_speed = 0, slowed = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell = small_cell(random, seed);
    const std::optional<VectorXd> q = posture_where(random, cell, false);
    if (!q) continue;
    const Crowding crowding(cell, *q, std::pow(10, random.between(-3, 0)));
    const VectorXd asked = random.vector(cell.dof(), 4);
    VectorXd limits(cell.dof());
    for (double& limit : limits) limit = random.between(1, 10);
    const double reaction = random.chance(0.2) ? 0 : random.between(0, 0.2);

    const lw::BrakingCertificate certificate = cell.brake(*q, asked, reaction, limits);
    ++(certificate.clear() ? full_speed : slowed);
    REQUIRE(certificate.speed_scale > 0);
    REQUIRE(certificate.speed_scale <= 1);
    REQUIRE((certificate.speed_scale == 1) == certificate.clear());
    const VectorXd v = certificate.speed_scale * asked;
    CHECK(cell.brake(*q, v, reaction, limits).clear());
    if (certificate.verdict == lw::Verdict::blocked)
      CHECK_FALSE(cell.brake(*q, 1.02 * v, reaction, limits).clear());

    // The speed falls evenly, which the midpoint rule integrates exactly.
    double braking = 0;
    for (int k = 0; k < cell.dof(); ++k) braking = std::max(braking, std::abs(v[k]) / limits[k]);
    double travelled = reaction;
    for (int i = 0; i < 50; ++i) travelled += (1 - (i + 0.5) / 50) * braking / 50;
    CHECK(Path(cell, *q, *q + travelled * v).tightest(1).slack > 0);
  }
  CHECK(full_speed > 40);
  CHECK(slowed > 40);
}

TEST_CASE("At the certified speed the robot stops before an obstacle can reach it", "[collision]") {
  int full_speed = 0, slowed = 0;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell = changed_cell(random, seed);
    const std::optional<VectorXd> q = posture_where(random, cell, false);
    if (!q) continue;
    const VectorXd asked = random.vector(cell.dof(), 2), limits = VectorXd::Constant(cell.dof(), 5);
    const double reaction = 0.02;
    const lw::BrakingCertificate certificate = cell.brake(*q, asked, reaction, limits);
    if (certificate.speed_scale == 0) continue;
    ++(certificate.clear() ? full_speed : slowed);
    const VectorXd v = certificate.speed_scale * asked;
    const double braking = v.cwiseAbs().maxCoeff() / 5;
    cell.duration = reaction + braking;
    CHECK(Path(cell, *q, *q + (reaction + braking / 2) * v).tightest(1).slack > 0);
  }
  CHECK(full_speed > 40);
  CHECK(slowed > 20);
}

TEST_CASE("A certified retreat never goes deeper", "[collision]") {
  const bool changes = GENERATE(false, true);
  int allowed = 0, refused = 0;
  for (int seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell = changes ? changed_cell(random, seed) : small_cell(random, seed);
    const std::optional<VectorXd> q0 = posture_where(random, cell, true);
    if (!q0) continue;
    const lw::ProofOptions options{.duration = cell.duration};
    const auto measure_at = [&](const VectorXd& q, double t) {
      cell.duration = t * options.duration + 1e-300;
      return cell.measure(q);
    };
    const List<Measured> start = measure_at(*q0, 0);
    for (int move = 0; move < 4; ++move) {
      const VectorXd q1 = step_from(random, *q0, -3, 0.3);
      CHECK(cell.certify(*q0, q1, options).verdict == lw::Verdict::blocked);
      const lw::Certificate certificate = cell.retreat(*q0, q1, options);
      ++(certificate.clear() ? allowed : refused);
      if (certificate.proven == 0) continue;

      Path path(cell, *q0, q1);
      double least = infinity;
      for (int i = 1; i <= 40; ++i) {
        const double t = certificate.proven * std::pow(i / 40.0, 3);
        const List<Measured> now = measure_at(path.posture(t), t);
        for (std::size_t k = 0; k < now.size(); ++k) {
          const double floor =
              start[k].slack > 0 ? 0 : start[k].slack - lw::ProofOptions{}.retreat_tolerance;
          least = std::min(least, now[k].slack - floor);
        }
      }
      CHECK(least > 0);
    }
  }
  CHECK(allowed > (changes ? 100 : 200));
  CHECK(refused > 200);
}
