"""Reads revolute chains from print_robots, and prints their inverse dynamics as C++.

Pinocchio's rnea runs on CasADi's symbols, which fold the robot's zeros and ones. Common
subexpressions are then merged.
"""

import json
import sys

import casadi
import numpy as np
import pinocchio as pin
import pinocchio.casadi as symbolic


def to_se3(pose):
    return pin.SE3(np.reshape(pose["rotation"], (3, 3), order="F"), np.array(pose["position"]))


def model_of(links):
    model = pin.Model()
    for parent, link in enumerate(links):
        joint = model.addJoint(parent, pin.JointModelRZ(), to_se3(link["joint"]), f"joint{parent}")
        xx, yy, zz, xy, xz, yz = link["inertia"]
        tensor = np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]])
        body = pin.Inertia(link["mass"], np.array(link["com"]), tensor)
        model.appendBodyToJoint(joint, body, to_se3(link["frame"]))
    return symbolic.Model(model)


generator = casadi.CodeGenerator("rnea", {"cpp": True, "with_export": False})
for line in sys.stdin:
    robot = json.loads(line, parse_int=float)
    model = model_of(robot["links"])
    state = [casadi.SX.sym(name, model.nv) for name in "qva"]
    tau = casadi.cse(symbolic.rnea(model, model.createData(), *state))
    generator.add(casadi.Function("rnea_" + robot["name"], state, [tau]))

print(f'#define GENERATED_BY "Pinocchio {pin.__version__} through CasADi {casadi.__version__}"')
print(generator.dump())
