// Checks a scene and makes its watch list. Whatever is wrong is refused by name.
#pragma once

#include <linkwork/collision/detail/watch_list.hpp>
#include <set>

namespace linkwork::detail {

inline void check_orthogonal(const Check& check, const Vector3<>& a, const Vector3<>& b) {
  if (std::abs(a.dot(b)) > 1e-6 * a.norm() * b.norm()) {
    check.refuse("half-edges must be orthogonal, but the cosine between two is ",
                 a.dot(b) / (a.norm() * b.norm()));
  }
}

inline void check_shape(const Check& check, const Shape& shape) {
  const auto finite = [&](const auto&... vectors) {
    (check.finite("every coordinate", to_vec3<double>(vectors)), ...);
  };
  if (const auto* sphere = std::get_if<Sphere<>>(&shape)) {
    finite(sphere->centre);
    check.not_negative("radius", sphere->radius);
  } else if (const auto* capsule = std::get_if<Capsule<>>(&shape)) {
    finite(capsule->a, capsule->b);
    check.not_negative("radius", capsule->radius);
  } else if (const auto* triangle = std::get_if<Triangle<>>(&shape)) {
    finite(triangle->a, triangle->b, triangle->c);
  } else if (const auto* rectangle = std::get_if<Rectangle<>>(&shape)) {
    finite(rectangle->centre, rectangle->u, rectangle->v);
    check_orthogonal(check, rectangle->u, rectangle->v);
  } else if (const auto* box = std::get_if<Box<>>(&shape)) {
    finite(box->centre, box->u, box->v, box->w);
    check_orthogonal(check, box->u, box->v);
    check_orthogonal(check, box->v, box->w);
    check_orthogonal(check, box->w, box->u);
  } else if (const auto* half_space = std::get_if<HalfSpace<>>(&shape)) {
    finite(half_space->normal);
    check.finite("offset", half_space->offset);
    if (half_space->normal.isZero(0)) check.refuse("normal must not be zero");
  }
}

inline void check_coverage(const Scene& scene) {
  const std::vector<UncoveredLink>& uncovered = scene.from_file.uncovered;
  for (const std::string& name : scene.waived) {
    if (std::ranges::count(uncovered, name, &UncoveredLink::name) == 0)
      fail("cannot waive '", name, "': it is not an uncovered link");
  }
  std::string names;
  for (const UncoveredLink& link : uncovered) {
    const auto covers = [&](const MovingShape& moving) {
      return moving.frame == link.frame && (moving.margin > 0 || has_extent(moving.shape));
    };
    if (std::ranges::count(scene.waived, link.name) == 0 &&
        std::ranges::none_of(scene.moving, covers))
      names += text(names.empty() ? "'" : ", '", link.name, "'");
  }
  if (!names.empty()) {
    fail("no shape covers the whole of ", names,
         "; give each link a shape in Scene::moving that is more than a point, or name it in "
         "Scene::waived");
  }
}

class WatchListMaker {
 public:
  WatchListMaker(const List<LinkRow<double>>& links, const List<FrameRow<double>>& frames)
      : links_(links), frames_(frames) {}

  WatchList make(const Scene& scene) && {
    const std::size_t count = scene.moving.size() + scene.from_file.shapes.size();
    if (count > max_moving_shapes)
      fail("the scene has ", count, " moving shapes; the most is ", max_moving_shapes);
    for (const MovingShape& moving : scene.moving) add_moving(moving);
    for (const MovingShape& moving : scene.from_file.shapes) add_moving(moving);
    for (const auto& [name, frame] : scene.from_file.uncovered) check_frame({"link", name}, frame);
    check_coverage(scene);
    if (count == 0) fail("the scene has no moving shape, so it would always be clear");
    for (const ObstacleGroup& group : scene.groups) {
      add_group(group.name, group.threshold);
      for (const Obstacle& obstacle : group.obstacles) add_obstacle(obstacle);
    }
    for (const auto& [first, second] : scene.ignored) ignore(first, second);

    if (scene.groups.empty() && !scene.self_collision)
      fail("the scene has no group and no self_collision, so it would always be clear");
    pair_with_obstacles();
    if (scene.self_collision) pair_with_each_other(*scene.self_collision);
    if (list_.single_pairs.size() == 0 && std::ranges::count(list_.skips, 0.0) == 0) {
      fail(
          "the scene watches no pair, so it would always be clear: it has no obstacle and no "
          "shapes for self_collision, or every pair is ignored");
    }
    for (WatchedShape& shape : list_.shapes) shape.update_rounding();
    return std::move(list_);
  }

 private:
  void check_frame(const Check& check, Frame frame) const {
    if (frame.index() < 0 || frame.index() >= frames_.size())
      check.refuse("the model has no frame of index ", frame.index());
    if (!frame.is_among(frames_.data(), frames_.size()))
      check.refuse("its frame belongs to another model");
  }

  WatchedShape& add_shape(const std::string& name, const Shape& shape, double margin) {
    if (name.empty()) fail("shape ", list_.shapes.size(), " of the scene needs a name");
    const Check check{"shape", name};
    check_shape(check, shape);
    check.not_negative("margin", margin);
    const int number = list_.shapes.add({solid_of(shape), margin});
    const Solid<AnyCore>& solid = list_.shapes[number].solid;
    if (!solid.valid() || solid.size + margin >= largest_size)
      check.refuse("its numbers must be below ", largest_size);
    if (!list_.shape_numbers.emplace(name, number).second) check.refuse("the name is used twice");
    list_.shape_names.add(name);
    return list_.shapes[number];
  }

  void add_moving(const MovingShape& moving) {
    WatchedShape& shape = add_shape(moving.name, moving.shape, moving.margin);
    const Check check{"shape", moving.name};
    if (std::holds_alternative<HalfSpace<>>(moving.shape))
      check.refuse("a half-space cannot move with the robot");
    check_frame(check, moving.frame);
    const auto& [X_LF, link, path] = frames_[moving.frame.index()];
    shape.link = link;
    shape.solid.core = X_LF * shape.solid.core;
    shape.solid.size += sum_of_magnitudes(X_LF.p);
    for_each_corner(shape.solid.core, [&shape](const Vec3<double>& p) {
      shape.reach = std::max(shape.reach, norm(p));
      shape.axial_reach = std::max(shape.axial_reach, std::hypot(p.x, p.y));
    });
    ++list_.moving_count;
  }

  void add_group(const std::string& name, double threshold) {
    if (name.empty()) fail("group ", list_.groups.size(), " of the scene needs a name");
    const Check check{"group", name};
    check.not_negative("threshold", threshold);
    if (std::ranges::count(list_.group_names, name) > 0) check.refuse("the name is used twice");
    if (list_.groups.size() == max_obstacle_groups)
      check.refuse("a scene holds at most ", max_obstacle_groups, " groups");
    list_.groups.add({threshold, list_.shapes.size(), list_.shapes.size()});
    list_.group_names.add(name);
  }

  void add_obstacle(const Obstacle& obstacle) {
    const int group = list_.groups.size() - 1;
    add_shape(obstacle.name, obstacle.shape, obstacle.margin).group = group;
    list_.described.add(obstacle.shape);
    ++list_.groups[group].end;
  }

  void ignore(const std::string& first, const std::string& second) {
    const int a = list_.number_of(first);
    const int b = list_.number_of(second);
    if (a == b || !list_.is_moving(std::min(a, b))) {
      fail("cannot ignore '", first, "' against '", second,
           "': a pair is a moving shape and another");
    }
    ignored_.insert({std::min(a, b), std::max(a, b)});
  }

  void pair_with_obstacles() {
    for (int moving = 0; moving < list_.moving_count; ++moving) {
      if (std::holds_alternative<SegmentCore>(list_.shapes[moving].solid.core)) {
        list_.shape_in_slot.add(moving);
        continue;
      }
      for (int other = list_.moving_count; other < list_.shapes.size(); ++other) {
        if (!ignored_.contains({moving, other})) list_.single_pairs.add({moving, other});
      }
    }
    list_.slot_count = list_.shape_in_slot.size();
    if (list_.slot_count == 0) return;
    list_.shape_in_slot.fill_to(padded<double>(list_.slot_count),
                                int{list_.shape_in_slot[list_.slot_count - 1]});
    for (int other = list_.moving_count; other < list_.shapes.size(); ++other) {
      for (int slot = 0; slot < list_.shape_in_slot.size(); ++slot) {
        const bool skip =
            slot >= list_.slot_count || ignored_.contains({list_.shape_in_slot[slot], other});
        list_.skips.add(skip ? infinity : 0.0);
      }
    }
  }

  void pair_with_each_other(const SelfCollision& self) {
    add_group("self", self.threshold);
    for (int a = 0; a < list_.moving_count; ++a) {
      for (int b = a + 1; b < list_.moving_count; ++b) {
        const auto [inner, outer] = std::minmax(list_.shapes[a].link, list_.shapes[b].link);
        if (inner == outer || ignored_.contains({a, b})) continue;
        if (!self.ignore_adjacent || links_[outer].parent != inner) list_.single_pairs.add({a, b});
      }
    }
  }

  const List<LinkRow<double>>& links_;
  const List<FrameRow<double>>& frames_;
  WatchList list_;
  std::set<WatchedPair> ignored_;
};

template <int MaxJoints, class M>
Watch<MaxJoints> watch_of(const M& model, const Scene& scene) {
  Watch<MaxJoints> watch{Access::make<Model<double, Dynamic, MaxJoints>>(Access::tables(model)),
                         {}};
  const auto& tables = Access::tables(watch.model);
  watch.list = WatchListMaker(tables.links, tables.frames).make(scene);
  watch.links_length = sum_of_magnitudes(tables.X_WG.p);
  for (const auto& link : tables.links) watch.links_length += norm(link.rest.p);
  constexpr double float_epsilon{std::numeric_limits<float>::epsilon()};
  watch.model_epsilon = std::same_as<typename M::Scalar, float> ? float_epsilon : double_epsilon;
  return watch;
}

}  // namespace linkwork::detail
