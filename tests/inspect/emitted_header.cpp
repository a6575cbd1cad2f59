// The headers that the inspector wrote describe the robots that the loader reads.
#include <bit>
#include <cstdint>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/io/urdf.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "hostile.hpp"
#include "long_names.hpp"
#include "many_frames.hpp"

namespace {

namespace lw = linkwork;
namespace hostile = robot_9_class_error_urdf;

int failures = 0;

void expect(bool holds, const char* what, int index = 0) {
  if (holds) return;
  std::printf("differs: %s, at index %d\n", what, index);
  ++failures;
}

template <class Numbers>
bool same_bits(const Numbers& a, const Numbers& b) {
  using Bits = std::array<std::uint64_t, sizeof(Numbers) / sizeof(double)>;
  return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

bool same_row(const lw::TreeRow& a, const lw::TreeRow& b) {
  return a.link == b.link && a.parent == b.parent && a.joint == b.joint && a.type == b.type &&
         same_bits(a.origin, b.origin) && same_bits(a.axis, b.axis) && a.locked_at == b.locked_at &&
         same_bits(a.limits, b.limits) && same_bits(a.friction, b.friction) &&
         a.mimic.name == b.mimic.name && a.mimic.ratio == b.mimic.ratio &&
         a.mimic_offset == b.mimic_offset && same_bits(a.body, b.body) &&
         same_bits(a.inertia_rpy, b.inertia_rpy) && a.rotor_inertia == b.rotor_inertia;
}

void compare_tables(std::string_view name, std::span<const lw::TreeRow> rows,
                    const lw::Urdf& file) {
  expect(name == file.name(), "the robot's name");
  expect(std::ranges::equal(rows, file.rows(), same_row), "the rows");
}

void compare_names(const auto& fast, const lw::Model<>& loaded) {
  expect(fast.dof() == loaded.dof() && fast.joint_count() == loaded.joint_count() &&
             fast.frame_count() == loaded.frame_count(),
         "the sizes");
  for (int i = 0; i < loaded.dof(); ++i)
    expect(fast.coordinate_name(i) == loaded.coordinate_name(i), "a coordinate's name", i);
  for (int i = 0; i < loaded.joint_count(); ++i)
    expect(fast.joint_name(i) == loaded.joint_name(i), "a joint's name", i);
  for (int i = 0; i < loaded.frame_count(); ++i)
    expect(fast.frame(loaded.frame_name(lw::Frame(i))).index() == i, "a frame's name", i);
}

bool near(const double* a, const double* b, int count) {
  return std::equal(a, a + count, b, [](double x, double y) { return std::abs(x - y) <= 1e-12; });
}

void compare_motion(const lw::Model<>& loaded) {
  constexpr lw::Static<hostile::model> fast;
  static_assert(fast.dof() == 3 && fast.joint_count() == 4 && fast.frame_count() == 7);
  static_assert(fast.coordinate("?\?/") == 0 && fast.frame("ends in \\").index() == 3);
  for (int state = 0; state < 20; ++state) {
    const auto wave = [state](double rate) {
      const double t = rate * (state + 1);
      return Eigen::Vector3d(2 * std::sin(t), 3 * std::cos(2 * t), 0.1 * std::sin(3 * t));
    };
    const Eigen::Vector3d q = wave(0.7), v = wave(1.3), a = wave(2.9);
    expect(near(lw::inverse_dynamics(fast, q, v, a).data(),
                lw::inverse_dynamics(loaded, q, v, a).data(), 3),
           "the torques", state);
    for (int i = 0; i < loaded.frame_count(); ++i) {
      const lw::Frame frame(i);
      expect(near(lw::pose(fast, q, frame).data(), lw::pose(loaded, q, frame).data(), 16), "a pose",
             i);
    }
  }
}

}  // namespace

int main() {
  const auto file = lw::Urdf::load(HOSTILE_URDF, {.locked = {{"held", 0.4}}});
  compare_tables(hostile::name, hostile::rows, file);
  compare_names(lw::Static<hostile::model>(), file.model());
  compare_motion(file.model());

  const auto many_frames = lw::Urdf::load(MANY_FRAMES_URDF);
  compare_tables(robot_urdf::name, robot_urdf::rows, many_frames);
  compare_names(lw::Static<robot_urdf::model>(), many_frames.model());

  const auto long_names = lw::Urdf::load(LONG_NAMES_URDF);
  compare_tables(class_urdf::name, class_urdf::rows, long_names);
  compare_names(lw::Static<class_urdf::model>(), long_names.model());
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
