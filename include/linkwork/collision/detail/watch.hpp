// A monitor's robot and scene, and how the caller's vectors become the robot's coordinates.
#pragma once

#include <linkwork/collision/detail/gimbal.hpp>
#include <linkwork/collision/detail/watch_list.hpp>

namespace linkwork::detail {

/// All that a monitor holds.
template <int MaxJoints>
struct Watch {
  /// A number for each of the model's coordinates. A wrong size gives all NaN.
  using Numbers = Array<double, MaxJoints>;

  Model<double, Dynamic, MaxJoints> model;  // in its gimbal, if it floats
  WatchList list = {};
  List<FrameRow<double>> floating_frames = {};  // the caller's, if it floats
  double links_length = 0;                      // the sum of the base's and the links' offsets
  double model_epsilon = 0;                     // of the scalar that the model was given in

  bool floats() const { return floating_frames.size() > 0; }
  int position_count() const { return model.dof() - (floats() ? gimbal_joints - 7 : 0); }
  Frame own(Frame frame) const { return floats() ? in_gimbal(floating_frames, frame) : frame; }

  Numbers posture(const auto& q) const {
    Numbers numbers = read(q, position_count());
    if (floats()) [[unlikely]]
      hang(numbers, zero3);
    return numbers;
  }

  Numbers rates(const auto& v) const {
    Numbers numbers = read(v, position_count() - (floats() ? 1 : 0));
    if (floats()) [[unlikely]] {
      make_room(numbers, 6);
      std::fill_n(&numbers[6], gimbal_joints - 6, 0.0);
    }
    return numbers;
  }

  /// Leaves out of a velocity or a gradient what is only the gimbal's.
  void trim(Matrix<double, Dynamic, 1, MaxJoints, 1>& v) const {
    if (!floats() || v.size() != model.dof()) return;
    std::copy(v.data() + gimbal_joints, v.data() + v.size(), v.data() + 6);
    v.conservativeResize(v.size() - (gimbal_joints - 6));
  }

  /// The ends of a straight move.
  struct Ends {
    Numbers from, to;
  };
  Ends move(const auto& q0, const auto& q1) const {
    Ends ends{read(q0, position_count()), read(q1, position_count())};
    if (floats()) [[unlikely]] {
      auto& [from, to] = ends;
      using Turn = Quaternion<double>;
      const Vec3<double> turn =
          (Turn::read(&to[3]) * Turn::read(&from[3]).conjugate()).rotation_vector();
      const bool is_pose = is_root_pose(to.data());
      hang(from, turn);
      make_room(to, 7);
      std::copy_n(&from[3], gimbal_joints - 3, &to[3]);
      to[gimbal_turn] = is_pose ? norm(turn) : not_a_number<double>();
    }
    return ends;
  }

  /// The start of a stop. The root's turn takes as long to stop as the slowest of its three parts.
  struct Braking {
    Numbers q, v, deceleration;
  };
  Braking braking(const auto& q, const auto& v, const auto& deceleration) const {
    Braking start{read(q, position_count()), rates(v), rates(deceleration)};
    if (floats()) [[unlikely]] {
      const Vec3<double> w{start.v[3], start.v[4], start.v[5]};
      double time = 0;
      for (int k = 3; k < 6; ++k) {
        if (!is_finite(start.deceleration[k]) || start.deceleration[k] <= 0) return start;
        time = std::max(time, std::abs(std::exchange(start.v[k], 0)) / start.deceleration[k]);
      }
      hang(start.q, w);
      start.v[gimbal_turn] = norm(w);
      std::fill_n(&start.deceleration[3], gimbal_joints - 3,
                  time > 0 && norm(w) > 0 ? norm(w) / time : 1);
    }
    return start;
  }

 private:
  template <class V>
  Numbers read(const V& vector, int size) const {
    Numbers numbers;
    if (is_sized(vector, size)) {
      const Contiguous<V, MaxJoints> source(vector);
      for (int k = 0; k < size; ++k) numbers[k] = static_cast<double>(source.data()[k]);
    } else {
      std::fill_n(numbers.data(), size, not_a_number<double>());
    }
    return numbers;
  }

  /// Moves the coordinates, which start at `first`, behind the gimbal's.
  void make_room(Numbers& numbers, int first) const {
    std::copy_backward(numbers.data() + first, numbers.data() + first + model.dof() - gimbal_joints,
                       numbers.data() + model.dof());
  }

  void hang(Numbers& q, const Vec3<double>& axis) const {
    make_room(q, 7);
    aim_gimbal(q.data(), axis, q.data());
  }
};

struct WatchAccess {
  static const auto& of(const auto& monitor) { return monitor.watch_; }
};

}  // namespace linkwork::detail
