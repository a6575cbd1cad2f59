// A humanoid's table, as the inspector writes it, must stay within the compilers' default limits on
// constant expressions. Users' stored headers would otherwise stop compiling.

#include <array>
#include <linkwork/model/tree_table.hpp>

namespace {

namespace lw = linkwork;

constexpr std::size_t links = 76;  // Every second one is fixed.

constexpr auto names = [] {
  std::array<std::array<char, 16>, links> all{};
  for (std::size_t i = 0; i < links; ++i) {
    all[i].fill('x');
    all[i][14] = static_cast<char>('0' + i / 10);
    all[i][15] = static_cast<char>('0' + i % 10);
  }
  return all;
}();

constexpr auto rows = [] {
  std::array<lw::TreeRow, links> all{};
  for (std::size_t i = 0; i < links; ++i) {
    lw::TreeRow& row = all[i];
    row.link = std::string_view(names[i].data(), names[i].size());
    row.body = {1, {0.1, 0, 0.05}, {0.01, 0.02, 0.02, 0.001}};
    if (i == 0) continue;
    row.joint = row.link;
    row.parent = i % 16 == 1 ? 0 : static_cast<int>(i) - 1;
    row.origin = {{0.1, 0, 0.2}, {0.3, 0, 0}};
    if (i % 2 == 1) row.type = lw::JointType::revolute;
  }
  return all;
}();

constexpr auto model = lw::from_tree<links / 2, links / 2>(rows);
static_assert(model.frame_count() == links);

}  // namespace
