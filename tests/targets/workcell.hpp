// A UR5 with everything that a program might share, and one cycle's results from it.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/payload.hpp>
#include <memory>

#include "checks.hpp"
#include "robots/ur5.hpp"

namespace targets {

namespace lw = linkwork;

// Fixed in size, because then Eigen would align the results by the instruction set if it could.
using Arm = lw::Model<double, 6>;
using Joints = lw::JointVector<Arm>;

struct Workcell {
  std::unique_ptr<const Arm> model;
  lw::Laden<Arm> laden;
  lw::ClosedFormIk<double, 6> solver;
  lw::Monitor<> monitor;
};

struct Results {
  lw::Isometry<double> pose;
  lw::Jacobian<Arm> jacobian;
  lw::JointMatrix<Arm> mass;
  Joints torque;
  lw::ClosedFormIk<double, 6>::Nearest nearest;
  lw::Clearance clearance;
  lw::Certificate certificate;
};

// These are static so that each file has its own, built with its own flags.

static inline Workcell make_workcell() {
  const lw::Frame tool = robots::ur5.frame("tool");
  lw::Scene scene;
  scene.moving.push_back({"hand", tool, lw::Capsule<>{{0, 0, 0}, {0, 0, 0.1}, 0.05}});
  scene.groups.push_back({"room", 0.01, {{"floor", lw::HalfSpace<>{{0, 0, 1}, 0}}}});
  auto model = std::make_unique<const Arm>(robots::ur5);
  const Arm& arm = *model;
  return {std::move(model), lw::with_payload(arm, {tool, {.mass = 3}}), {arm, tool}, {arm, scene}};
}

/// Regular postures, one for each step from 0 to 100.
static inline Joints posture(int step) { return {0.3, -1.2 + 0.01 * step, 1.4, -0.5, 1.0, 0.2}; }

static inline Results compute(const Workcell& cell, int step) {
  const Joints q = posture(step), next = posture(step + 1);
  const lw::Frame tool = cell.model->frame("tool");
  const auto X = lw::pose(*cell.model, q, tool);
  return {X,
          lw::jacobian(*cell.model, q, tool),
          lw::mass_matrix(cell.laden, q),
          lw::inverse_dynamics(cell.laden, q, next, q),
          cell.solver.nearest(X, next),
          cell.monitor.check(q),
          cell.monitor.certify(q, next)};
}

static inline void check_same(const Results& a, const Results& b, int step, double tolerance) {
  check_near("pose", a.pose.matrix(), b.pose.matrix(), tolerance);
  check_near("jacobian", a.jacobian, b.jacobian, tolerance);
  check_near("mass_matrix", a.mass, b.mass, tolerance);
  check_near("inverse_dynamics", a.torque, b.torque, tolerance);
  check_near("the nearest branch", a.nearest.q, posture(step), 1e-9);
  const double height = b.pose(2, 3) + std::min(0.0, 0.1 * b.pose(2, 2)) - 0.05;
  check(std::abs(a.clearance.groups()[0].distance - height) <= 1e-12, "the hand's height");
  check(a.certificate.verdict == b.certificate.verdict, "the verdict");
}

}  // namespace targets
