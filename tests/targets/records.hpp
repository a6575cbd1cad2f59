// Reads the robots and values that data/dynamics/README.md describes, without exceptions.
#pragma once

#include <fstream>
#include <linkwork/model/dh.hpp>
#include <map>
#include <vector>

#include "checks.hpp"

namespace targets {

namespace lw = linkwork;
using Eigen::MatrixXd;

/// The numbers of one state by key. A record of one row is held as a column.
using Records = std::map<std::string, MatrixXd>;

inline std::ifstream open(const std::string& path) {
  subject = path;
  std::ifstream file(path);
  require(file.is_open(), "the file opens");
  return file;
}

inline lw::Model<> read_robot(const std::string& path) {
  std::ifstream file = open(path + ".dh");
  std::string skip, convention, type;
  lw::Xyz g;
  file >> skip >> skip >> skip >> convention >> skip >> skip >> skip >> g.x >> g.y >> g.z;
  std::vector<lw::DhRow> rows;
  for (lw::DhRow row; file >> skip >> skip >> skip >> type; rows.push_back(row)) {
    auto& [mass, c, I] = row.body;
    row.type = type == "P" ? lw::JointType::prismatic : lw::JointType::revolute;
    file >> row.a >> row.alpha >> row.d >> row.theta >> mass >> c.x >> c.y >> c.z >> I.xx >> I.yy >>
        I.zz >> I.xy >> I.xz >> I.yz;
  }
  require(file.eof(), "the whole file is read");
  return lw::from_dh(convention == "modified" ? lw::Dh::modified : lw::Dh::standard, rows,
                     {.gravity = g});
}

inline std::vector<Records> read_states(const std::string& path) {
  std::ifstream file = open(path + ".expected");
  std::vector<Records> states;
  std::string key, item;
  for (int rows = 0, cols = 0; file >> key >> rows >> cols;) {
    if (key == "state") states.emplace_back();
    MatrixXd record(rows, cols);
    for (int i = 0; i < rows * cols && file >> item; ++i)
      record(i / cols, i % cols) = std::strtod(item.c_str(), nullptr);
    if (rows == 1) record.resize(cols, 1);
    if (!states.empty()) states.back()[key].swap(record);
  }
  require(file.eof() && states.size() == 8, "eight states are read");
  return states;
}

}  // namespace targets
