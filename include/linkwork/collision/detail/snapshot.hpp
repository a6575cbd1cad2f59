// The scene at one posture.
#pragma once

#include <linkwork/collision/detail/allowance.hpp>
#include <linkwork/geometry/detail/cloud_search.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The capsules that enclose the moving shapes in the world, one per lane, from slot `first` on.
struct CapsulePack {
  int first;
  Segment<Vec3<Pack<double>>> cores;
  Pack<double> radii;
};

/// Whether the distance is over its limit in every lane, given its square.
LINKWORK_INLINE bool is_beyond(const Pack<double>& square, const Pack<double>& limit) {
  const Pack<double> reach = greater((1 + 8 * double_epsilon) * limit, Pack<double>{});
  return all(square > reach * reach);
}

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

  /// The capsule around the core of a shape that moves, in the world.
  Solid<SegmentCore> enclosure(int moving) const {
    const WatchedShape& shape = list_.shapes[moving];
    return {X_WL_[shape.link].pose() * shape.enclosure.core, shape.enclosure.radius, 0};
  }

  /// A mesh is more than its hull up to twice the pair's threshold, so that no hull causes a stop.
  Interest interest(WatchedPair pair, double allowance, double below = infinity) const {
    const int group = list_.group_of(pair);
    return {below, 2 * ((group < 0 ? 0 : list_.groups[group].threshold) + allowance)};
  }

  /// Between the cores. An iterated distance that is at least `below` may be given as that.
  Contact contact_of(WatchedPair pair, double allowance, double below = infinity) const {
    if (list_.shapes[pair.other].is_cloud())
      return nearest_points<1>(pair, allowance, below).contacts[0];
    return std::visit(
        [&](const auto& moving, const auto& other) {
          return contact(placed(pair.moving, moving), placed(pair.other, other),
                         interest(pair, allowance, below));
        },
        list_.shapes[pair.moving].solid.core, list_.shapes[pair.other].solid.core);
  }

  /// Of a pair whose other shape is a cloud.
  template <int Most>
  [[gnu::noinline]] NearestPoints<Most> nearest_points(WatchedPair pair, double allowance,
                                                       double below = infinity) const {
    const WatchedShape& cloud = list_.shapes[pair.other];
    return {list_.clouds[static_cast<std::size_t>(cloud.cloud)], cloud.radius(), solid(pair.moving),
            enclosure(pair.moving), interest(pair, allowance, below)};
  }

  /// Whether a contact has a normal. Where cores meet it has none, but for a half-space's.
  bool is_apart(WatchedPair pair, const Contact& cores, double allowance) const {
    return is_half_space(list_.shapes[pair.other].solid.core) || cores.distance > allowance;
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
    unroll<width<double>>([&](int i) LINKWORK_LAMBDA {
      const SegmentCore& core = shape(i).enclosure.core;
      starts[i] = X_WL_[shape(i).link] * core.start;
      alongs[i] = dot(core.along, X_WL_[shape(i).link].axes);
    });
    auto packed = [](const Lanes& lanes) LINKWORK_LAMBDA {
      return Column<double>::side_by_side([&](int i)
                                              LINKWORK_LAMBDA -> const auto& { return lanes[i]; });
    };
    return {first, segment_from(packed(starts), packed(alongs)),
            gather<double>([&](int i) LINKWORK_LAMBDA { return shape(i).outer_radius; })};
  }

  /// From each capsule to an obstacle, or to its enclosure if it has no closed form. Pairs that are
  /// not watched are infinitely far apart, and so may those be that are beyond a given `limit()`.
  LINKWORK_INLINE Pack<double> distances(const CapsulePack& pack, int obstacle,
                                         const auto&... limit) const {
    const WatchedShape& shape = list_.shapes[obstacle];
    const AnyCore& core = shape.solid.core;
    const Pack<double> offset = skips(pack, obstacle) - pack.radii - shape.radius();
    const auto is_far = [&](const Pose<double>& X, const Vec3<double>& low,
                            const Vec3<double>& high) LINKWORK_LAMBDA {
      [[maybe_unused]] const Pack<double> square = squared_gap(seen_from(X, pack.cores), low, high);
      return (is_beyond(square, limit() - offset) || ...);
    };
    Pack<double> between = as<Pack<double>>(infinity);
    if (const auto* half_space = std::get_if<HalfSpaceCore>(&core)) {
      between = core_distances(pack.cores, *half_space);
    } else if (const auto* segment = std::get_if<SegmentCore>(&core)) {
      between = core_distances(pack.cores, *segment);
    } else if (const auto* triangle = std::get_if<TriangleCore>(&core)) {
      const auto& [X, length, apex] = *triangle;
      if (!is_far(X, {lesser(apex.x, 0.0), 0, 0}, {greater(apex.x, length), apex.y, 0}))
        between = core_distances(pack.cores, *triangle);
    } else if (const auto* box = std::get_if<BoxCore>(&core)) {
      if (!is_far(box->X, -box->half, box->half)) between = core_distances(pack.cores, *box);
    } else [[unlikely]] {
      between = to_enclosure(pack, core);
    }
    return between + offset;
  }

  /// From each capsule to that of a shape that moves, whether they are watched or not.
  LINKWORK_INLINE Pack<double> distances_to_moving(const CapsulePack& pack, int moving) const {
    return core_distances(pack.cores, enclosure(moving).core) -
           (pack.radii + list_.shapes[moving].outer_radius);
  }

  /// Zero for each pair that is watched, and otherwise infinite. `other` is no attached part.
  LINKWORK_INLINE Pack<double> skips(const CapsulePack& pack, int other) const {
    if (pack.first >= list_.part_slots.first) [[unlikely]]
      return skips_with_parts(pack, other);
    return load<double>(list_.skips_of(other) + pack.first);
  }

  /// Likewise, where the pack or the other shape is attached.
  [[gnu::noinline, gnu::cold]] Pack<double> skips_with_parts(const CapsulePack& pack,
                                                             int other) const {
    Array<double, width<double>> lanes;
    for (int i = 0; i < width<double>; ++i) {
      const int moving = list_.shape_in_slot[pack.first + i];
      const bool is_watched = list_.slot_of_shape[moving] == pack.first + i &&
                              (moving < other || !list_.shapes[other].moves) &&
                              list_.watches({moving, other});
      lanes[i] = is_watched ? 0 : infinity;
    }
    return load<double>(lanes.data());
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
    if (!shape.moves) return {core, shape.radius(), shape.solid.size};
    const Pose<double> X_WL = X_WL_[shape.link].pose();
    return {X_WL * core, shape.radius(), shape.solid.size + sum_of_magnitudes(X_WL.p)};
  }

  const WatchList& list_;
  LinkPoses<double, MaxJoints> X_WL_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
