// Everything in linkwork that needs only Eigen.
#pragma once

#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/joint_wrenches.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/joint_axes.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/dh.hpp>
#include <linkwork/model/payload.hpp>
#include <linkwork/model/static.hpp>
