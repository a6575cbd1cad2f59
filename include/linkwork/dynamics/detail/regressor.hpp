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

/// The first link that has parameters: the root, if it floats.
template <class M>
inline constexpr int first_body = is_floating<M> ? ground : 0;

template <class M>
int parameter_count(const M& model) {
  return 10 * (model.joint_count() - first_body<M>);
}

/// The frame that a joint's link was described in, in the link's frame L.
LINKWORK_INLINE const auto& described_frame(const auto& tables, int joint) {
  return tables.frames[joint == ground ? 0 : tables.described.joints[joint].link].X_LF;
}

template <class P>
Array<P, 10> parameters_of(const Moments<P>& body) {
  auto [diagonal, off] = body.tensor();
  return {body.m,     body.h.x,   body.h.y, body.h.z, diagonal.x,
          diagonal.y, diagonal.z, off.z,    off.y,    off.x};
}

template <class M, class S>
void inertial_parameters_kernel(const M& model, S* out) {
  const auto& tables = Access::tables(model);
  for (int j = first_body<M>; j < tables.joints; ++j) {
    auto ten = parameters_of(described_frame(tables, j).inverse() * Access::masses(model)[j].body);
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
  const int n = model.dof(), packs = (n + width<T> - 1) / width<T>;
  auto root = root_of(model, q);
  LinkPoses X_AL(tree, Posture(tree, q + root.positions), Columns<T>::from(root.X_AG()));
  JointValues rate(tree, v + root.dof), change(tree, a + root.dof);

  // Twists are in the frame A. Gravity acts like an upward acceleration of the root.
  Array<TwistOf<T>, 1 + M::max_joints> S_A, V, dV;
  V[0] = root.turning_A(v);
  dV[0] = root.acceleration_A(a) + Twist{-root.gravity_A(tree), zero3};
  Array<TwistOf<P>, (M::max_dof + width<T> - 1) / width<T>> J;  // of the link in hand
  int used = 0;                                                 // The later packs of J are zero.
  auto add_to_column = [&](int k, const T& ratio, const TwistOf<T>& twist) LINKWORK_LAMBDA {
    const P share = ratio * lane_flags<T>(1U << k % width<T>);
    J[k / width<T>] = J[k / width<T>] + share * twist;
    used = std::max(used, k / width<T> + 1);
  };
  auto add_joint = [&](int i) LINKWORK_LAMBDA {
    for (const auto& term : tree.terms(i))
      add_to_column(root.dof + term.coordinate, as<T>(term.ratio), S_A[1 + i]);
  };
  auto start_at_root = [&]() LINKWORK_LAMBDA {
    std::fill_n(J.data(), packs, TwistOf<P>(Twist{zero3, zero3}));
    used = 0;
    if constexpr (is_floating<M>) {
      for_each_root_twist([&](int k, const auto& twist)
                              LINKWORK_LAMBDA { add_to_column(k, as<T>(1.0), twist); });
    }
  };

  auto write_link = [&](int j, const TwistOf<T>& V_j, const TwistOf<T>& dV_j) LINKWORK_LAMBDA {
    auto out = Y.from(0, 10 * (j - first_body<M>));
    auto [R, p] = (X_AL[j] * described_frame(tree.tables, j)).pose();
    Vec3<T> w = R.transposed_times(V_j.w), dw = R.transposed_times(dV_j.w);
    Vec3<T> a_F =
        R.transposed_times(dV_j.v + cross(dV_j.w, p) + cross(V_j.w, V_j.v + cross(V_j.w, p)));
    for (int pack = 0, k = 0; pack < packs; ++pack, k += width<T>) {
      Array<P, 10> row;
      if (pack < used) {
        TwistOf<P> s{R.transposed_times(J[pack].v + cross(J[pack].w, p)),
                     R.transposed_times(J[pack].w)};
        row = regressor_row(s, w, dw, a_F);
      } else {
        unroll<10>([&](int i) LINKWORK_LAMBDA { row[i] = as<P>(0.0); });
      }
      unroll<10>([&](int i) LINKWORK_LAMBDA { store<T>(&out(k, i), out.row_step, row[i], n - k); });
    }
  };

  if constexpr (is_floating<M>) {
    start_at_root();
    write_link(ground, V[0], dV[0]);
  }
  for (int j = 0; j < tree.joints(); ++j) {
    const int parent = tree.parent(j);
    Vec3<T> z = X_AL[j].axes.z.vec3();
    TwistOf<T>& own = S_A[1 + j];
    own = Twist{cross(X_AL[j].origin, X_AL[j].axes.z), z};
    if (tree.tables.links[j].slides) own = Twist{z, zero3};
    TwistOf<T> joint_v = rate[j] * own, V_P = V[1 + parent];
    TwistOf<T> V_j = V[1 + j] = V_P + joint_v;
    TwistOf<T> dV_j = dV[1 + j] = dV[1 + parent] + change[j] * own + cross(V_P, joint_v);

    if (j == 0 || parent != j - 1) {
      start_at_root();
      for (int i = parent; i != ground; i = tree.parent(i)) add_joint(i);
    }
    add_joint(j);
    write_link(j, V_j, dV_j);
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
