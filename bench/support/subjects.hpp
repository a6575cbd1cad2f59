// The linkwork models that the benchmarks time.
#pragma once

#include <linkwork/model/static.hpp>
#include <memory>
#include <string>

#include "chain.hpp"
#include "robots/panda.hpp"
#include "robots/ur5.hpp"

namespace bench {

namespace lw = linkwork;

/// A model with its tool frame. Its vectors have N entries.
template <class Model, int N>
struct Subject {
  static constexpr int size = N;
  static constexpr const char* form = N == Eigen::Dynamic ? "Model<>" : "Static";

  Subject(const char* name, const Model& source)
      : robot(name), model(source), tool(model.frame("tool")) {}

  std::string robot;
  Model model;
  lw::Frame tool;
};

/// Out of line and on the heap, so that the optimiser knows nothing of the robot.
[[gnu::noinline]] inline auto run_time_subject(const std::string& name, const lw::Model<>& model) {
  return std::make_shared<const Subject<lw::Model<>, Eigen::Dynamic>>(name.c_str(), model);
}

template <const auto& model, int N>
auto static_subject(const char* name) {
  return std::make_shared<const Subject<lw::Static<model>, N>>(name, lw::Static<model>{});
}

// Each of these passes `visit` a shared pointer to a Subject.

void visit_arms(const auto& visit) {
  visit(run_time_subject("UR5", robots::ur5));
  visit(run_time_subject("Panda", robots::panda));
}

void visit_static_arms(const auto& visit) {
  visit(static_subject<robots::ur5, robots::ur5_rows.size()>("UR5"));
  visit(static_subject<robots::panda, robots::panda_rows.size()>("Panda"));
}

void visit_chain(int joints, const auto& visit) {
  const lw::Model<> chain = lw::from_dh(lw::Dh::standard, chain_rows(joints));
  visit(run_time_subject("chain" + std::to_string(joints), chain));
}

}  // namespace bench
