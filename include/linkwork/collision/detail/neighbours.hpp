// Which of the robots that were appended to one model stand side by side.
//
// Here a robot is the model itself or an appended one, if it has a joint of its own. It is known by
// its base's frame. Two stand side by side unless a joint of one moves the base of the other.
#pragma once

#include <linkwork/math/detail/fail.hpp>
#include <linkwork/model/detail/tables.hpp>
#include <set>

namespace linkwork::detail {

class Neighbours {
 public:
  explicit Neighbours(const auto& tables) {
    const auto& described = tables.described;
    List<int> base_of;
    for (int i = 0; i < described.frames.size(); ++i) {
      const FrameEntry& frame = described.frames[i];
      base_of.add(i == 0 || frame.is_appended_base ? i : base_of[frame.parent]);
      if (i > 0 && described.link_of(i) == i) robots_.insert(base_of[i]);
    }
    for (int i = 0; i < described.frames.size(); ++i) {
      const FrameEntry& frame = described.frames[i];
      const int robot = i == 0 || robots_.contains(i) ? i : frames_[frame.parent].robot;
      frames_.add({robot, described.link_of(i), frame.name.in(tables.text)});
    }
  }

  bool are_side_by_side(int first_frame, int second_frame) const {
    const int a = frames_[first_frame].robot, b = frames_[second_frame].robot;
    return a != b && robots_.contains(a) && robots_.contains(b) && !carries(a, b) && !carries(b, a);
  }

  /// Of two robots on one link, one with no shape could not be kept from the other.
  void check_all_have_shapes(const List<int>& frames_with_shapes) const {
    const auto has_shape = [&](int robot) {
      return std::ranges::any_of(frames_with_shapes, [&](int frame) {
        return frames_[frame].robot == robot || carries(robot, frames_[frame].robot);
      });
    };
    for (const int a : robots_) {
      for (const int b : robots_) {
        if (a != b && frames_[a].link == frames_[b].link && !has_shape(a) && has_shape(b)) {
          fail("the robot at '", frames_[a].name,
               "' has no shape, so it cannot be watched against "
               "the one at '",
               frames_[b].name, "'; add its shapes, as with append_shapes");
        }
      }
    }
  }

 private:
  struct Place {
    int robot, link;  // Both are frames.
    std::string_view name;
  };

  bool carries(int carrier, int robot) const {
    while (frames_[robot].link != 0) {
      robot = frames_[frames_[robot].link].robot;
      if (robot == carrier) return true;
    }
    return false;
  }

  std::set<int> robots_;
  List<Place> frames_;
};

}  // namespace linkwork::detail
