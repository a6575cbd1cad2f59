// Between the caller's Eigen types and the kernels' own.
#pragma once

#include <cassert>
#include <linkwork/math/detail/spatial/pose.hpp>
#include <linkwork/math/matrix.hpp>

namespace linkwork::detail {

constexpr bool sizes_may_agree(int a, int b) { return a == Dynamic || b == Dynamic || a == b; }

/// For the constraints of public calls: editors and Doxygen misread one that is a function call.
template <int A, int B>
concept SizesMayAgree = sizes_may_agree(A, B);

template <class Derived>
void is_dense(const Eigen::DenseBase<Derived>&);

/// An Eigen matrix, array or expression that can have this size.
template <class E, int Rows, int Cols>
concept Shaped = requires(const E& e) {
  is_dense(e);
} && sizes_may_agree(E::RowsAtCompileTime, Rows) && sizes_may_agree(E::ColsAtCompileTime, Cols);

template <class E>
concept InMemory = (E::Flags & Eigen::DirectAccessBit) != 0;

/// A matrix, block or Map of scalar S that can be written to and can have this size.
template <class E, class S, int Rows, int Cols>
concept Storage = Shaped<std::remove_cvref_t<E>, Rows, Cols> && InMemory<std::remove_cvref_t<E>> &&
                  requires(E e) {
                    { e.data() } -> std::same_as<S*>;
                  };

/// For the calls that answer a wrong size with a stop or a status, in every build.
template <class E>
LINKWORK_INLINE bool is_sized(const E& e, Eigen::Index rows, Eigen::Index cols = 1) {
  return e.rows() == rows && e.cols() == cols;
}

/// For all others: a wrong size is an assertion in debug builds, and otherwise the cue to give NaN.
template <class E>
LINKWORK_INLINE bool has_size(const E& e, Eigen::Index rows, Eigen::Index cols = 1) {
  const bool fits = is_sized(e, rows, cols);
  assert(fits && "linkwork: an argument has the wrong size");
  return fits;
}

/// Whether every number of a matrix or an expression is finite, under any compiler flags.
template <class E>
LINKWORK_INLINE bool is_finite(const Eigen::DenseBase<E>& e) {
  using S = typename E::Scalar;
  return e.unaryExpr([](const S& x) { return is_finite(as<Real<S>>(x)); }).all();
}

template <class E>
void fill_with_nan(E&& e) {
  e.setConstant(not_a_number<typename std::remove_cvref_t<E>::Scalar>());
}

/// An uninitialised matrix. Eigen's own constructors take small sizes for coefficients.
template <class M>
LINKWORK_INLINE M sized(Eigen::Index rows, Eigen::Index cols = 1) {
  M matrix;
  matrix.resize(rows, cols);
  return matrix;
}

/// The three numbers of e from `first` on.
template <class T, class E>
LINKWORK_INLINE Vec3<T> to_vec3(const E& e, Eigen::Index first = 0) {
  return {as<T>(e(first, 0)), as<T>(e(first + 1, 0)), as<T>(e(first + 2, 0))};
}

template <class S, class... A>
LINKWORK_INLINE Vector3<S> to_eigen(const Vec3<A...>& a) {
  return Vector3<S>(as<S>(a.x), as<S>(a.y), as<S>(a.z));
}

template <class S, class... A>
LINKWORK_INLINE Vector6<S> to_eigen(const Twist<A...>& a) {
  return Vector6<S>(as<S>(a.v.x), as<S>(a.v.y), as<S>(a.v.z), as<S>(a.w.x), as<S>(a.w.y),
                    as<S>(a.w.z));
}

template <class S, class T>
LINKWORK_INLINE Isometry<S> to_eigen(const Pose<T>& pose) {
  Isometry<S> X;
  X.linear().col(0) = to_eigen<S>(pose.R.x);
  X.linear().col(1) = to_eigen<S>(pose.R.y);
  X.linear().col(2) = to_eigen<S>(pose.R.z);
  X.translation() = to_eigen<S>(pose.p);
  return X;
}

/// The caller's matrix as a kernel sees it: one type for all column-major storage.
template <class S, class RowStep>
struct MatrixRef {
  S* data;
  RowStep row_step;
  Eigen::Index col_step;

  LINKWORK_INLINE S& operator()(Eigen::Index row, Eigen::Index col) const {
    return data[row * row_step + col * col_step];
  }

  /// Writes three rows of a column.
  template <class... A>
  LINKWORK_INLINE void set(Eigen::Index row, Eigen::Index col, const Vec3<A...>& a) const {
    (*this)(row, col) = as<S>(a.x);
    (*this)(row + 1, col) = as<S>(a.y);
    (*this)(row + 2, col) = as<S>(a.z);
  }

  /// Writes the first six rows of a column, from a twist or a wrench.
  LINKWORK_INLINE void set(Eigen::Index col, const auto& six) const {
    const auto& [linear, angular] = six;
    set(0, col, linear);
    set(3, col, angular);
  }

  LINKWORK_INLINE void add(Eigen::Index col, const auto& six) const {
    const auto& [linear, angular] = six;
    auto so_far = [&](Eigen::Index row, int) LINKWORK_LAMBDA { return (*this)(row, col); };
    set(0, col, to_vec3<Real<S>>(so_far) + linear);
    set(3, col, to_vec3<Real<S>>(so_far, 3) + angular);
  }

  /// The block that starts at this entry.
  LINKWORK_INLINE MatrixRef from(Eigen::Index row, Eigen::Index col) const {
    return {data + (row * row_step + col * col_step), row_step, col_step};
  }

  LINKWORK_INLINE MatrixRef<S, Eigen::Index> transposed() const {
    return {data, col_step, row_step};
  }

  LINKWORK_INLINE void set_zero(Eigen::Index rows, Eigen::Index cols) const {
    if (row_step == 1 && col_step == rows) rows *= std::exchange(cols, 1);
    for (Eigen::Index col = 0; col < cols; ++col) {
      for (Eigen::Index row = 0; row < rows; ++row) (*this)(row, col) = as<S>(0.0);
    }
  }
};

using UnitStep = std::integral_constant<Eigen::Index, 1>;

template <class E>
LINKWORK_INLINE auto matrix_ref(E& e) {
  using S = std::remove_pointer_t<decltype(e.data())>;
  if constexpr (!E::IsRowMajor && E::InnerStrideAtCompileTime == 1) {
    return MatrixRef<S, UnitStep>{e.data(), {}, e.colStride()};
  } else {
    return MatrixRef<S, Eigen::Index>{e.data(), e.rowStride(), e.colStride()};
  }
}

/// A column expression as consecutive numbers: in place if it is stored so, or else evaluated into
/// a buffer that lives as long as this object.
template <class E, int Capacity>
class Contiguous {
 public:
  using S = typename E::Scalar;

  LINKWORK_INLINE explicit Contiguous(const E& e) {
    if constexpr (in_place) {
      source_ = e.data();
    } else {
      source_.resize(e.rows());
      source_.noalias() = e.matrix();
    }
  }

  LINKWORK_INLINE const S* data() const {
    if constexpr (in_place) {
      return source_;
    } else {
      return source_.data();
    }
  }

 private:
  static constexpr bool in_place = [] {
    if constexpr (InMemory<E>) return !E::IsRowMajor && E::InnerStrideAtCompileTime == 1;
    return false;
  }();
  std::conditional_t<in_place, const S*, Matrix<S, Dynamic, 1, Capacity, 1>> source_;
};

}  // namespace linkwork::detail
