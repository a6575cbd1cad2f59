// The rig's pairs: the distances alone, as the peer computes them, and the monitor's whole check.
#include <linkwork/collision/monitor.hpp>
#include <memory>

#include "../../support/rig_path.hpp"
#include "../sweep.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace lw = linkwork;
namespace detail = linkwork::detail;

/// The monitor's inner loop on capsules that were placed beforehand.
class Distances {
 public:
  Distances() : watch_{tsr::rig, {}} {
    const auto& tables = detail::Access::tables(watch_.model);
    watch_.list = detail::WatchListMaker(tables.links, tables.frames).make(tsr::tunnel());
    const Trajectory path = rig_trajectory();
    for (int index = 0; index < state_count; ++index) {
      const auto& snapshot = snapshot_.emplace(watch_, State<>(path, index).q.data());
      auto& packs = states_.emplace_back();
      for (int slot = 0; slot < watch_.list.slot_count; slot += detail::width<double>) {
        packs.push_back(snapshot.capsules(slot));
      }
    }
  }

  Eigen::Vector3d measure(Eigen::Index state) const {
    Eigen::Vector3d result;
    for (int group = 0; group < 3; ++group) {
      auto least = detail::as<detail::Pack<double>>(detail::infinity);
      for (const detail::CapsulePack& pack : states_[static_cast<std::size_t>(state)]) {
        for (int k = watch_.list.groups[group].first; k < watch_.list.groups[group].end; ++k) {
          least = detail::lesser(snapshot_->distances(pack, k), least);
        }
      }
      result[group] = detail::infinity;
      for (int i = 0; i < detail::width<double>; ++i) {
        result[group] = std::min(result[group], detail::lane<double>(least, i));
      }
    }
    return result;
  }

 private:
  detail::Watch<64> watch_;
  std::optional<detail::Snapshot<64>> snapshot_;
  std::vector<std::vector<detail::CapsulePack>> states_;
};

void enter(Contest& contest, const char* call, const auto& measure) {
  const auto sweep = [measure](Mode mode, std::vector<double>& record) {
    Sink sink(mode, record);
    for (int index = 0; index < state_count; ++index) measure(index + sink.delay(), sink);
  };
  contest.contenders.push_back({.call = call,
                                .robot = "rig",
                                .library = "linkwork",
                                .form = "Model<>",
                                .against = "91 distances",
                                .sweep = sweep});
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  enter(contest, "91 distances",
        [distances = std::make_shared<Distances>()](Eigen::Index state, Sink& sink) {
          sink(distances->measure(state));
        });
  enter(contest, "whole check, with kinematics and nearest points",
        [monitor = lw::Monitor(tsr::rig, tsr::tunnel()), path = rig_trajectory()](
            Eigen::Index state, Sink& sink) {
          const lw::Clearance clearance = monitor.check(State<>(path, state).q);
          const auto groups = clearance.groups();
          sink(Eigen::Vector3d(groups[0].distance, groups[1].distance, groups[2].distance));
        });
}
