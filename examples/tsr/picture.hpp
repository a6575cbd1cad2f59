// A run's picture: the scene from the side, from behind and close up, beside a curve.
#pragma once

#include <cstdarg>

#include "controller.hpp"
#include "support/output.hpp"

namespace tsr {

[[gnu::format(printf, 1, 2)]] inline std::string formatted(const char* format, ...) {
  char text[1024];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}

/// Seen along y if `across` is 0, or along x if it is 1. The picture's other axis is z.
inline Eigen::Vector2d seen(const Eigen::Vector3d& p, int across) {
  return {p[across] / inch, p.z() / inch};
}

/// Empty for a wall, since the picture's frame shows those.
inline std::vector<Eigen::Vector2d> outline(const lw::Shape& shape, int across) {
  std::vector<Eigen::Vector2d> points;
  const auto add = [&](const Eigen::Vector3d& p) { points.push_back(seen(p, across)); };
  const auto add_capsule = [&](const Eigen::Vector3d& from, const Eigen::Vector3d& to,
                               double radius) {
    const Eigen::Vector2d a = seen(from, across), b = seen(to, across);
    const double heading = std::atan2(b.y() - a.y(), b.x() - a.x());
    for (const int end : {0, 1}) {
      for (int angle = -90; angle <= 90; angle += 10) {
        const double t = heading + lw::deg(angle + 180 * end);
        points.emplace_back((end == 0 ? b : a) +
                            radius / inch * Eigen::Vector2d(std::cos(t), std::sin(t)));
      }
    }
  };
  if (const auto* sphere = std::get_if<lw::Sphere<>>(&shape)) {
    add_capsule(sphere->centre, sphere->centre, sphere->radius);
  } else if (const auto* capsule = std::get_if<lw::Capsule<>>(&shape)) {
    add_capsule(capsule->a, capsule->b, capsule->radius);
  } else if (const auto* triangle = std::get_if<lw::Triangle<>>(&shape)) {
    for (const auto& corner : {triangle->a, triangle->b, triangle->c}) add(corner);
  } else if (const auto* plate = std::get_if<lw::Rectangle<>>(&shape)) {
    for (const auto& [u, v] : {std::pair{1.0, 1.0}, {1.0, -1.0}, {-1.0, -1.0}, {-1.0, 1.0}})
      add(plate->centre + u * plate->u + v * plate->v);
  }
  return points;
}

/// gnuplot's objects for the scene at q, with a pair in red.
inline std::string scene_objects(const Joints& q, const lw::Proximity& marked, int across) {
  std::string script = "unset object; unset arrow\n";
  const auto draw = [&](const lw::Shape& shape, int number, const char* colour) {
    const auto points = outline(shape, across);
    if (points.empty()) return;
    if (number == marked.pair.moving || number == marked.pair.other) colour = "#d55e00";
    script += formatted("set object polygon from %.3f,%.3f", points.back().x(), points.back().y());
    for (const auto& p : points) script += formatted(" to %.3f,%.3f", p.x(), p.y());
    script += formatted(
        " back clip fillcolor '%s' fillstyle transparent solid 0.3 border linecolor '%s' linewidth "
        "1.5\n",
        colour, colour);
  };
  const lw::Scene scene = tunnel();
  int number = 0;
  for (const auto& moving : scene.moving)
    draw(lw::pose(rig, q, moving.frame) * moving.shape, number++, "#0072b2");
  for (const auto& group : scene.groups) {
    for (const auto& obstacle : group.obstacles) draw(obstacle.shape, number++, "#606060");
  }
  const Eigen::Vector2d a = seen(marked.on_moving, across), b = seen(marked.on_other, across);
  return script + formatted("$pair << END\nacross,z\n%.4f,%.4f\n%.4f,%.4f\nEND\n", a.x(), a.y(),
                            b.x(), b.y());
}

/// `curve` is the script of the lower left panel.
inline void draw(example::Output& output, const std::string& name, const std::string& title,
                 const Controller& controller, const Joints& q, const lw::Proximity& marked,
                 const std::string& curve) {
  const std::string pair =
      "plot $pair using 1:2 with linespoints pointtype 7 pointsize 0.5 linecolor 'black' notitle\n";
  const auto panel = [](int left, int right, int bottom, int top) {
    return formatted(
        "set lmargin at screen %d/1000.; set rmargin at screen %d/1000.\n"
        "set bmargin at screen %d/760.; set tmargin at screen %d/760.\n",
        left, right, bottom, top);
  };
  const Eigen::Vector2d centre = seen((marked.on_moving + marked.on_other) / 2, 0);
  const double half = std::max(3.5, marked.distance / inch);

  std::string script =
      "set multiplot title " + example::gnuplot_string(title) + " font 'sans,12'\n";
  script += panel(70, 630, 55, 315) + curve;
  script +=
      "unset logscale; unset arrow; unset label; unset object; unset grid; set ytics autofreq\n"
      "set border 15; set ylabel 'z [in]'; set yrange [24:-24]\n";
  script += panel(70, 630, 410, 690) + scene_objects(q, marked, 0) +
            "set title 'From the right'; set xlabel 'x [in]'; set xrange [-80:16]\n" + pair;
  script += panel(700, 980, 410, 690) + scene_objects(q, marked, 1) +
            "set title 'From behind'; set xlabel 'y [in]'; set xrange [-24:24]\n" + pair;
  script +=
      panel(710, 970, 55, 315) + scene_objects(q, marked, 0) +
      formatted(
          "set title '%s: %.3f in'; set xlabel 'x [in]'\nset xrange [%f:%f]; set yrange [%f:%f]\n",
          controller.pair_name(marked.pair).c_str(), marked.distance / inch, centre.x() - half,
          centre.x() + half, centre.y() + half, centre.y() - half) +
      "do for [z in '-24 24'] { if (abs(z - " + formatted("%f) < %f", centre.y(), half) +
      ") { set arrow from graph 0, first z+0 to graph 1, first z+0 nohead linetype 5 } }\n" + pair;
  output.plot(name, 1000, 760, script + "unset multiplot\n");
}

}  // namespace tsr
