// A convex part of a core, known by its furthest point in any direction.
#pragma once

#include <linkwork/geometry/detail/any_core.hpp>
#include <linkwork/math/detail/simd/select.hpp>
#include <linkwork/math/detail/simd/shuffle.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The greatest height so far in each lane, and the number of the point that has it.
struct Highest {
  using Numbers = decltype(decltype(Pack<double>{} < Pack<double>{}){} + std::int64_t{0});
  Pack<double> height;
  Numbers number;

  LINKWORK_INLINE void enter(const Highest& other) {
    number = other.height > height ? other.number : number;
    height = greater(other.height, height);
  }

  /// The number of the highest of all lanes.
  template <int Half = width<double> / 2>
  LINKWORK_INLINE int winner() {
    if constexpr (Half == 0) {
      return static_cast<int>(lane<std::int64_t>(number, 0));
    } else {
      enter({exchanged<Half>(height), Numbers(exchanged<Half>(Pack<double>(number)))});
      return winner<Half / 2>();
    }
  }
};

/// Which of `count` points is furthest along d.
LINKWORK_INLINE int furthest_point(const PointBlock* block, int count, const Vec3<double>& d) {
  auto numbers = gather<std::int64_t, Highest::Numbers>([](int i) LINKWORK_LAMBDA { return i; });
  Highest highest{as<Pack<double>>(-infinity), numbers};
  for (; count > 0; count -= PointBlock::size, ++block) {
    unroll<PointBlock::size / width<double>>([&](int pack) LINKWORK_LAMBDA {
      highest.enter({dot(pack_of(*block, pack * width<double>), d), numbers});
      numbers += width<double>;
    });
  }
  return highest.winner();
}

inline Vec3<double> furthest(const BoxCore& box, const Vec3<double>& d) {
  const auto [x, y, z] = box.X.R.transposed_times(d);
  return box.X * Vec3{std::copysign(box.half.x, x), std::copysign(box.half.y, y),
                      std::copysign(box.half.z, z)};
}

inline Vec3<double> furthest(const CylinderCore& core, const Vec3<double>& d) {
  // Along the axis, `around` is all rounding. A vectoriser may compute each of its numbers twice
  // and fuse the two differently, and `outward` would then leave the plane of the rim.
  const Vec3<double> product = cross(d, core.axis);
  const Vec3<double> around{opaque(product.x), opaque(product.y), opaque(product.z)};
  const Vec3<double> outward = unit_or(cross(core.axis, around), zero3);
  return core.centre + std::copysign(core.half_length, dot(d, core.axis)) * core.axis +
         core.radius * outward;
}

Vec3<double> furthest(const auto& core, const Vec3<double>& d) {
  Vec3<double> best = zero3;
  double most = -infinity;
  for_each_corner(core, [&](const Vec3<double>& p) {
    if (dot(p, d) <= most) return;
    most = dot(p, d);
    best = p;
  });
  return best;
}

/// A node of a tree of pieces, or the whole of any other core. It borrows the core.
class Part {
 public:
  explicit Part(const AnyCore& core)
      : core_(&core),
        placed_(std::get_if<TreeCore>(&core)),
        piece_(placed_ != nullptr ? placed_->tree->pieces.data() : nullptr) {}

  const AnyCore& core() const { return *core_; }
  bool is_piece() const { return piece_ != nullptr; }
  bool is_leaf() const { return !is_piece() || piece_->children == 0; }

  /// The part is everything within this of the convex solid that support() describes.
  double radius() const { return is_piece() ? piece_->radius : 0; }

  /// The furthest point along d.
  LINKWORK_INLINE Vec3<double> support(const Vec3<double>& d) const {
    if (is_piece()) {
      return point(furthest_point(&placed_->tree->blocks[piece_->first], piece_->count,
                                  placed_->X.R.transposed_times(d)));
    }
    if (const auto* box = std::get_if<BoxCore>(core_)) return furthest(*box, d);
    return support_of_other(d);
  }

  // Of a piece only.
  int point_count() const { return piece_->count; }
  Vec3<double> point(int i) const { return placed_->X * placed_->tree->point(*piece_, i); }
  Part child(int i) const {
    Part result = *this;
    result.piece_ = &(*placed_->tree)[piece_->children + i];
    return result;
  }

  /// Of two parts that are not both leaves, whether a search opens this one next.
  bool opens_before(const Part& other) const {
    return !is_leaf() && (other.is_leaf() || piece_->width >= other.piece_->width);
  }

 private:
  Vec3<double> support_of_other(const Vec3<double>& d) const {
    return std::visit([&](const auto& core) { return furthest(core, d); }, *core_);
  }

  const AnyCore* core_;
  const TreeCore* placed_;
  const Piece* piece_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
