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

/// It has no runners unless linkwork has this call on this robot.
Row make_row(const Contest& contest, const Entry& entry, const std::string& robot) {
  Row row{entry, robot, &contest.robot(robot).path};
  const auto add = [&](Role role, const std::string& call) {
    const std::size_t before = row.runners.size();
    for (const Contender& other : contest.contenders) {
      if (other.role == role && other.entry.call == call && other.robot == robot) {
        row.runners.push_back({&other});
      }
    }
    return row.runners.size() > before;
  };
  const bool has_rival = add(Role::rival, entry.against);
  if (entry.kind == Kind::call) add(Role::bystander, entry.against);
  if (!add(Role::ours, entry.call)) return {};
  if (!has_rival) throw std::runtime_error("no peer has " + entry.against + " on " + robot);
  return row;
}

}  // namespace

std::vector<Row> make_rows(const Contest& contest, const std::string& filter) {
  const std::regex pattern(filter, std::regex::icase);
  std::vector<Row> rows;
  for (const Entry& entry : entries_in(contest)) {
    for (const Robot& robot : contest.robots) {
      if (!std::regex_search(entry.call + " " + robot.name, pattern)) continue;
      const Row row = make_row(contest, entry, robot.name);
      if (!row.runners.empty()) rows.push_back(row);
    }
  }
  if (rows.empty()) throw std::runtime_error("no row matches \"" + filter + "\"");
  return rows;
}

}  // namespace bench
