// The scene at one posture.
#pragma once

#include <linkwork/collision/detail/allowance.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Spheres and capsules in the world, one per lane, from slot `first` on.
struct CapsulePack {
  int first;
  Segment<Vec3<Pack<double>>> cores;
  Pack<double> radii;
};

template <int MaxJoints>
class Snapshot {
 public:
  Snapshot(const Watch<MaxJoints>& watch, const double* q)
      : list_(watch.list), X_WL_(link_poses(watch.model, q)) {}

  const LinkPoses<double, MaxJoints>& links() const { return X_WL_; }

  /// A shape in the world, its margin added to its radius.
  Solid<AnyCore> solid(int number) const { return placed(number, list_.shapes[number].solid.core); }

  Separation<> separation(WatchedPair pair) const {
    return std::visit(
        [&](const auto& moving, const auto& other) {
          return separation_of<double>(placed(pair.moving, moving), placed(pair.other, other));
        },
        list_.shapes[pair.moving].solid.core, list_.shapes[pair.other].solid.core);
  }

  LINKWORK_INLINE CapsulePack capsules(int first) const {
    using Lanes = Array<Column<double>, width<double>>;
    Lanes starts, alongs;
    auto shape = [&](int i) LINKWORK_LAMBDA -> const WatchedShape& {
      return list_.shapes[list_.shape_in_slot[first + i]];
    };
    unroll<width<double>>([&](int i) LINKWORK_LAMBDA {
      const SegmentCore& core = *std::get_if<SegmentCore>(&shape(i).solid.core);
      starts[i] = X_WL_[shape(i).link] * core.start;
      alongs[i] = dot(core.along, X_WL_[shape(i).link].axes);
    });
    auto packed = [](const Lanes& lanes) LINKWORK_LAMBDA {
      return Column<double>::side_by_side([&](int i)
                                              LINKWORK_LAMBDA -> const auto& { return lanes[i]; });
    };
    return {first, segment_from(packed(starts), packed(alongs)),
            gather<double>([&](int i) LINKWORK_LAMBDA { return shape(i).radius(); })};
  }

  /// From each capsule to an obstacle. Pairs to ignore are infinitely far apart.
  LINKWORK_INLINE Pack<double> distances(const CapsulePack& pack, int obstacle) const {
    const WatchedShape& shape = list_.shapes[obstacle];
    const AnyCore& core = shape.solid.core;
    Pack<double> between;
    if (const auto* half_space = std::get_if<HalfSpaceCore>(&core)) {
      between = core_distances(pack.cores, *half_space);
    } else if (const auto* segment = std::get_if<SegmentCore>(&core)) {
      between = core_distances(pack.cores, *segment);
    } else if (const auto* triangle = std::get_if<TriangleCore>(&core)) {
      between = core_distances(pack.cores, *triangle);
    } else {
      between = core_distances(pack.cores, *std::get_if<BoxCore>(&core));
    }
    return between +
           (load<double>(list_.skips_of(obstacle) + pack.first) - pack.radii - shape.radius());
  }

 private:
  template <class Core>
  LINKWORK_INLINE Solid<Core> placed(int number, const Core& core) const {
    const WatchedShape& shape = list_.shapes[number];
    if (!list_.is_moving(number)) return {core, shape.radius(), shape.solid.size};
    const Pose<double> X_WL = X_WL_[shape.link].pose();
    return {X_WL * core, shape.radius(), shape.solid.size + sum_of_magnitudes(X_WL.p)};
  }

  const WatchList& list_;
  LinkPoses<double, MaxJoints> X_WL_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
