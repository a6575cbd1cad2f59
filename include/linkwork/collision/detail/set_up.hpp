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
  } else if (const auto* cylinder = std::get_if<Cylinder<>>(&shape)) {
    finite(cylinder->a, cylinder->b);
    check.not_negative("radius", cylinder->radius);
  } else if (const auto* convex = std::get_if<Convex>(&shape)) {
    if (!TreeAccess::placed(*convex).tree) check.refuse("it needs points, all of them finite");
  } else if (const auto* mesh = std::get_if<Mesh>(&shape)) {
    if (!TreeAccess::placed(*mesh).tree) check.refuse("the mesh is empty");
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
  template <class M>
  explicit WatchListMaker(const M& model)
      : links_(Access::tables(model).links), frames_(Access::tables(model).frames) {
    for (int i = 0; i < model.frame_count(); ++i) frame_numbers_[model.frame_name(Frame(i))] = i;
  }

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
    for (WatchedShape& shape : list_.shapes) shape.update_rounding();
    for (const WatchedGroup& group : list_.groups) plant_tree(group);
    if (scene.self_collision) add_group("self", scene.self_collision->threshold);
    lay_out_pairs(scene.self_collision);
    if (std::ranges::count(list_.skips, 0.0) == 0) {
      fail(
          "the scene watches no pair, so it would always be clear: it has no obstacle and no "
          "shapes for self_collision, or every pair is ignored");
    }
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
      check.refuse("its numbers must be finite and below ", largest_size);
    if (!list_.shape_numbers.emplace(name, number).second) check.refuse("the name is used twice");
    list_.shape_names.add(name);
    list_.described.add(shape);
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

    const std::vector<Vec3<double>> corners = corners_of(shape.solid.core);
    const double growth = growth_of(shape.solid.core);
    for (const Vec3<double>& p : corners) {
      shape.reach = std::max(shape.reach, norm(p) + growth);
      shape.axial_reach = std::max(shape.axial_reach, std::hypot(p.x, p.y) + growth);
    }
    const bool is_round = std::holds_alternative<SegmentCore>(shape.solid.core) ||
                          std::holds_alternative<CylinderCore>(shape.solid.core);
    list_.enclosures.add(is_round ? Solid<SegmentCore>{spine_of(shape.solid.core), growth, 0}
                                  : enclosing_capsule(corners, growth));
    shapes_on_frame_[moving.frame.index()].push_back(list_.moving_count);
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
    ++list_.groups[group].end;
  }

  /// The shape of this name, or else all moving shapes on the link or other frame of this name.
  std::vector<int> shapes_named(const std::string& name) {
    if (const auto shape = list_.shape_numbers.find(name); shape != list_.shape_numbers.end())
      return {shape->second};
    const auto frame = frame_numbers_.find(name);
    if (frame == frame_numbers_.end())
      fail("the scene has no shape named '", name, "', and the model no such link");
    return shapes_on_frame_[frame->second];
  }

  void ignore(const std::string& first, const std::string& second) {
    const bool are_shapes =
        list_.shape_numbers.contains(first) && list_.shape_numbers.contains(second);
    const std::vector<int> firsts = shapes_named(first), seconds = shapes_named(second);
    for (const int a : firsts) {
      for (const int b : seconds) {
        if (are_shapes && (a == b || !list_.is_moving(std::min(a, b)))) {
          fail("cannot ignore '", first, "' against '", second,
               "': a pair is a moving shape and another");
        }
        ignored_.insert({std::min(a, b), std::max(a, b)});
      }
    }
  }

  void plant_tree(const WatchedGroup& group) {
    const auto bounds_of = [&](int obstacle) { return list_.shapes[obstacle].bounds(); };
    List<Vec3<double>> centres;
    for (int i = group.first; i < group.end; ++i) {
      const bool is_endless = is_half_space(list_.shapes[i].solid.core);
      centres.add(is_endless ? Vec3<double>{} : bounds_of(i).centre());
    }
    list_.obstacles.emplace_back(
        group.first, group.end, obstacles_per_leaf,
        [&](int obstacle) { return centres[obstacle - group.first]; }, bounds_of);
  }

  /// Gives slots to the spheres and capsules, or to the other moving shapes.
  Range fill_slots(bool exact) {
    List<int>& slots = list_.shape_in_slot;
    const int first = slots.size();
    for (int moving = 0; moving < list_.moving_count; ++moving) {
      if (std::holds_alternative<SegmentCore>(list_.shapes[moving].solid.core) == exact)
        list_.slot_of_shape[moving] = slots.add(moving);
    }
    const int end = slots.size();
    if (end > first) slots.fill_to(padded<double>(end), slots[end - 1]);
    return {first, end};
  }

  bool is_watched(int moving, int other, const std::optional<SelfCollision>& self) const {
    if (other <= moving || ignored_.contains({moving, other})) return false;
    if (list_.is_obstacle(other)) return true;
    const auto [inner, outer] = std::minmax(list_.shapes[moving].link, list_.shapes[other].link);
    return self && inner != outer && !(self->ignore_adjacent && links_[outer].parent == inner);
  }

  void lay_out_pairs(const std::optional<SelfCollision>& self) {
    list_.watches_self = self.has_value();
    list_.slot_of_shape.fill_to(list_.moving_count, 0);
    list_.exact_slots = fill_slots(true);
    list_.loose_slots = fill_slots(false);
    for (int other = 0; other < list_.shapes.size(); ++other) {
      for (int slot = 0; slot < list_.shape_in_slot.size(); ++slot) {
        const int moving = list_.shape_in_slot[slot];
        const bool watched = list_.slot_of_shape[moving] == slot && is_watched(moving, other, self);
        list_.skips.add(watched ? 0.0 : infinity);
      }
    }
  }

  const List<LinkRow<double>>& links_;
  const List<FrameRow<double>>& frames_;
  std::map<std::string_view, int> frame_numbers_;
  std::map<int, std::vector<int>> shapes_on_frame_;
  WatchList list_;
  std::set<WatchedPair> ignored_;
};

template <int MaxJoints, class M>
Watch<MaxJoints> watch_of(const M& model, const Scene& scene) {
  Watch<MaxJoints> watch{Access::make<Model<double, Dynamic, MaxJoints>>(Access::tables(model)),
                         {}};
  const auto& tables = Access::tables(watch.model);
  watch.list = WatchListMaker(watch.model).make(scene);
  watch.links_length = sum_of_magnitudes(tables.X_WG.p);
  for (const auto& link : tables.links) watch.links_length += norm(link.rest.p);
  constexpr double float_epsilon{std::numeric_limits<float>::epsilon()};
  watch.model_epsilon = std::same_as<typename M::Scalar, float> ? float_epsilon : double_epsilon;
  return watch;
}

}  // namespace linkwork::detail
