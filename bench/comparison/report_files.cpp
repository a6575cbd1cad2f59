// Prints the tables of the user's robots: one with a line for each, and one for their groups.
#include <map>
#include <ostream>
#include <sstream>
#include <tuple>

#include "figures.hpp"

namespace bench {
namespace {

enum Group : std::size_t { arms, with_gripper, legs_and_hands, large };

constexpr std::array group_names{"Arms", "With a gripper", "Legs and hands", "Large"};

/// The group of a tree, given each joint's parent. The trunk is the joints before the first branch.
Group group_of(const std::vector<int>& parents) {
  const auto joints = static_cast<int>(parents.size());
  int trunk = 0;
  while (std::ranges::count(parents, trunk - 1) == 1) ++trunk;  // The order is depth first.
  if (trunk == joints) return arms;
  if (2 * trunk >= joints) return with_gripper;

  std::map<int, int> depths{{-1, 0}};
  int deepest = 0;
  for (int joint = 0; const int parent : parents) {
    const int depth = depths[parent] + 1;
    depths[joint++] = depth;
    deepest = std::max(deepest, depth);
  }
  return joints <= 16 && deepest <= 6 ? legs_and_hands : large;
}

/// One call on one robot.
struct Score {
  const RobotFile* robot = nullptr;
  std::string call{};
  double peer_time = 0;
  double our_time = 0;

  [[nodiscard]] double ratio() const { return peer_time / our_time; }
};

using Scores = std::vector<Score>;

std::string mean_ratio(const Scores& scores) {
  if (scores.empty()) return "-";
  double sum = 0;
  for (const Score& score : scores) sum += std::log(score.ratio());
  return fixed(std::exp(sum / static_cast<double>(scores.size())), 1);
}

/// Prints the geometric mean of each of these calls.
void print_calls(std::ostream& out, const Scores& scores, const auto& calls, bool with_times) {
  for (const char* call : calls) {
    Scores column = scores;
    std::erase_if(column, [call](const Score& score) { return score.call != call; });
    out << " | " << mean_ratio(column);
    if (!with_times || column.empty()) continue;
    out << " (" << nanoseconds(column[0].peer_time) << " / " << nanoseconds(column[0].our_time)
        << ')';
  }
}

/// Prints the geometric mean of each of the six calls, then that of them all.
void print_means(std::ostream& out, Scores scores, bool with_times) {
  std::erase_if(scores,
                [](const Score& score) { return std::ranges::count(file_calls, score.call) == 0; });
  print_calls(out, scores, file_calls, with_times);
  out << " | **" << mean_ratio(scores) << "** |";
}

void print_header(std::ostream& out, const std::string& title, const char* before,
                  const char* after, const char* rule) {
  out << "\n### " << title << "\n\n" << before;
  for (const char* call : file_calls) out << ' ' << call << " |";
  out << " Mean of six |" << after << '\n' << rule << '\n';
}

void report_floating(std::ostream& out, const std::map<std::string, Scores>& robots,
                     const std::string& build, bool with_times) {
  if (robots.empty()) return;
  print_header(out, "Floating robots" + build, "| Robot |", " Centroidal | Constrained | Impact |",
               "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const auto& [name, scores] : robots) {
    std::ostringstream further;
    print_calls(further, scores, floating_calls, with_times);
    out << "| " << name;
    print_means(out, scores, with_times);
    out << further.str().substr(2) << " |\n";
  }
}

}  // namespace

void report_files(std::ostream& out, const std::vector<Row>& rows, const std::string& compiler,
                  bool with_times) {
  std::map<std::tuple<Group, std::size_t, std::string>, Scores> robots;
  std::map<Group, Scores> groups;
  std::map<std::string, Scores> floating;
  for (const Row& row : rows) {
    if (row.entry.kind != Kind::file) continue;
    const Score score{row.file, row.entry.call,
                      median(fastest(row, Role::rival, &Runner::throughput)->throughput),
                      median(ours(row, compiler, "Model<>")->throughput)};
    if (row.file->floats()) {
      floating[row.robot].push_back(score);
      continue;
    }
    const Group group = group_of(row.file->parents);
    robots[{group, row.file->parents.size(), row.robot}].push_back(score);
    groups[group].push_back(score);
  }
  const std::string build = ", with linkwork built by " + compiler;
  report_floating(out, floating, build, with_times);
  if (robots.empty()) return;

  print_header(out, "Robots from URDF" + build, "| Robot | Group | Joints |", "",
               "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  std::map<Group, int> sizes;
  for (const auto& [key, scores] : robots) {
    const auto& [group, joints, name] = key;
    ++sizes[group];
    out << "| " << name << " | " << group_names[group] << " | " << joints;
    print_means(out, scores, with_times);
    out << '\n';
  }
  if (with_times) out << "\nIn brackets are Pinocchio's time and linkwork's, in ns.\n";

  print_header(out, "Groups of robots" + build, "| Group | Robots |", " Lowest ratio |",
               "|---|--:|--:|--:|--:|--:|--:|--:|--:|---|");
  for (const auto& [group, scores] : groups) {
    out << "| " << group_names[group] << " | " << sizes[group];
    print_means(out, scores, false);
    const Score lowest = std::ranges::min(scores, {}, &Score::ratio);
    out << ' ' << fixed(lowest.ratio(), 2) << ": " << lowest.call << " on " << lowest.robot->name
        << " |\n";
  }
}

}  // namespace bench
