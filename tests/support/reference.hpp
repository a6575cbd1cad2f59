// The robots in data/dynamics and the values that Pinocchio gives for them. The README there
// defines the records.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/subject.hpp"

namespace support {

/// Numeric records by key. Those of one row are held as a column.
using Records = std::map<std::string, MatrixXd>;

struct Reference {
  lw::Dh convention = lw::Dh::standard;
  lw::Xyz gravity;
  std::vector<lw::DhRow> rows;
  std::vector<std::string> joints;
  std::string tip;
  Records header;
  std::vector<Records> states;

  /// A case of constrained dynamics. Each constraint is three words: its type and two frames.
  struct Case {
    std::string name;
    std::vector<std::string> constraints = {};
    Records records = {};
  };
  std::vector<Case> cases;

  lw::Model<> model() const;
};

/// The DH models in the index, by names such as "dh/ur5".
std::vector<std::string> reference_names();

Reference read_reference(const std::string& name);

/// The values alone, from the path of an .expected file.
Reference read_expected(const std::string& path);

/// A state's q, v and a, with its wrench on the tip.
State state_of(const Records& records, lw::Frame tip);

/// CHECKs the kinematics and the Newton-Euler torques of every state.
void check_reference(const Subject& subject, const Reference& reference, lw::Frame tip,
                     double tolerance = 1e-12);

}  // namespace support
