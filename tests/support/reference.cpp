#include "support/reference.hpp"

#include <fstream>
#include <linkwork/model/dh.hpp>
#include <sstream>
#include <stdexcept>

#include "support/catch.hpp"

namespace support {
namespace {

/// One line: `key rows cols items...`.
struct Line {
  std::string key;
  int rows = 0;
  int cols = 0;
  std::vector<std::string> items;

  double number(int i) const { return std::stod(items.at(static_cast<std::size_t>(i))); }

  MatrixXd matrix() const {
    MatrixXd result(rows, cols);
    for (int i = 0; i < rows * cols; ++i) result(i / cols, i % cols) = number(i);
    if (rows == 1) result.resize(cols, 1);
    return result;
  }
};

std::string data_path(const std::string& name) { return LINKWORK_TEST_DATA "/dynamics/" + name; }

std::ifstream open(const std::string& name) {
  std::ifstream file(name);
  if (!file) throw std::runtime_error("cannot open " + name);
  return file;
}

std::vector<Line> read_lines(const std::string& name) {
  std::ifstream file = open(name);
  std::vector<Line> lines;
  for (Line line; file >> line.key >> line.rows >> line.cols; lines.push_back(line)) {
    line.items.resize(static_cast<std::size_t>(line.rows) * static_cast<std::size_t>(line.cols));
    for (std::string& item : line.items) file >> item;
    if (!file) throw std::runtime_error(name + ": too few items for " + line.key);
  }
  if (!file.eof()) throw std::runtime_error(name + ": a line has no size");
  return lines;
}

lw::DhRow row_of(const Line& line) {
  const auto x = [&](int i) { return line.number(i); };
  return {.type = line.items.at(0) == "P" ? lw::JointType::prismatic : lw::JointType::revolute,
          .a = x(1),
          .alpha = x(2),
          .d = x(3),
          .theta = x(4),
          .body = {x(5), {x(6), x(7), x(8)}, {x(9), x(10), x(11), x(12), x(13), x(14)}}};
}

}  // namespace

lw::Model<> Reference::model() const { return lw::from_dh(convention, rows, {.gravity = gravity}); }

std::vector<std::string> reference_names() {
  std::ifstream index = open(data_path("index.txt"));
  std::vector<std::string> names;
  for (std::string path, tip; index >> path >> tip;) {
    if (path.ends_with(".dh")) names.push_back(path.substr(0, path.size() - 3));
  }
  return names;
}

Reference read_expected(const std::string& path) {
  Reference reference;
  for (const Line& line : read_lines(path)) {
    if (line.key == "tip") {
      reference.tip = line.items.at(0);
    } else if (line.key == "joints") {
      reference.joints = line.items;
    } else if (line.key == "state") {
      reference.states.emplace_back();
    } else if (line.key == "case") {
      reference.cases.push_back({line.items.at(0)});
    } else if (line.key == "constraints") {
      reference.cases.back().constraints = line.items;
    } else if (!reference.cases.empty()) {
      reference.cases.back().records[line.key] = line.matrix();
    } else if (line.key != "model" && line.key != "links" && line.key != "empty") {
      Records& records = reference.states.empty() ? reference.header : reference.states.back();
      records[line.key] = line.matrix();
    }
  }
  return reference;
}

Reference read_reference(const std::string& name) {
  Reference reference = read_expected(data_path(name + ".expected"));
  for (const Line& line : read_lines(data_path(name + ".dh"))) {
    if (line.key == "convention") {
      reference.convention = line.items.at(0) == "modified" ? lw::Dh::modified : lw::Dh::standard;
    } else if (line.key == "gravity") {
      reference.gravity = {line.number(0), line.number(1), line.number(2)};
    } else {
      reference.rows.push_back(row_of(line));
    }
  }
  return reference;
}

State state_of(const Records& records, lw::Frame tip) {
  return {records.at("q"), records.at("v"), records.at("a"), {{tip, records.at("wrench")}}};
}

void check_reference(const Subject& subject, const Reference& reference, lw::Frame tip,
                     double tolerance) {
  REQUIRE(reference.states.size() == 8);
  for (std::size_t state = 0; state < reference.states.size(); ++state) {
    const Records& expected = reference.states[state];
    const State x = state_of(expected, tip);
    const auto check = [&](const std::string& call, const MatrixXd& result, const MatrixXd& value) {
      CAPTURE(state, call);
      CHECK(difference(result, value) <= tolerance);
    };
    check("pose", subject.pose(x, tip), expected.at("pose"));
    check("jacobian", subject.jacobian(x, tip), expected.at("jacobian"));
    check("gravity_torque", subject.gravity_torque(x), expected.at("tau_gravity"));
    check("inverse_dynamics", subject.inverse_dynamics(x), expected.at("tau"));
    if (subject.calls() == Calls::main) continue;
    check("poses", subject.poses(x, tip), expected.at("pose"));
    check("velocity", subject.velocity(x, tip), expected.at("jacobian").lazyProduct(x.v));
    check("bias_acceleration", subject.bias_acceleration(x, tip), expected.at("jdot_v"));
    check("with a load", subject.loaded_inverse_dynamics(x), expected.at("tau_wrench"));
  }
}

}  // namespace support
