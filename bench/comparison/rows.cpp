// Pairs each of linkwork's calls with the peers' calls that it is measured against.
#include <algorithm>
#include <regex>
#include <stdexcept>

#include "driver.hpp"

namespace bench {
namespace {

bool is_peer(const Contender& contender) { return contender.against.empty(); }

/// Each distinct call once, in the order in which they were entered.
std::vector<std::string> calls_in(const Contest& contest) {
  std::vector<std::string> calls;
  for (const Contender& contender : contest.contenders) {
    if (std::ranges::count(calls, contender.call) == 0) calls.push_back(contender.call);
  }
  return calls;
}

Row make_row(const Contest& contest, const std::string& call, const std::string& robot) {
  Row row{.call = call, .robot = robot};
  for (const Contender& ours : contest.contenders) {
    if (!is_peer(ours) && ours.call == call && ours.robot == robot) row.ours.push_back({&ours});
  }
  if (row.ours.empty()) return row;

  const std::string& against = row.ours.front().contender->against;
  for (const Contender& peer : contest.contenders) {
    if (is_peer(peer) && peer.call == against && peer.robot == robot) row.peers.push_back({&peer});
  }
  if (row.peers.empty()) throw std::runtime_error("no peer has " + against + " on " + robot);
  return row;
}

}  // namespace

std::vector<Row> make_rows(const Contest& contest, const std::string& filter) {
  const std::regex pattern(filter, std::regex::icase);
  std::vector<Row> rows;
  for (const std::string& call : calls_in(contest)) {
    for (const Robot& robot : contest.robots) {
      if (!std::regex_search(call + " " + robot.name, pattern)) continue;
      const Row row = make_row(contest, call, robot.name);
      if (!row.ours.empty()) rows.push_back(row);
    }
  }
  if (rows.empty()) throw std::runtime_error("no row matches \"" + filter + "\"");
  return rows;
}

}  // namespace bench
