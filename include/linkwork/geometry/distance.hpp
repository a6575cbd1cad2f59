// Distances between shapes.
#pragma once

#include <linkwork/geometry/detail/contact.hpp>
#include <linkwork/geometry/transform.hpp>

namespace linkwork {

/// The distance between two shapes [m], with their nearest points and the normal, in the frame that
/// describes both. Everything is NaN where distance() is, and the cost is the same.
template <class A, class B>
  requires detail::ShapePair<A, B>
[[nodiscard]] LINKWORK_INLINE Separation<detail::ShapeScalar<A>> separation(
    const A& first, const B& second) noexcept {
  return detail::separation_kernel(first, second);
}

/// The distance between two shapes [m]. It is that between their cores, 0 if those meet, less the
/// radii. A core is a sphere's centre, a capsule's axis or the whole of any other shape. Against a
/// half-space it is signed. So it is at most 0 when the shapes touch, but is no depth of
/// penetration. It is NaN for a non-finite number, a negative radius, a zero normal or two Shapes
/// that are both half-spaces. Both shapes are described in one frame and have one scalar, float or
/// double. With a Cylinder, a Convex or a Mesh it comes from a bounded iteration, and is never more
/// than the true distance. Any other pair is O(1).
template <class A, class B>
  requires detail::ShapePair<A, B>
[[nodiscard]] LINKWORK_INLINE detail::ShapeScalar<A> distance(const A& first,
                                                              const B& second) noexcept {
  return separation(first, second).distance;
}

}  // namespace linkwork
