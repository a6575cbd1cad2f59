// The rig's distances alone, without kinematics or nearest points.
#include <linkwork/collision/monitor.hpp>
#include <memory>

#include "../sweep.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace detail = linkwork::detail;

/// The monitor's inner loop on capsules that were placed beforehand.
class Distances {
 public:
  explicit Distances(const Trajectory& path) : watch_{tsr::rig, {}} {
    watch_.list = detail::WatchListMaker(watch_.model).make(tsr::tunnel());
    for (int index = 0; index < state_count; ++index) {
      const auto& snapshot = snapshot_.emplace(watch_, State<>(path, index).q.data());
      auto& packs = states_.emplace_back();
      for (int slot = 0; slot < watch_.list.exact_slots.end; slot += detail::width<double>) {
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

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const auto distances = std::make_shared<Distances>(contest.robot("rig").path);
  contest.add_ours(
      {.call = "91 distances", .kind = Kind::other}, "rig", "Model<>",
      sweep_of([distances](Eigen::Index state, Sink& sink) { sink(distances->measure(state)); }));
}
