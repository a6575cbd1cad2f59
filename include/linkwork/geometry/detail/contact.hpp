// Between any two solids.
#pragma once

#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/piece_search.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/geometry/separation.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Between the cores of two valid solids. The distance is exactly zero if they are within rounding
/// of meeting, unless one is a half-space.
template <class A, class B>
Contact contact(const Solid<A>& a, const Solid<B>& b, const Interest& interest = {}) {
  if constexpr (std::same_as<A, AnyCore>) {
    if (is_iterated(a.core) || is_iterated(b.core)) return iterated_contact(a, b, interest);
    return std::visit(
        [&]<class X, class Y>(const X& x, const Y& y) {
          if constexpr (Iterated<X> || Iterated<Y>) {
            return Contact::none();
          } else {
            return contact(Solid<X>{x, a.radius, a.size}, Solid<Y>{y, b.radius, b.size});
          }
        },
        a.core, b.core);
  } else if constexpr (Iterated<A> || Iterated<B>) {
    return iterated_contact({a.core, a.radius, a.size}, {b.core, b.radius, b.size}, interest);
  } else {
    Contact result = core_contact(a.core, b.core);
    const bool meet = result.distance <= 4 * double_epsilon * (a.size + b.size);
    if (meet && !is_half_space(a.core) && !is_half_space(b.core)) result.distance = 0;
    return result;
  }
}

/// Adds the radii to a contact of two cores.
template <class T>
Separation<T> separation_of(const Contact& cores, double first_radius, double second_radius) {
  const auto& [distance, point, normal, doubt] = cores;
  return {as<T>(distance - first_radius - second_radius),
          to_eigen<T>(point + first_radius * normal),
          to_eigen<T>(point + (distance - second_radius) * normal), to_eigen<T>(normal)};
}

template <class A, class B, class T = ShapeScalar<A>>
Separation<T> separation_kernel(const A& first, const B& second) {
  if constexpr (std::same_as<A, Shape> != std::same_as<B, Shape>) {
    return separation_kernel(Shape(first), Shape(second));
  } else {
    const auto a = solid_of(first);
    const auto b = solid_of(second);
    if (a.valid() && b.valid()) return separation_of<T>(contact(a, b), a.radius, b.radius);
    const Vector3<T> nowhere = Vector3<T>::Constant(not_a_number<T>());
    return {nowhere.x(), nowhere, nowhere, nowhere};
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
