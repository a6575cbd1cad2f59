// Everything in linkwork that needs only Eigen.
//
// Unless a function's comment says otherwise: units are SI and radians, and poses and 6-vectors are
// in the world. A noexcept call is for the cycle: it uses no heap, and gives NaN or an empty result
// for a NaN, a wrong size or an unknown frame. Any other call is for set-up and may throw Error.
#pragma once

// <windows.h> defines the first two as macros, unless NOMINMAX is set, and X11 defines the third.
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("Convex")
#undef min
#undef max
#undef Convex

#include <linkwork/actuation/sizing.hpp>
#include <linkwork/actuation/spring_design.hpp>
#include <linkwork/collision/append_shapes.hpp>
#include <linkwork/collision/inseparable.hpp>
#include <linkwork/collision/latch.hpp>
#include <linkwork/collision/monitor.hpp>
#include <linkwork/dynamics/batch.hpp>
#include <linkwork/dynamics/centroidal.hpp>
#include <linkwork/dynamics/christoffel.hpp>
#include <linkwork/dynamics/closed_loops.hpp>
#include <linkwork/dynamics/constrained_dynamics.hpp>
#include <linkwork/dynamics/coriolis_matrix.hpp>
#include <linkwork/dynamics/cycle_terms.hpp>
#include <linkwork/dynamics/energy.hpp>
#include <linkwork/dynamics/forward_derivatives.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/friction.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/inverse_inertia.hpp>
#include <linkwork/dynamics/joint_wrenches.hpp>
#include <linkwork/dynamics/link_shares.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/dynamics/regressor.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/identification/contact_observer.hpp>
#include <linkwork/identification/excitation.hpp>
#include <linkwork/identification/identify.hpp>
#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/conversions.hpp>
#include <linkwork/kinematics/differential_ik.hpp>
#include <linkwork/kinematics/integrate.hpp>
#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/joint_axes.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/kinematics/pose_error.hpp>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/dh.hpp>
#include <linkwork/model/floating.hpp>
#include <linkwork/model/payload.hpp>
#include <linkwork/model/static.hpp>
#include <linkwork/model/tree_table.hpp>

#pragma pop_macro("Convex")
#pragma pop_macro("max")
#pragma pop_macro("min")
