// Distances between shapes.
#pragma once

#include <linkwork/geometry/detail/contact.hpp>
#include <linkwork/geometry/transform.hpp>

namespace linkwork {

/// How two shapes stand to each other [m].
template <std::floating_point T = double>
struct Separation {
  T distance;            ///< Between the cores, less the radii. At most 0 when the shapes touch.
  Vector3<T> on_first;   ///< The nearest point of the first shape's surface, radius included.
  Vector3<T> on_second;  ///< That of the second shape: on_first + distance * normal.
  Vector3<T> normal;     ///< Unit, from the first towards the second. Arbitrary where cores meet.
};

namespace detail {

/// Two shapes of one scalar, float or double, that are not both half-spaces. Either may be a Shape.
template <class A, class B>
concept ShapePair =
    std::same_as<ShapeScalar<A>, ShapeScalar<B>> && sizeof(ShapeScalar<A>) <= sizeof(double) &&
    !(std::same_as<A, B> && std::same_as<A, HalfSpace<ShapeScalar<A>>>);

inline namespace LINKWORK_ISA {

template <class T, class A, class B>
Separation<T> separation_of(const Solid<A>& a, const Solid<B>& b) {
  const auto [distance, point, normal] = contact(a, b);
  return {as<T>(distance - a.radius - b.radius), to_eigen<T>(point + a.radius * normal),
          to_eigen<T>(point + (distance - b.radius) * normal), to_eigen<T>(normal)};
}

}  // namespace LINKWORK_ISA
}  // namespace detail

inline namespace LINKWORK_ISA {

/// The distance with its evidence, in the frame that describes both shapes. Everything is NaN where
/// distance() is. O(1).
template <class A, class B>
  requires detail::ShapePair<A, B>
[[nodiscard]] Separation<detail::ShapeScalar<A>> separation(const A& first,
                                                            const B& second) noexcept {
  if constexpr (std::same_as<A, Shape> != std::same_as<B, Shape>) {
    return separation(Shape(first), Shape(second));
  } else {
    using T = detail::ShapeScalar<A>;
    const auto a = detail::solid_of(first);
    const auto b = detail::solid_of(second);
    if (a.valid() && b.valid()) return detail::separation_of<T>(a, b);
    const Vector3<T> nowhere = Vector3<T>::Constant(detail::not_a_number<T>());
    return {nowhere.x(), nowhere, nowhere, nowhere};
  }
}

/// The distance between the cores, 0 if they meet, less the radii [m]. Against a half-space it is
/// signed. So it is at most 0 when the shapes touch, but is no depth of penetration. It is NaN for
/// a non-finite number, a negative radius, a zero normal or two Shapes that are both half-spaces.
/// Both shapes are described in one frame and have one scalar, float or double. O(1).
template <class A, class B>
  requires detail::ShapePair<A, B>
[[nodiscard]] detail::ShapeScalar<A> distance(const A& first, const B& second) noexcept {
  return separation(first, second).distance;
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork
