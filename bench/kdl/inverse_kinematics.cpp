// Numerical inverse kinematics beside KDL's, on 10,000 reachable Panda poses from mid-range.
//
// Every solver gets the same poses, start and steps per attempt, and one check judges them all:
// within the limits, after whole turns if need be, and within the tolerance of the pose. KDL has no
// restarts, so it gets them here. The CPU time is that of all attempts, without the check.
// The default tolerance is 1e-5, because KDL does not resolve the smallest rotations.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>
#include <linkwork/kinematics/inverse_kinematics.hpp>

#include "../support/reachable_poses.hpp"
#include "robots/panda.hpp"

namespace {

namespace lw = linkwork;
using Eigen::VectorXd;

constexpr int max_steps = lw::NumericalIkOptions<>{}.max_steps;
constexpr double turn = 2 * std::numbers::pi;

KDL::Chain kdl_panda() {
  // A KDL segment turns first, so it ends with the next row's fixed part. The first row has no
  // twist.
  KDL::Chain chain;
  const auto& rows = robots::panda_rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    KDL::Frame tip(KDL::Vector(0, 0, rows[i].d));
    if (i + 1 < rows.size())
      tip = tip * KDL::Frame::DH_Craig1989(rows[i + 1].a, rows[i + 1].alpha, 0, 0);
    chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotZ), tip));
  }
  return chain;
}

KDL::JntArray to_kdl(const VectorXd& q) {
  KDL::JntArray array;
  array.data = q;
  return array;
}

KDL::Frame to_kdl(const lw::Isometry<>& X) {
  return {{X(0, 0), X(0, 1), X(0, 2), X(1, 0), X(1, 1), X(1, 2), X(2, 0), X(2, 1), X(2, 2)},
          {X(0, 3), X(1, 3), X(2, 3)}};
}

class Contest {
 public:
  Contest(int count, double tolerance) : set_(model_, tool_, count), tolerance_(tolerance) {}

  void run(int restarts) {
    const lw::NumericalIkOptions<> options{
        .position_tolerance = tolerance_, .angle_tolerance = tolerance_, .restarts = restarts};
    report("linkwork", restarts, [&](const lw::Isometry<>& X) {
      const auto found =
          timed([&] { return lw::inverse_kinematics(model_, tool_, X, set_.middle, options); });
      return accepts(X, found.q);
    });

    // LMA tests the weighted norm of the whole error. Its default weights let the angle stay 100
    // times larger, so they need a smaller eps; both choices are shown.
    const KDL::Chain chain = kdl_panda();
    KDL::ChainIkSolverPos_LMA even(chain, Eigen::Matrix<double, 6, 1>::Ones(), tolerance_,
                                   max_steps);
    KDL::ChainIkSolverPos_LMA usual(chain, tolerance_ / 100, max_steps);
    report_kdl("KDL LMA, equal weights", restarts, even);
    report_kdl("KDL LMA, default weights", restarts, usual);

    // NR_JL tests each component of the error.
    KDL::ChainFkSolverPos_recursive forward(chain);
    KDL::ChainIkSolverVel_pinv velocity(chain);
    KDL::ChainIkSolverPos_NR_JL newton(chain, to_kdl(set_.lower), to_kdl(set_.upper), forward,
                                       velocity, max_steps, tolerance_ / std::sqrt(3.0));
    report_kdl("KDL NR_JL", restarts, newton);
  }

 private:
  template <class Call>
  std::invoke_result_t<Call> timed(const Call& call) {
    const auto begin = std::clock();
    auto result = call();
    spent_ += std::clock() - begin;
    return result;
  }

  bool accepts(const lw::Isometry<>& target, VectorXd q) const {
    for (int k = 0; k < q.size(); ++k) {
      q[k] -= turn * std::round((q[k] - set_.middle[k]) / turn);
      if (!(q[k] >= set_.lower[k] && q[k] <= set_.upper[k])) return false;
    }
    const auto X = lw::pose(model_, q, tool_);
    const Eigen::Matrix3d R = target.linear() * X.linear().transpose();
    return (X.translation() - target.translation()).norm() <= tolerance_ &&
           Eigen::AngleAxisd(R).angle() <= tolerance_;
  }

  void report_kdl(const char* name, int restarts, KDL::ChainIkSolverPos& solver) {
    std::mt19937_64 engine(2);
    report(name, restarts, [&](const lw::Isometry<>& X) {
      const KDL::Frame target = to_kdl(X);
      KDL::JntArray start = to_kdl(set_.middle), q = start;
      for (int attempt = 0; attempt <= restarts; ++attempt) {
        timed([&] { return solver.CartToJnt(start, target, q); });
        if (accepts(X, q.data)) return true;
        for (int k = 0; k < model_.dof(); ++k) {
          start.data[k] = std::uniform_real_distribution(set_.lower[k], set_.upper[k])(engine);
        }
      }
      return false;
    });
  }

  void report(const char* name, int restarts,
              const std::function<bool(const lw::Isometry<>&)>& solve) {
    spent_ = 0;
    int solved = 0;
    for (const auto& X : set_.poses) solved += solve(X) ? 1 : 0;
    const auto count = static_cast<double>(set_.poses.size());
    std::printf("| %-24s | %3d | %6.2f%% | %7.1f |\n", name, restarts, 100 * solved / count,
                1e6 * static_cast<double>(spent_) / CLOCKS_PER_SEC / count);
    std::fflush(stdout);
  }

  lw::Model<> model_ = robots::panda;
  lw::Frame tool_ = model_.frame("tool");
  bench::ReachablePoses set_;
  double tolerance_;
  std::clock_t spent_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const double tolerance = argc > 1 ? std::atof(argv[1]) : 1e-5;
  const int count = argc > 2 ? std::atoi(argv[2]) : 10000;
  if (argc > 3 || !(tolerance > 0) || count < 1) {
    std::fprintf(stderr, "usage: %s [tolerance in m and rad = 1e-5] [poses = 10000]\n", argv[0]);
    return 2;
  }
  std::printf("%d poses to %g m and rad\n| Solver | Restarts | Solved | Mean [us] |\n", count,
              tolerance);
  Contest contest(count, tolerance);
  for (const int restarts : {0, 50}) contest.run(restarts);
}
