// Pairs each of linkwork's calls with the peers' calls that it is measured against.
#include <algorithm>
#include <regex>
#include <stdexcept>

#include "driver.hpp"

namespace bench {
namespace {

/// Each of linkwork's calls once, in the order in which they were entered.
std::vector<Entry> entries_in(const Contest& contest) {
  std::vector<Entry> entries;
  for (const Contender& ours : contest.contenders) {
    const bool is_new = std::ranges::count(entries, ours.entry.call, &Entry::call) == 0;
    if (ours.role == Role::ours && is_new) entries.push_back(ours.entry);
  }
  return entries;
}

/// Gives a row its runners. It gets none unless linkwork has this call on this robot.
Row with_runners(const Contest& contest, Row row) {
  const Entry& entry = row.entry;
  const auto add = [&](Role role, const std::string& call) {
    const std::size_t before = row.runners.size();
    for (const Contender& other : contest.contenders) {
      if (other.role == role && other.entry.call == call && other.robot == row.robot) {
        row.runners.push_back({&other});
      }
    }
    return row.runners.size() > before;
  };
  const bool has_rival = add(Role::rival, entry.against);
  if (entry.kind == Kind::call) add(Role::bystander, entry.against);
  if (!add(Role::ours, entry.call)) return {};
  if (has_rival) return row;
  if (entry.kind == Kind::file) return {};  // The peer has given its reason for refusing the file.
  throw std::runtime_error("no peer has " + entry.against + " on " + row.robot);
}

}  // namespace

std::vector<Row> make_rows(const Contest& contest, const std::string& filter) {
  const std::regex pattern(filter, std::regex::icase);
  std::vector<Row> rows;
  const auto add = [&](const Row& bare) {
    if (!std::regex_search(bare.entry.call + " " + bare.robot, pattern)) return;
    const Row row = with_runners(contest, bare);
    if (!row.runners.empty()) rows.push_back(row);
  };
  for (const Entry& entry : entries_in(contest)) {
    if (entry.kind == Kind::file) {
      for (const RobotFile& robot : contest.files) {
        if (robot.only_row.empty()) add({entry, robot.name, &robot.path, &robot});
      }
    } else {
      for (const Robot& robot : contest.robots) add({entry, robot.name, &robot.path});
    }
  }
  return rows;
}

}  // namespace bench
