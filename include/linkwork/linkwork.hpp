// Everything in linkwork that needs only Eigen.
#pragma once

#include <linkwork/collision/latch.hpp>
#include <linkwork/collision/monitor.hpp>
#include <linkwork/dynamics/batch.hpp>
#include <linkwork/dynamics/christoffel.hpp>
#include <linkwork/dynamics/coriolis_matrix.hpp>
#include <linkwork/dynamics/cycle_terms.hpp>
#include <linkwork/dynamics/energy.hpp>
#include <linkwork/dynamics/forward_derivatives.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/joint_wrenches.hpp>
#include <linkwork/dynamics/link_shares.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/differential_ik.hpp>
#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/joint_axes.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/dh.hpp>
#include <linkwork/model/payload.hpp>
#include <linkwork/model/static.hpp>
