// The scene at one posture.
#pragma once

#include <linkwork/collision/detail/allowance.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The capsules that enclose the moving shapes in the world, one per lane, from slot `first` on.
struct CapsulePack {
  int first;
  Segment<Vec3<Pack<double>>> cores;
  Pack<double> radii;
};

/// Whether an iteration has found a distance, and not only a bound on it. The limit is about 1e-9
/// of the shapes' size.
inline bool is_settled(double doubt, double allowance) { return doubt <= 1e4 * allowance; }

template <int MaxJoints>
class Snapshot {
 public:
  Snapshot(const Watch<MaxJoints>& watch, const double* q)
      : list_(watch.list), X_WL_(link_poses(watch.model, q)) {}

  const LinkPoses<double, MaxJoints>& links() const { return X_WL_; }

  /// A shape in the world, its margin added to its radius.
  Solid<AnyCore> solid(int number) const { return placed(number, list_.shapes[number].solid.core); }

  /// A mesh is more than its hull up to twice the pair's threshold, so that no hull causes a stop.
  Interest interest(WatchedPair pair, double allowance, double below = infinity) const {
    const int group = list_.group_of(pair);
    return {below, 2 * ((group < 0 ? 0 : list_.groups[group].threshold) + allowance)};
  }

  /// Between the cores. An iterated distance that is at least `below` may be given as that.
  Contact contact_of(WatchedPair pair, double allowance, double below = infinity) const {
    return std::visit(
        [&](const auto& moving, const auto& other) {
          return contact(placed(pair.moving, moving), placed(pair.other, other),
                         interest(pair, allowance, below));
        },
        list_.shapes[pair.moving].solid.core, list_.shapes[pair.other].solid.core);
  }

  Separation<> separation(WatchedPair pair, const Contact& cores) const {
    return separation_of<double>(cores, list_.shapes[pair.moving].radius(),
                                 list_.shapes[pair.other].radius());
  }

  LINKWORK_INLINE CapsulePack capsules(int first) const {
    using Lanes = Array<Column<double>, width<double>>;
    Lanes starts, alongs;
    auto shape = [&](int i) LINKWORK_LAMBDA -> const WatchedShape& {
      return list_.shapes[list_.shape_in_slot[first + i]];
    };
    auto enclosure = [&](int i) LINKWORK_LAMBDA -> const Solid<SegmentCore>& {
      return list_.enclosures[list_.shape_in_slot[first + i]];
    };
    unroll<width<double>>([&](int i) LINKWORK_LAMBDA {
      const SegmentCore& core = enclosure(i).core;
      starts[i] = X_WL_[shape(i).link] * core.start;
      alongs[i] = dot(core.along, X_WL_[shape(i).link].axes);
    });
    auto packed = [](const Lanes& lanes) LINKWORK_LAMBDA {
      return Column<double>::side_by_side([&](int i)
                                              LINKWORK_LAMBDA -> const auto& { return lanes[i]; });
    };
    return {first, segment_from(packed(starts), packed(alongs)),
            gather<double>(
                [&](int i) LINKWORK_LAMBDA { return shape(i).radius() + enclosure(i).radius; })};
  }

  /// From each capsule to an obstacle, or to its enclosure if it has no closed form. Pairs that are
  /// not watched are infinitely far apart.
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
    } else if (const auto* box = std::get_if<BoxCore>(&core)) {
      between = core_distances(pack.cores, *box);
    } else {
      between = to_enclosure(pack, core);
    }
    return between + (skips(pack, obstacle) - pack.radii - shape.radius());
  }

  /// From each capsule to that of a moving shape.
  LINKWORK_INLINE Pack<double> distances_to_moving(const CapsulePack& pack, int moving) const {
    const WatchedShape& shape = list_.shapes[moving];
    const Solid<SegmentCore>& enclosure = list_.enclosures[moving];
    return core_distances(pack.cores, X_WL_[shape.link].pose() * enclosure.core) +
           (skips(pack, moving) - pack.radii - (shape.radius() + enclosure.radius));
  }

  LINKWORK_INLINE Pack<double> skips(const CapsulePack& pack, int other) const {
    return load<double>(list_.skips_of(other) + pack.first);
  }

 private:
  [[gnu::noinline]] static Pack<double> to_enclosure(const CapsulePack& pack, const AnyCore& core) {
    const auto to = [&](const auto& solid) {
      return core_distances(pack.cores, solid.core) - solid.radius;
    };
    const auto* tree = std::get_if<TreeCore>(&core);
    return tree != nullptr ? to(enclosure_of(*tree))
                           : to(enclosure_of(*std::get_if<CylinderCore>(&core)));
  }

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
