// The kernels of regressor and inertial_parameters.
//
// A link that moves with (w, dw, a) in its described frame F takes the wrench
//
//   f = m a + dw x h + w x (w x h),   n = h x a + I dw + w x I w.
//
// A coordinate that moves the link with the twist s feels s.v . f + s.w . n. Its row of Y holds the
// factors of m, h and I in that, and each SIMD lane has a coordinate.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The frame that a joint's link was described in, in the link's frame L.
LINKWORK_INLINE const auto& described_frame(const auto& tables, int joint) {
  return tables.frames[tables.described.joints[joint].link].X_LF;
}

template <class P>
Array<P, 10> parameters_of(const Moments<P>& body) {
  const auto [diagonal, off] = body.tensor();
  return {body.m,     body.h.x,   body.h.y, body.h.z, diagonal.x,
          diagonal.y, diagonal.z, off.z,    off.y,    off.x};
}

template <class M, class S>
void inertial_parameters_kernel(const M& model, S* out) {
  const auto& tables = Access::tables(model);
  for (int j = 0; j < tables.joints; ++j) {
    const auto ten =
        parameters_of(described_frame(tables, j).inverse() * Access::masses(model)[j].body);
    for (int i = 0; i < 10; ++i) *out++ = as<S>(ten[i]);
  }
}

template <class P, class T>
LINKWORK_INLINE Array<P, 10> regressor_row(const TwistOf<P>& s, const Vec3<T>& w, const Vec3<T>& dw,
                                           const Vec3<T>& a) {
  Vec3<P> of_h = cross(s.v, dw) + cross(cross(s.v, w), w) + cross(a, s.w);
  Vec3<P> u = cross(s.w, w);  // s.w . (I dw + w x I w) = s.w . I dw + u . I w
  return {dot(s.v, a),
          of_h.x,
          of_h.y,
          of_h.z,
          s.w.x * dw.x + u.x * w.x,
          s.w.y * dw.y + u.y * w.y,
          s.w.z * dw.z + u.z * w.z,
          s.w.x * dw.y + s.w.y * dw.x + u.x * w.y + u.y * w.x,
          s.w.x * dw.z + s.w.z * dw.x + u.x * w.z + u.z * w.x,
          s.w.y * dw.z + s.w.z * dw.y + u.y * w.z + u.z * w.y};
}

template <class M, class S, class Step>
void regressor_kernel(const M& model, const S* q, const S* v, const S* a, MatrixRef<S, Step> Y) {
  using T = Real<S>;
  using P = Pack<T>;
  auto tree = looped_tree_of(model);
  const int n = tree.dof(), packs = (n + width<T> - 1) / width<T>;
  LinkPoses X_GL(tree, Posture(tree, q), Columns<T>::from(Pose<T>::identity()));
  JointValues rate(tree, v), change(tree, a);

  // Twists are about the origin of G. Gravity acts like an upward acceleration of the ground.
  Array<TwistOf<T>, 1 + M::max_joints> S_G, V, A;
  V[0] = Twist{zero3, zero3};
  A[0] = Twist{-tree.gravity(), zero3};
  Array<TwistOf<P>, (M::max_dof + width<T> - 1) / width<T>> J;  // of the link in hand
  int used = 0;                                                 // The later packs of J are zero.
  auto add_column = [&](int i) LINKWORK_LAMBDA {
    for (const auto& [joint, k, ratio] : tree.terms(i)) {
      const P share = as<T>(ratio) * lane_flags<T>(1U << k % width<T>);
      J[k / width<T>] = J[k / width<T>] + share * S_G[1 + i];
      used = std::max(used, k / width<T> + 1);
    }
  };

  for (int j = 0; j < tree.joints(); ++j) {
    const int parent = tree.parent(j);
    Vec3<T> z = X_GL[j].axes.z.vec3();
    TwistOf<T>& own = S_G[1 + j];
    own = Twist{cross(X_GL[j].origin, X_GL[j].axes.z), z};
    if (tree.tables.links[j].slides) own = Twist{z, zero3};
    TwistOf<T> joint_v = rate[j] * own, V_P = V[1 + parent];
    TwistOf<T> V_j = V[1 + j] = V_P + joint_v;
    TwistOf<T> A_j = A[1 + j] =
        A[1 + parent] + change[j] * own +
        Twist{cross(V_P.w, joint_v.v) + cross(V_P.v, joint_v.w), cross(V_P.w, joint_v.w)};

    if (j == 0 || parent != j - 1) {
      std::fill_n(J.data(), packs, TwistOf<P>(Twist{zero3, zero3}));
      used = 0;
      for (int i = parent; i != ground; i = tree.parent(i)) add_column(i);
    }
    add_column(j);

    auto [R, p] = (X_GL[j] * described_frame(tree.tables, j)).pose();
    Vec3<T> w = R.transposed_times(V_j.w), dw = R.transposed_times(A_j.w);
    Vec3<T> a_F =
        R.transposed_times(A_j.v + cross(A_j.w, p) + cross(V_j.w, V_j.v + cross(V_j.w, p)));
    for (int pack = 0, k = 0; pack < packs; ++pack, k += width<T>) {
      Array<P, 10> row;
      if (pack < used) {
        TwistOf<P> s{R.transposed_times(J[pack].v + cross(J[pack].w, p)),
                     R.transposed_times(J[pack].w)};
        row = regressor_row(s, w, dw, a_F);
      } else {
        unroll<10>([&](int i) LINKWORK_LAMBDA { row[i] = as<P>(0.0); });
      }
      unroll<10>([&](int i)
                     LINKWORK_LAMBDA { store<T>(&Y(k, 10 * j + i), Y.row_step, row[i], n - k); });
    }
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
