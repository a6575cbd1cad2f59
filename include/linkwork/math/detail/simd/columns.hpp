// A pose held as the four columns of its homogeneous matrix, each in SIMD registers. Moving it on
// by one link then takes whole-column sums and no shuffle.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/simd/shuffle.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Four numbers that add and scale together.
template <class T>
struct Column {
  using IsNumber = void;
  using Part = typename PackOf<T, std::min(LINKWORK_SIMD_BYTES, 4 * int{sizeof(T)})>::Type;
  static constexpr int part_width = width<T, Part>;
  static constexpr int part_count = 4 / part_width;
  Array<Part, part_count> parts;

  /// The column whose part i is part(i).
  LINKWORK_INLINE static Column from_parts(const auto& part) {
    return with_indices<part_count>([&](auto... i)
                                        LINKWORK_LAMBDA { return Column{{{part(i)...}}}; });
  }

  template <class... A>
  LINKWORK_INLINE static Column from(const Vec3<A...>& a, double last) {
    Array<T, 4> numbers{{as<T>(a.x), as<T>(a.y), as<T>(a.z), as<T>(last)}};
    return from_parts([&](int i) LINKWORK_LAMBDA {
      return gather<T, Part>([&](int k) LINKWORK_LAMBDA { return numbers[i * part_width + k]; });
    });
  }

  LINKWORK_INLINE T operator[](int i) const {
    return lane<T>(parts[i / part_width], i % part_width);
  }

  LINKWORK_INLINE Vec3<T> vec3() const { return {(*this)[0], (*this)[1], (*this)[2]}; }

  /// The vector of packs whose lane i is column(i).
  LINKWORK_INLINE static Vec3<Pack<T>> side_by_side(const auto& column) {
    if constexpr (width<T> == 4) {
      Tile<T> tile{
          {column(0).parts[0], column(1).parts[0], column(2).parts[0], column(3).parts[0]}};
      transpose_tile<T>(tile);
      return {tile[0], tile[1], tile[2]};
    }
    auto row = [&](int k) LINKWORK_LAMBDA {
      return gather<T>([&](int i) LINKWORK_LAMBDA { return column(i)[k]; });
    };
    return {row(0), row(1), row(2)};
  }

  template <class S>
  LINKWORK_INLINE void store_to(S* to) const {
    unroll<part_count>([&](int i) LINKWORK_LAMBDA { store(to + i * part_width, parts[i]); });
  }

  LINKWORK_INLINE friend Column operator+(const Column& a, const Column& b) {
    LINKWORK_FUSE
    return from_parts([&](int i) LINKWORK_LAMBDA { return a.parts[i] + b.parts[i]; });
  }
  LINKWORK_INLINE friend Column operator-(const Column& a, const Column& b) {
    LINKWORK_FUSE
    return from_parts([&](int i) LINKWORK_LAMBDA { return a.parts[i] - b.parts[i]; });
  }
  LINKWORK_INLINE friend Column operator-(const Column& a) {
    return from_parts([&](int i) LINKWORK_LAMBDA { return -a.parts[i]; });
  }
  LINKWORK_INLINE friend Column operator*(const T& k, const Column& a) {
    LINKWORK_FUSE
    return from_parts([&](int i) LINKWORK_LAMBDA { return k * a.parts[i]; });
  }

  /// The cross product of the first three numbers.
  LINKWORK_INLINE friend Vec3<T> cross(const Column& a, const Column& b) {
    if constexpr (part_count == 1) {
      auto next = [](const Part& x) LINKWORK_LAMBDA { return Part{x[1], x[2], x[0], x[3]}; };
      const Part c = a.parts[0] * next(b.parts[0]) - next(a.parts[0]) * b.parts[0];
      return {c[1], c[2], c[0]};
    } else {
      return cross(a.vec3(), b.vec3());
    }
  }
};

template <class T>
struct Columns {
  Vec3<Column<T>> axes;
  Column<T> origin;

  template <class U>
  LINKWORK_INLINE static Columns from(const Pose<U>& X) {
    return {{Column<T>::from(X.R.x, 0), Column<T>::from(X.R.y, 0), Column<T>::from(X.R.z, 0)},
            Column<T>::from(X.p, 1)};
  }

  LINKWORK_INLINE Pose<T> pose() const {
    return {{axes.x.vec3(), axes.y.vec3(), axes.z.vec3()}, origin.vec3()};
  }

  /// The pose of packs whose lane i is pose(i).
  LINKWORK_INLINE static Pose<Pack<T>> side_by_side(const auto& pose) {
    auto column = [&](const auto& of) LINKWORK_LAMBDA {
      return Column<T>::side_by_side([&](int i)
                                         LINKWORK_LAMBDA -> const auto& { return of(pose(i)); });
    };
    return {{column([](const Columns& X) LINKWORK_LAMBDA -> const auto& { return X.axes.x; }),
             column([](const Columns& X) LINKWORK_LAMBDA -> const auto& { return X.axes.y; }),
             column([](const Columns& X) LINKWORK_LAMBDA -> const auto& { return X.axes.z; })},
            column([](const Columns& X) LINKWORK_LAMBDA -> const auto& { return X.origin; })};
  }

  /// Writes a column-major 4 x 4 matrix.
  template <class S>
  LINKWORK_INLINE void store_to(S* to) const {
    axes.x.store_to(to);
    axes.y.store_to(to + 4);
    axes.z.store_to(to + 8);
    origin.store_to(to + 12);
  }

  template <class S>
  LINKWORK_INLINE void store_to(Isometry<S>& X) const {
    store_to(X.data());
  }

  /// The position of a point that is given in this frame.
  template <class... A>
  LINKWORK_INLINE Column<T> operator*(const Vec3<A...>& p) const {
    return origin + p.z * axes.z + p.x * axes.x + p.y * axes.y;
  }

  template <class... A>
  LINKWORK_INLINE Columns operator*(const LinkPose<A...>& X) const {
    return {X.to_child(axes), *this * X.p};
  }

  template <class U>
  LINKWORK_INLINE Columns operator*(const Pose<U>& X) const {
    return {X.R.transposed_times(axes), *this * X.p};
  }
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
