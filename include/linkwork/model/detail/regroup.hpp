// Base inertial parameters (Gautier and Khalil, 1990).
#pragma once

#include <linkwork/math/detail/zip.hpp>
#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

/// Mass that lies on a revolute joint's axis moves with the parent link whatever the joint does.
/// Handing m, h.z and K.zz to the parent therefore changes no torque, and leaves a revolute link
/// seven parameters of ten. Fills in `regrouped`, `scale` and the blocks from `body`. masses[-1] is
/// the ground.
template <class P>
constexpr void regroup(const LinkRow<P>* links, MassRow<P>* masses, MassBlock<P>* blocks,
                       int count) {
  for (int i = ground; i < count; ++i) {
    masses[i].regrouped = masses[i].body;
    masses[i].scale = 0;
  }
  for (int i = count - 1; i >= 0; --i) {
    const LinkRow<P>& link = links[i];
    MassRow<P>& parent = masses[link.parent];
    Moments<P>& own = masses[i].regrouped;
    P& scale = masses[i].scale;

    scale += own.K.full().trace();
    parent.scale += scale + own.m * dot(link.rest.p, link.rest.p);
    if (link.slides) {
      scale = own.m;
    } else {
      Moments on_axis{own.m, own.h.z * unit_z, Sym3{own.K.diagonal.z * unit_z, zero3}};
      LinkPose X_PL{link.rest.p, link.rest.swing, link.rest.twist, no_angle};
      parent.regrouped = parent.regrouped + X_PL * on_axis;
      own.m = own.h.z = own.K.diagonal.z = 0;
    }
    zip(blocks[i / MassBlock<P>::size].moments, own,
        [i](auto& lanes, P x) { lanes[i % MassBlock<P>::size] = x; });
  }
}

}  // namespace linkwork::detail
