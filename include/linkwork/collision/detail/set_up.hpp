// Checks a scene and makes its watch list. Whatever is wrong is refused by name.
#pragma once

#include <linkwork/collision/detail/neighbours.hpp>
#include <linkwork/collision/detail/scene_checks.hpp>
#include <linkwork/collision/detail/watch.hpp>
#include <set>

namespace linkwork::detail {

template <class = void>
Solid<SegmentCore> capsule_around(const AnyCore& core) {
  const bool is_round =
      std::holds_alternative<SegmentCore>(core) || std::holds_alternative<CylinderCore>(core);
  return is_round ? Solid<SegmentCore>{spine_of(core), growth_of(core), 0}
                  : enclosing_capsule(corners_of(core), growth_of(core));
}

template <class = void>
class WatchListMaker {
 public:
  template <class M>
  explicit WatchListMaker(const M& model)
      : links_(Access::tables(model).links),
        frames_(Access::tables(model).frames),
        neighbours_(Access::tables(model)) {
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
    neighbours_.check_all_have_shapes(frame_of_shape_);
    for (WatchedShape& shape : list_.shapes) {
      shape.update();
      list_.bounds.add(shape.bounds());
      list_.faulty_count += shape.is_faulty() ? 1 : 0;
    }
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
    // The points that matter are about as far from the origin as the robot, whose size counts.
    if (std::holds_alternative<PointCloud>(shape)) list_.shapes[number].solid.size = 0;
    const Solid<AnyCore>& solid = list_.shapes[number].solid;
    if (!solid.valid() || solid.size + margin >= largest_size)
      check.refuse("its numbers must be finite and below ", largest_size);
    if (!list_.shape_numbers.emplace(name, number).second) check.refuse("the name is used twice");
    list_.shape_names.add(name);
    list_.described.add(shape);
    list_.unplaced.add(solid_of(shape));
    list_.placements.add(Pose<double>::identity());
    return list_.shapes[number];
  }

  void add_moving(const MovingShape& moving) {
    WatchedShape& shape = add_shape(moving.name, moving.shape, moving.margin);
    const Check check{"shape", moving.name};
    check_can_move(check, moving.shape);
    check_frame(check, moving.frame);
    const auto& [X_LF, link, path] = frames_[moving.frame.index()];
    shape.link = link;
    shape.solid = X_LF * shape.solid;
    shape.moves = true;
    shape.set_reach(corners_of(shape.solid.core), growth_of(shape.solid.core));
    shape.enclosure = capsule_around(shape.solid.core);
    frame_of_shape_.add(moving.frame.index());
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
    WatchedShape& shape = add_shape(obstacle.name, obstacle.shape, obstacle.margin);
    shape.group = group;
    ++list_.groups[group].end;
    if (obstacle.graspable) {
      const Check check{"shape", obstacle.name};
      check_can_move(check, obstacle.shape);
      if (list_.parts.size() == max_graspable_parts)
        check.refuse("a scene holds at most ", max_graspable_parts, " graspable obstacles");
      shape.part = list_.parts.add(capsule_around(shape.solid.core));
    }
    if (const auto* cloud = std::get_if<PointCloud>(&obstacle.shape)) {
      shape.cloud = static_cast<int>(list_.clouds.size());
      list_.clouds.emplace_back(cloud->capacity);
      shape.solid.size = list_.groups[group].threshold;
      shape.is_empty = true;
      shape.faults = Fault::points;
    }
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
        if (list_.can_be_pair(a, b)) {
          ignored_.insert({std::min(a, b), std::max(a, b)});
        } else if (are_shapes) {
          fail("cannot ignore '", first, "' against '", second,
               "': a pair is a moving shape or a graspable one, and another");
        }
      }
    }
  }

  void plant_tree(const WatchedGroup& group) {
    const auto bounds_of = [&](int obstacle) { return list_.bounds[obstacle]; };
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
    List<int>& in_slot = list_.shape_in_slot;
    const int first = in_slot.size();
    for (int moving = 0; moving < list_.moving_count; ++moving) {
      if (std::holds_alternative<SegmentCore>(list_.shapes[moving].solid.core) == exact)
        list_.slot_of_shape[moving] = in_slot.add(moving);
    }
    const int end = in_slot.size();
    if (end > first) in_slot.fill_to(padded<double>(end), in_slot[end - 1]);
    return {first, end};
  }

  /// Whether self-collision takes in two of the robot's shapes, unless they are ignored.
  bool can_collide(int a, int b, const std::optional<SelfCollision>& self) const {
    const auto [inner, outer] = std::minmax(list_.shapes[a].link, list_.shapes[b].link);
    if (inner == outer) return false;
    if (!neighbours_.are_side_by_side(frame_of_shape_[a], frame_of_shape_[b]))
      return self && !(self->ignore_adjacent && links_[outer].parent == inner);
    if (!self && !ignored_.contains({a, b})) {
      fail("'", list_.shape_names[a], "' and '", list_.shape_names[b],
           "' are on two robots that stand side by side; set Scene::self_collision, so that they "
           "are watched against each other");
    }
    return self.has_value();
  }

  void lay_out_pairs(const std::optional<SelfCollision>& self) {
    const int own = list_.moving_count, all = list_.shapes.size();
    list_.watches_self = self.has_value();
    list_.slot_of_shape.fill_to(all, 0);
    list_.exact_slots = fill_slots(true);
    list_.loose_slots = fill_slots(false);
    const int own_slots = list_.shape_in_slot.size();
    list_.part_slots = {own_slots, own_slots};
    list_.shape_in_slot.fill_to(
        own_slots + padded<double>(std::min(list_.parts.size(), max_attached_parts)), 0);

    if (std::ptrdiff_t{all} * own_slots > std::numeric_limits<int>::max() / 4)
      fail("the scene has too many pairs: ", own, " moving shapes and ", all - own, " obstacles");
    list_.skips.fill_to(all * own_slots, infinity);
    list_.never_watched.resize(WatchList::bit(own, 0, own));
    list_.ignored_by_part.resize(WatchList::bit(list_.parts.size(), 0, all));
    for (int other = 0; other < all; ++other) {
      for (int moving = 0; moving < std::min(other, own); ++moving) {
        if (other < own)
          list_.never_watched[WatchList::bit(moving, other, own)] =
              !can_collide(moving, other, self);
        list_.set_ignored(moving, other, false);
      }
    }
    for (const auto& [first, second] : ignored_) list_.set_ignored(first, second, true);
  }

  const List<LinkRow<double>>& links_;
  const List<FrameRow<double>>& frames_;
  Neighbours neighbours_;
  List<int> frame_of_shape_;
  std::map<std::string_view, int> frame_numbers_;
  std::map<int, std::vector<int>> shapes_on_frame_;
  WatchList list_;
  std::set<WatchedPair> ignored_;
};

template <class M>
inline constexpr double epsilon_of =
    std::same_as<typename M::Scalar, float> ? double{std::numeric_limits<float>::epsilon()}
                                            : double_epsilon;

template <int MaxJoints, AnyModel M>
Watch<MaxJoints> watch_of(const M& model, const Scene& scene) {
  Watch<MaxJoints> watch{Access::make<Model<double, Dynamic, MaxJoints>>(Access::tables(model))};
  const auto& tables = Access::tables(watch.model);
  watch.list = WatchListMaker<>(watch.model).make(scene);
  watch.links_length = sum_of_magnitudes(tables.X_WG.p);
  for (const auto& link : tables.links) watch.links_length += norm(link.rest.p);
  watch.model_epsilon = epsilon_of<M>;
  return watch;
}

template <int MaxJoints, class M>
Watch<MaxJoints> watch_of(const Floating<M>& robot, const Scene& scene) {
  List<FrameRow<double>> frames;
  for (const auto& frame : Access::tables(robot).frames) frames.add(frame);
  auto watch = watch_of<MaxJoints>(in_gimbal<MaxJoints>(robot), in_gimbal(robot, frames, scene));
  watch.floating_frames = frames;
  watch.model_epsilon = epsilon_of<M>;
  return watch;
}

}  // namespace linkwork::detail
