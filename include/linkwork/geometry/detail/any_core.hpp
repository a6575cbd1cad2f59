// The two kinds of core whose distances are iterated, and a core of any kind.
#pragma once

#include <linkwork/geometry/detail/piece_tree.hpp>
#include <variant>

namespace linkwork::detail {

struct CylinderCore {
  Vec3<double> centre;
  Vec3<double> axis;  // a unit vector, or zero if the core is a point
  double half_length;
  double radius;
};

/// The core of a Convex or a Mesh, which has to outlive it.
struct TreeCore {
  Pose<double> X;
  const PieceTree* tree;
};

template <class Core>
concept Iterated = std::same_as<Core, CylinderCore> || std::same_as<Core, TreeCore>;

using AnyCore =
    std::variant<SegmentCore, TriangleCore, BoxCore, HalfSpaceCore, CylinderCore, TreeCore>;

inline bool is_iterated(const AnyCore& core) {
  return std::holds_alternative<CylinderCore>(core) || std::holds_alternative<TreeCore>(core);
}

inline bool is_half_space(const auto& core) {
  if constexpr (std::same_as<decltype(core), const AnyCore&>)
    return std::holds_alternative<HalfSpaceCore>(core);
  return std::same_as<decltype(core), const HalfSpaceCore&>;
}

inline CylinderCore operator*(const Pose<double>& X, const CylinderCore& core) {
  return {X * core.centre, X.R * core.axis, core.half_length, core.radius};
}
inline TreeCore operator*(const Pose<double>& X, const TreeCore& core) {
  return {X * core.X, core.tree};
}
inline AnyCore operator*(const Pose<double>& X, const std::same_as<AnyCore> auto& core) {
  return std::visit([&](const auto& kind) { return AnyCore(X * kind); }, core);
}

inline Solid<AnyCore> operator*(const Pose<double>& X, const Solid<AnyCore>& solid) {
  return {X * solid.core, solid.radius, solid.size + sum_of_magnitudes(X.p)};
}

/// A core with a closed form, and a radius around it, that enclose an iterated core.
inline Solid<SegmentCore> enclosure_of(const CylinderCore& core) {
  const Vec3<double> half = core.half_length * core.axis;
  return {segment_from(core.centre - half, two * half), core.radius, 0};
}
inline Solid<BoxCore> enclosure_of(const TreeCore& core) {
  return {core.X * core.tree->box.core, core.tree->box.radius, 0};
}

/// A segment along the middle of a core.
inline SegmentCore spine_of(const AnyCore& core) {
  if (const auto* placed = std::get_if<TreeCore>(&core))
    return placed->X * placed->tree->capsule.core;
  if (const auto* cylinder = std::get_if<CylinderCore>(&core)) return enclosure_of(*cylinder).core;
  if (const auto* segment = std::get_if<SegmentCore>(&core)) return *segment;
  const auto* box = std::get_if<BoxCore>(&core);
  const auto* triangle = std::get_if<TriangleCore>(&core);
  const Vec3<double> none = zero3;
  return segment_from(box != nullptr ? box->X.p : triangle != nullptr ? triangle->X.p : none, none);
}

/// An iterated core lies within growth_of(core) of the hull of its corners. Any other is that hull.
inline double growth_of(const AnyCore& core) {
  if (const auto* cylinder = std::get_if<CylinderCore>(&core)) return cylinder->radius;
  if (const auto* placed = std::get_if<TreeCore>(&core)) return (*placed->tree)[0].radius;
  return 0;
}

void for_each_corner(const CylinderCore& core, const auto& visit) {
  for_each_corner(enclosure_of(core).core, visit);
}

void for_each_corner(const TreeCore& core, const auto& visit) {
  const Piece& root = (*core.tree)[0];
  for (int i = 0; i < root.count; ++i) visit(core.X * core.tree->point(root, i));
}

void for_each_corner(const std::same_as<AnyCore> auto& core, const auto& visit) {
  std::visit([&](const auto& kind) { for_each_corner(kind, visit); }, core);
}

std::vector<Vec3<double>> corners_of(const std::same_as<AnyCore> auto& core) {
  std::vector<Vec3<double>> corners;
  for_each_corner(core, [&](const Vec3<double>& p) { corners.push_back(p); });
  return corners;
}

}  // namespace linkwork::detail
