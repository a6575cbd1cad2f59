// A robot as plain data, from which both a model and the textbook recursion are made.
#pragma once

#include <Eigen/Geometry>
#include <linkwork/model/builder.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/list.hpp"
#include "support/subject.hpp"

namespace support {

struct Robot {
  /// A body, described in axes that are placed in its frame.
  struct Mass {
    lw::Body body;
    Eigen::Isometry3d placement = Eigen::Isometry3d::Identity();
  };

  /// A frame: the base, a fixed frame or a joint's link.
  struct Part {
    std::string name;
    int parent = -1;
    Eigen::Isometry3d placement = Eigen::Isometry3d::Identity();  ///< The base's is in the world.
    std::optional<lw::JointType> joint = {};
    Eigen::Vector3d axis = Eigen::Vector3d::UnitZ();
    std::vector<Mass> masses = {};
  };

  struct Term {
    std::size_t leader;  ///< Index of a variable.
    double ratio;
  };

  /// A joint's position or a free coordinate. Those without leaders are the coordinates.
  struct Variable {
    std::string name;
    int part = -1;  ///< -1 for a free coordinate.
    std::vector<Term> leaders = {};
    double offset = 0;
    double rotor_inertia = 0;
  };

  Eigen::Vector3d gravity{0, 0, -9.81};
  List<Part> parts;          ///< The base first. An index is also the frame's handle.
  List<Variable> variables;  ///< The joints' are in the order of their parts.
};

lw::Builder builder_of(const Robot& robot);
lw::Model<> model_of(const Robot& robot);

/// Newton and Euler's equations in world axes, in plain Eigen. It shares no code with the library.
AnySubject textbook(const Robot& robot);

}  // namespace support
