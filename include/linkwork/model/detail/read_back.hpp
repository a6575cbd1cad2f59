// Reads a model's description: names, bodies, placements and couplings.
#pragma once

#include <linkwork/math/detail/fail.hpp>
#include <linkwork/math/detail/zip.hpp>
#include <linkwork/model/detail/access.hpp>
#include <linkwork/model/detail/tables.hpp>
#include <optional>

namespace linkwork::detail {

std::string some_names(const auto& rows, const auto& letters) {
  constexpr int most = 20;
  std::string names = rows.size() == 0 ? "none" : "";
  for (int i = 0; i < std::min(rows.size(), most); ++i) {
    names += text(i == 0 ? "" : ", ", rows[i].name.in(letters));
  }
  return rows.size() > most ? text(names, " and ", rows.size() - most, " more") : names;
}

constexpr int index_named(const auto& rows, const auto& letters, std::string_view kind,
                          std::string_view name) {
  for (int i = 0; i < rows.size(); ++i) {
    if (rows[i].name.in(letters) == name) return i;
  }
  fail("the model has no ", kind, " named '", name, "'; it has ", some_names(rows, letters));
}

constexpr FrameNumbers numbers_of(const auto& tables, int frame) {
  const FrameEntry& entry = tables.described.frames[frame];
  if (entry.slot >= 0) return tables.described.numbers[entry.slot];
  const Pose<double> X_LP = tables.frames[entry.parent].X_LF;
  const Pose<double> X_LF = tables.frames[frame].X_LF;
  return {X_LP.inverse() * X_LF};
}

/// The body that a frame carries itself. A link's frame also gets the payloads on its link, which
/// are all that a laden model has more than the model under it.
constexpr Body own_body(const auto& model, int frame) {
  if (!Access::valid(model)) fail("the model's payload has a bad number or an unknown frame");
  const auto& tables = Access::tables(model);
  const Body body = numbers_of(tables, frame).body;
  const int joint = tables.frames[frame].link;
  const auto* const bare = tables.masses.data() + 1;
  if (Access::masses(model) == bare || tables.described.link_of(frame) != frame) return body;

  Moments<double> payloads_L = Access::masses(model)[joint].body;
  const Moments<double> bare_L = bare[joint].body;
  zip(payloads_L, bare_L, [](double& laden, double unladen) { laden -= unladen; });
  const Pose<double> X_LF = tables.frames[frame].X_LF;
  return joined(body, moved(X_LF.inverse(), body_of(payloads_L)));
}

/// The bodies of a link's frame and of all frames fixed to it, as one body in the link's frame.
constexpr Body whole_body(const auto& model, int link) {
  const auto& frames = Access::tables(model).described.frames;
  List<Body> carried;
  carried.fill_to(frames.size(), {});
  for (int i = frames.size() - 1; i > link; --i) {
    if (frames[i].joint != frames[link].joint) continue;
    const auto [X_PF, body] = numbers_of(Access::tables(model), i);
    Body& on_parent = carried[frames[i].parent];
    on_parent = joined(on_parent, moved(X_PF, joined(carried[i], body)));
  }
  return joined(carried[link], own_body(model, link));
}

/// A frame's pose in its parent with every joint at zero, or the base's in the world.
constexpr Pose<double> pose_in_parent(const auto& tables, int frame) {
  const Pose<double> X = numbers_of(tables, frame).X_PF;
  if (frame == 0 || tables.described.link_of(frame) != frame) return X;
  return tables.described.joints[tables.frames[frame].link].X_PJ * X;
}

std::optional<Coupling> coupling_of(const auto& tables, std::string_view joint) {
  for (const CouplingEntry& entry : tables.described.couplings) {
    if (entry.follower.in(tables.text) != joint) continue;
    Coupling coupling{{}, entry.offset};
    for (int i = entry.first_leader; i < entry.end_leader; ++i) {
      const LeaderEntry& leader = tables.described.leaders[i];
      coupling.leaders.push_back({leader.name.in(tables.text), leader.ratio});
    }
    return coupling;
  }
  return std::nullopt;
}

}  // namespace linkwork::detail
