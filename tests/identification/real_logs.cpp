// Logs of real arms. They belong to others, so this runs only where LINKWORK_LOG_DIR names them.

#include <linkwork/identification/contact_observer.hpp>
#include <linkwork/io/urdf.hpp>

#include "identify/log_file.hpp"
#include "real_arm.hpp"
#include "support/catch.hpp"

using namespace support;

namespace {

const std::string log_folder = LINKWORK_LOG_DIR;

lw::Recording log_named(const std::string& name, const lw::Model<>& robot) {
  return fitting::LogFile(log_folder + "/" + name + ".csv", robot).read();
}

/// The fit's error as a share of that of least squares, on a log that is filtered at `cutoff` [Hz].
void check_share(const lw::FittedRobot& fit, const lw::Recording& log, double cutoff,
                 const VectorXd& baseline, double most) {
  using namespace lw::detail;
  const Eigen::Index count = log.time.size();
  const Stretch<> all{&log, 0, count, count,
                      (log.time[count - 1] - log.time[0]) / static_cast<double>(count - 1)};
  const auto ends = static_cast<Eigen::Index>(2 / cutoff / all.step);
  const MatrixXd room = MatrixXd::Zero(log.q.rows(), count - 2 * ends);
  lw::SmoothedRecording smooth{{}, room, room, room, room};
  for (int k = 0; k < log.q.rows(); ++k) {
    const auto filtered = [&](const MatrixXd& field) {
      return low_pass(all.even(field, k), cutoff * all.step);
    };
    const VectorXd v = log.v.size() > 0 ? filtered(log.v) : slope_of(filtered(log.q), all.step);
    smooth.q.row(k) = filtered(log.q).segment(ends, room.cols());
    smooth.v.row(k) = v.segment(ends, room.cols());
    smooth.a.row(k) = slope_of(v, all.step).segment(ends, room.cols());
    smooth.tau.row(k) = filtered(log.tau).segment(ends, room.cols());
  }
  const VectorXd errors = error_of(fit, smooth, 1), shares = errors.cwiseQuotient(baseline);
  CAPTURE(errors.transpose(), shares.mean());
  CHECK(shares.mean() <= most);
  CHECK(shares.maxCoeff() <= 1.6);
}

/// The times at which contact begins, after 0.3 s without any.
List<double> alarms_in(lw::ContactObserver observer, const lw::Recording& log) {
  List<double> alarms;
  double last = -1;
  for (Eigen::Index i = 1; i < log.time.size(); ++i) {
    const VectorXd q = log.q.col(i), v = log.v.col(i), tau = log.tau.col(i);
    if (!observer.update(log.time[i] - log.time[i - 1], q, v, tau).contact) continue;
    if (log.time[i] - std::exchange(last, log.time[i]) > 0.3) alarms.push_back(log.time[i]);
  }
  return alarms;
}

}  // namespace

TEST_CASE("Real arms are fitted better than by least squares", "[identification][real_logs]") {
  if (log_folder.empty()) {
    WARN("Skipped: the CMake option LINKWORK_LOG_DIR names no folder of real logs.");
    return;
  }
  const lw::Model<> lwr4 = lw::load_urdf(log_folder + "/lwr4.urdf");
  check_share(lw::identify(lwr4, {log_named("lwr4_fit", lwr4)}), log_named("lwr4_check", lwr4), 5,
              column({0.52, 1.33, 0.28, 0.39, 0.50, 0.30, 0.21}), 0.9);

  lw::Builder tx40(lw::load_urdf(log_folder + "/tx40.urdf"));
  tx40.add_joint(tx40.base(), {.name = "motor_6"});
  tx40.couple("motor_6", {{"joint_5", 1}, {"joint_6", 1}});
  const lw::Recording both = log_named("tx40", tx40.build());
  const auto part = [&](Eigen::Index first) {
    return lw::Recording{both.time.segment(first, 3750), both.q.middleCols(first, 3750),
                         both.tau.middleCols(first, 3750)};
  };
  check_share(lw::identify(tx40.build(), {part(0)}), part(3750), 20,
              column({2.31, 2.39, 2.05, 0.72, 1.11, 0.66}), 0.85);

  const lw::Model<> ur = lw::load_urdf(log_folder + "/ur10e.urdf");
  const lw::Recording fitted = log_named("ur10e_fit", ur), other = log_named("ur10e_check", ur);
  const lw::Identification fit = lw::identify(ur, {fitted});
  check_share(fit, other, 5, column({2.59, 3.11, 1.20, 0.45, 0.53, 0.35}), 0.85);
  CHECK(lw::identify_payload(fit, ur.joint_link(5), {log_named("ur10e_payload", ur)})
            .payload.body.mass == Catch::Approx(2.805).margin(0.1));
  CHECK(lw::identify_payload(fit, ur.joint_link(5), {other}).payload.body.mass < 0.15);

  // The times of the pushes are model-labelled.
  const lw::ContactObserver observer(fit, {log_named("ur10e_contact_free", ur)});
  List<double> alarms = alarms_in(observer, log_named("ur10e_contact_forearm", ur));
  int found = 0;
  for (const std::pair<double, double>& push : List<std::pair<double, double>>{{4.8, 5.05},
                                                                               {7.0, 7.55},
                                                                               {11.15, 11.6},
                                                                               {13.65, 14.0},
                                                                               {16.1, 16.35},
                                                                               {19.85, 20.45},
                                                                               {24.45, 24.8},
                                                                               {28.3, 28.95},
                                                                               {38.95, 39.25},
                                                                               {47.3, 47.65},
                                                                               {54.1, 54.7}})
    found +=
        std::erase_if(alarms,
                      [&](double t) { return t >= push.first - 0.3 && t <= push.second + 0.7; }) > 0
            ? 1
            : 0;
  CHECK(found >= 10);
  CHECK(alarms.size() + alarms_in(observer, fitted).size() + alarms_in(observer, other).size() <=
        1);
}
