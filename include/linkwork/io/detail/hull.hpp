// The convex hull of some points, by Qhull.
#pragma once

#include <libqhull_r/libqhull_r.h>

#include <array>
#include <linkwork/geometry/detail/bounds_tree.hpp>
#include <linkwork/math/detail/fail.hpp>
#include <memory>

// Qhull's names for its booleans are too common to pass on.
#undef True
#undef False

namespace linkwork::detail {

/// No point lies further outside the hull of the corners than this share of their extent.
inline constexpr double hull_rounding = 1e-7;

/// Indices into the points. Faces turn anticlockwise as seen from outside.
struct Hull {
  std::vector<int> corners;
  std::vector<std::array<int, 3>> faces;
};

/// Of at least one finite point. Qhull shakes the points very slightly, so flat and collinear ones
/// have a hull too. Some of its faces may then have no area, and some corners may lie on a face.
inline Hull hull_of(std::span<const Vec3<double>> points) {
  Bounds bounds;
  for (const Vec3<double>& p : points) bounds.add(p);
  const double extent = norm(bounds.size());
  if (extent == 0) return {{0}, {}};
  std::vector<coordT> numbers;
  for (std::size_t i = 0; i < std::max(points.size(), std::size_t{4}); ++i) {
    const Vec3<double> p = points[i % points.size()] - bounds.centre();
    numbers.insert(numbers.end(), {p.x / extent, p.y / extent, p.z / extent});
  }

  const auto release = [](qhT* state) {
    int unfreed = 0;
    qh_freeqhull(state, 0);
    qh_memfreeshort(state, &unfreed, &unfreed);
    delete state;
  };
  const std::unique_ptr<qhT, decltype(release)> qh(new qhT, release);
  qh_zero(qh.get(), stderr);
  std::string command = "qhull QJ Pp";
  const int status = qh_new_qhull(qh.get(), 3, static_cast<int>(numbers.size() / 3), numbers.data(),
                                  0, command.data(), nullptr, stderr);
  if (status != 0) fail("Qhull could not find a convex hull; its error code is ", status);

  const auto index_of = [&](const vertexT* vertex) {
    return qh_pointid(qh.get(), vertex->point) % static_cast<int>(points.size());
  };
  Hull hull;
  for (const facetT* facet = qh->facet_list; facet->next != nullptr; facet = facet->next) {
    const auto corner = [&](int k) { return index_of(SETelemt_(facet->vertices, k, vertexT)); };
    hull.faces.push_back(facet->toporient ? std::array{corner(0), corner(2), corner(1)}
                                          : std::array{corner(0), corner(1), corner(2)});
  }
  for (const vertexT* vertex = qh->vertex_list; vertex->next != nullptr; vertex = vertex->next)
    hull.corners.push_back(index_of(vertex));
  if (4 * qh->JOGGLEmax > hull_rounding) {  // It had to shake them too hard to leave any out.
    hull.corners.resize(points.size());
    std::iota(hull.corners.begin(), hull.corners.end(), 0);
  }
  return hull;
}

}  // namespace linkwork::detail
