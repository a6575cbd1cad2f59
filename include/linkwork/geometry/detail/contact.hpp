// Between any two solids.
#pragma once

#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/piece_search.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/geometry/separation.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The distance is exactly zero if it is within rounding of that, unless one is a half-space.
Contact closed_contact(const auto& a, const auto& b, double rounding) {
  Contact result = core_contact(a, b);
  if (result.distance <= rounding && !is_half_space(a) && !is_half_space(b)) [[unlikely]]
    result.distance = 0;
  return result;
}

/// Between the cores of two valid solids.
template <class A, class B>
Contact contact(const Solid<A>& a, const Solid<B>& b, const Interest& interest = {}) {
  const auto of_cores = [&]<class X, class Y>(const X& x, const Y& y) {
    if constexpr (Iterated<X> || Iterated<Y>) {
      return iterated_contact({a.core, a.radius, a.size}, {b.core, b.radius, b.size}, interest);
    } else {
      return closed_contact(x, y, 4 * double_epsilon * (a.size + b.size));
    }
  };
  if constexpr (std::same_as<A, AnyCore>) {
    return std::visit(of_cores, a.core, b.core);
  } else {
    return of_cores(a.core, b.core);
  }
}

/// Adds the radii to a contact of two cores.
template <class T>
LINKWORK_INLINE Separation<T> separation_of(const Contact& cores, double first_radius,
                                            double second_radius) {
  const auto& [distance, point, normal, doubt] = cores;
  return {as<T>(distance - first_radius - second_radius),
          to_eigen<T>(point + first_radius * normal),
          to_eigen<T>(point + (distance - second_radius) * normal), to_eigen<T>(normal)};
}

template <class A, class B, class T = ShapeScalar<A>>
LINKWORK_INLINE Separation<T> separation_kernel(const A& first, const B& second) {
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
