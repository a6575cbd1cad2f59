// The kernel of inverse_dynamics_derivatives, from the terms of moving_links.hpp.
//
// Torque i is the integral of s_i . r'' over the mass beyond joint i, gravity included in r''.
// A change of v_j adds the field 2 d(s_j)/dt to r'', so dtau/dv = 2 C. A change of q_j adds
// ddS_j(r) + 2 dS_j.w x r', and also turns subtree j with all its forces, which only the joints
// before j notice.
#pragma once

#include <linkwork/dynamics/detail/border.hpp>
#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/moving_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Writes a floating root's rows and columns, where it turns at w and accelerates at dV.
/// `whole` is the robot and F the wrench that it takes. Where the root is, and how fast its origin
/// moves, changes nothing.
template <class X>
LINKWORK_INLINE void write_root_derivatives(const auto& tree, const Vec3<X>& w,
                                            const TwistOf<X>& dV, const Moving<X>& whole,
                                            const WrenchOf<X>& F, const auto& responses,
                                            const auto& wrenches_by_q, const auto& wrenches_by_v,
                                            const auto& dq, const auto& dv) {
  // Spinning faster about e adds this field. To turn the robot about e is to turn its motion the
  // other way, and then the root's wrench with the robot.
  auto by_spin = [&](const auto& e) LINKWORK_LAMBDA {
    return Field<X>{{zero3, cross(w, e)}, two * e};
  };
  auto by_turn = [&](const auto& e) LINKWORK_LAMBDA {
    Field<X> spin = by_spin(cross(w, e));
    return Field<X>{spin.twist + Twist{cross(dV.v, e), cross(dV.w, e)}, spin.w};
  };
  auto fill = [&](const auto& out, const auto& wrenches, const auto& by,
                  const auto& turned) LINKWORK_LAMBDA {
    Vec3 fields{by(unit_x), by(unit_y), by(unit_z)};
    auto felt = [&](auto b) LINKWORK_LAMBDA {
      auto of = [&](const Field<X>& field) LINKWORK_LAMBDA {
        return dot(responses[b], {field.twist, field.w});
      };
      return Wrench{zero3, Vec3{of(fields.x), of(fields.y), of(fields.z)}};
    };
    auto corner = [&](const auto& twist) LINKWORK_LAMBDA {
      if constexpr (std::same_as<decltype(twist.w), Vec3<Zero>>) {
        return no_wrench;
      } else {
        return whole.wrench_for(by(twist.w)) + cross(twist, turned);
      }
    };
    fill_border(
        tree, out, [&](auto b) LINKWORK_LAMBDA { return wrenches[b]; }, felt, corner);
  };
  fill(dq, wrenches_by_q, by_turn, F);
  fill(dv, wrenches_by_v, by_spin, no_wrench);
}

template <class Root, class Tree, class Scalar>
LINKWORK_INLINE void write_derivatives(const Root& root, const Tree& tree, const Scalar* q,
                                       const Scalar* v, const Scalar* a, const auto& dq,
                                       const auto& dv) {
  using T = typename Tree::template Number<Scalar>;
  constexpr int size = Tree::max_rows;
  GroundPoses<T, Tree> X_AL(root, tree, q);
  JointValues joint_v(tree, v + Root::dof);
  JointValues joint_a(tree, a + Root::dof);
  auto V_root = root.turning_A(v);
  auto dV_root = root.acceleration_A(a) + Twist{-root.gravity_A(tree), zero3};

  // Base to tip: each link's velocity V and acceleration dV, and each joint's two fields.
  Lanes<TwistOf, T, size> S, V, dV;
  Lanes<Field, T, size> by_q, by_v;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    const Pack<T> rate = joint_v[b];
    S[b] = PlacedLinks(tree, X_AL, b).motion();
    auto dS = cross(sum_outward(tree, V, b, rate * S[b]) + V_root, S[b]);
    sum_outward(tree, dV, b, joint_a[b] * S[b] + rate * dS);
    by_q[b] = {cross(dV[b] + dV_root, S[b]) + cross(V[b] + V_root, dS), two * dS.w};
    by_v[b] = {two * dS, two * S[b].w};
  });

  // Tip to base: the integrals over each subtree, and the wrench F that it takes.
  Lanes<Moving, T, size> subtrees;
  Lanes<WrenchOf, T, size> F, wrenches_by_q, wrenches_by_v;
  Lanes<Response, T, size> responses;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    auto I_A = PlacedLinks(tree, X_AL, b).inertia();
    auto V_b = V[b] + V_root;
    sum_inward(tree, F, b, I_A * (dV[b] + dV_root) + cross(V_b, I_A * V_b));
    auto subtree = sum_inward(tree, subtrees, b, Moving<Pack<T>>::at(I_A, V_b));
    wrenches_by_q[b] = subtree.wrench_for(by_q[b]) + cross(S[b], F[b]);
    wrenches_by_v[b] = subtree.wrench_for(by_v[b]);
    responses[b] = subtree.response_at(S[b]);
  });
  fill_matrix(tree, Products{S, wrenches_by_q}, Products{responses, by_q},
              dq.from(Root::dof, Root::dof));
  fill_matrix(tree, Products{S, wrenches_by_v}, Products{responses, by_v},
              dv.from(Root::dof, Root::dof));

  if constexpr (Root::floats) {
    using X = Real<Scalar>;
    Moments<X> I_A = root_inertia<X>(root, tree);
    WrenchOf<X> own = I_A * dV_root + cross(V_root, I_A * V_root);
    write_root_derivatives<X>(
        tree, V_root.w, dV_root, with_children<X>(tree, Moving<X>::at(I_A, V_root), subtrees),
        with_children<X>(tree, own, F), responses, wrenches_by_q, wrenches_by_v, dq, dv);
  }
}

template <class M, class S, class StepQ, class StepV>
void inverse_dynamics_derivatives_kernel(const M& model, const S* q, const S* v, const S* a,
                                         MatrixRef<S, StepQ> dq, MatrixRef<S, StepV> dv) {
  with_tree<S, arms | limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    write_derivatives(root_of(model, q), tree, q, v, a, dq, dv);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
