// A robot's shapes with its meshes: where the files are found, and what becomes of each link.

#include <linkwork/collision/monitor.hpp>

#include "io/mesh_text.hpp"

using namespace mesh_text;
using namespace urdf_text;
using Eigen::Vector3d;
using support::Folder;

namespace {

std::string part(Text kind, Text solid, Text origin = "") {
  return "<" + kind + ">" + origin + "<geometry>" + solid + "</geometry></" + kind + ">";
}

std::string mesh(Text name, Text more = "") {
  return "<mesh filename='" + name + "' " + more + "/>";
}

/// A triangle at this height, by which a test knows the file that was opened.
std::string marker(double z) {
  return binary_stl({{{0, 0, z}, {0.01, 0, z}, {0, 0.01, z}}, {{0, 1, 2}}});
}

lw::RobotShapes shapes_in(const Folder& folder, Text urdf, const lw::ShapeOptions& options = {}) {
  return lw::load_shapes(lw::Urdf::load(folder.write("src/robot/urdf/r.urdf", urdf)), options);
}

double marker_found(const Folder& folder, Text name, const lw::ShapeOptions& options = {}) {
  const lw::RobotShapes found = shapes_in(folder, pendulum(part("collision", mesh(name))), options);
  return std::get<lw::Mesh>(found.shapes.at(0).shape).vertices()(2, 0);
}

std::string refusal_in(const Folder& folder, Text in_arm) {
  return refusal_of([&] { shapes_in(folder, pendulum(in_arm)); });
}

class Variable {
 public:
  Variable(const char* name, Text value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

double distance_to(const lw::MovingShape& moving, const Vector3d& p) {
  return lw::distance(moving.shape, lw::Shape(lw::Sphere(p, 0)));
}

}  // namespace

TEST_CASE("Each collision element is one shape, scaled and then placed", "[meshes]") {
  const Folder folder;
  folder.write("src/robot/urdf/a.stl",
               binary_stl(bracket().moved(Eigen::Affine3d(Eigen::Scaling(1000.0)))));
  const std::string origin = "<origin xyz='1 2 3' rpy='0 0 1.5707963267948966'/>";
  const std::string urdf =
      pendulum(part("visual", mesh("absent.dae")) +
               part("collision", mesh("a.stl", "scale='0.001 -0.001 0.001'"), origin) +
               part("collision", "<cylinder radius='0.5' length='0.2'/>", origin) +
               part("collision", "<cylinder radius='0.5' length='0'/>") +
               part("collision", "<capsule radius='0.5' length='1'/>"));
  const auto [found, uncovered, warnings] = shapes_in(folder, urdf);
  CHECK((uncovered.empty() && warnings.empty()));
  REQUIRE(found.size() == 4);
  CHECK((found[0].name == "arm/0" && found[3].name == "arm/3"));
  CHECK(found[0].frame == parse(urdf).frame("arm"));

  // A mirror in y and then a quarter turn about z swap x and y.
  const double shortfall =
      distance_to_bracket({0.05, 0.06, 0.01}) - distance_to(found[0], {1.06, 2.05, 3.01});
  CHECK((shortfall >= 0 && shortfall <= 0.002));
  CHECK(distance_to(found[1], {1.4, 2, 3.3}) == Catch::Approx(0.2));
  CHECK(distance_to(found[2], {0.4, 0, 0.3}) == Catch::Approx(0.3));
  CHECK(distance_to(found[3], {0, 0, 2}) == Catch::Approx(1));
}

TEST_CASE("A package is found in package_dirs, then as ROS does, then above the URDF", "[meshes]") {
  const Folder folder;
  const std::string top = folder.path.string();
  const Variable ros("ROS_PACKAGE_PATH", top + "/absent::" + top + "/ros");
  const Variable ament("AMENT_PREFIX_PATH", top + "/absent:" + top + "/ament");
  for (const char* renamed : {"ros/deep/down/tools-main", "src/robot"})
    folder.write(renamed + std::string("/package.xml"), "<package><name> tools </name></package>");
  const char* const places[]{
      "given/tools",       "itself/tools", "ros/tools", "ros/deep/down/tools-main",
      "ament/share/tools", "src/robot",    "src/tools", "tools"};
  for (int i = 0; const char* place : places)
    folder.write(place + std::string("/m/a.stl"), marker(i++));

  const lw::ShapeOptions options{.package_dirs = {top + "/given", top + "/itself/tools/"}};
  for (int i = 0; const char* place : places) {
    CHECK(marker_found(folder, "package://tools/m/a.stl", options) == i++);
    std::filesystem::remove(folder.path / place / "m/a.stl");
  }
  const std::string message =
      refusal_of([&] { marker_found(folder, "package://tools/m/a.stl", options); });
  check_says(message,
             {"r.urdf: line 3: link 'arm'", "\"package://tools/m/a.stl\"", "package_dirs"});
  for (const char* place : places) check_says(message, {(folder.path / place / "m/a.stl").c_str()});
}

TEST_CASE("A mesh's name may be relative, absolute or a URL of a local file", "[meshes]") {
  const Folder folder;
  const std::string file = folder.write("src/robot/my meshes/a.stl", marker(1)).string();
  for (Text name :
       {file, "file://" + file, "file://localhost" + file, std::string("../my meshes/a.stl"),
        std::string("..\\my meshes\\a.stl"), std::string("file://../my meshes/a.stl"),
        std::string("package://robot/my%20meshes/a.stl"),
        std::string(" package:///robot//my meshes/a.stl ")}) {
    CAPTURE(name);
    CHECK(marker_found(folder, name) == 1);
  }
  check_says(refusal_in(folder, part("collision", mesh("model://robot/a.stl"))),
             {"link 'arm'", "local path"});

  // A text has no folder of its own.
  const lw::Urdf text = read(pendulum(part("collision", mesh("my meshes/a.stl"))));
  check_says(refusal_of([&] { (void)lw::load_shapes(text); }), {"my meshes/a.stl", "package_dirs"});
  CHECK(lw::load_shapes(text, {.package_dirs = {folder.path / "src/robot"}}).shapes.size() == 1);

  // A link to a URDF leads to its meshes, and a later change of directory does not lose them.
  std::filesystem::create_symlink(
      folder.write("src/robot/r.urdf", pendulum(part("collision", mesh("my meshes/a.stl")))),
      folder.path / "linked.urdf");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path);
  const lw::Urdf linked = lw::Urdf::load("linked.urdf");
  std::filesystem::current_path(before);
  CHECK(lw::load_shapes(linked).shapes.size() == 1);
}

TEST_CASE("A file is made once for each scale, with the options and a report of progress",
          "[meshes]") {
  const Folder folder;
  const std::filesystem::path file = folder.write("src/robot/a.stl", marker(1));
  const std::string both =
      part("collision", mesh("../a.stl")) + part("collision", mesh("../a.stl", "scale='1 1 -1'"));
  std::vector<lw::ShapeProgress> reports;
  const lw::RobotShapes found =
      shapes_in(folder,
                pendulum(both, "",
                         link("tip", part("collision", mesh("package://robot/a.stl"))) +
                             joint("j", "fixed", "arm", "tip")),
                {.tolerance = 0.004, .range = 0.3, .progress = [&](const lw::ShapeProgress& now) {
                   reports.push_back(now);
                 }});
  REQUIRE(found.shapes.size() == 3);
  const auto& mirrored = std::get<lw::Mesh>(found.shapes[1].shape);
  CHECK((mirrored.vertices()(2, 0) == -1 && mirrored.tolerance() == 0.004 &&
         mirrored.range() == 0.3));
  REQUIRE(reports.size() == 3);
  for (int done = 0; const lw::ShapeProgress& report : reports) {
    CHECK((report.done == done && report.total == 2));
    CHECK(report.file == (done++ < 2 ? file : ""));
  }
}

TEST_CASE("A collision mesh that cannot be used is an error that names its link", "[meshes]") {
  const Folder folder;
  folder.write("src/robot/urdf/a.stl", marker(1));
  folder.write("src/robot/urdf/empty.stl", binary_stl({}));
  for (const auto& [solid, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {mesh("absent.stl"), "src/robot/urdf/absent.stl"},
           {mesh("empty.stl"), "empty.stl: it has no triangle"},
           {mesh("."), "folder"},
           {"<mesh/>", "filename"},
           {mesh("$(find robot)/a.stl"), "xacro"},
           {mesh("a.stl", "scale='0.001'"), "three numbers"},
           {mesh("a.stl", "scale='1 0 1'"), "not zero"},
           {mesh("a.stl", "Scale='2 2 2'"), "misspelt"},
           {mesh("a.stl", "xyz='0 0 1'"), "belongs in <origin>"},
           {"<mesh filename='a.stl'><scale>2 2 2</scale></mesh>", "as an attribute"}}) {
    check_says(refusal_in(folder, part("collision", solid)), {"line 3: link 'arm'", cause});
  }
}

TEST_CASE("A link that is only drawn is watched by its drawing, or else is uncovered", "[meshes]") {
  const Folder folder;
  folder.write("src/robot/urdf/a.stl", marker(1));
  folder.write("src/robot/urdf/empty.stl", binary_stl({}));
  const std::string point = part("collision", "<sphere radius='0'/>");
  for (Text besides : {std::string(), point}) {
    const auto [found, uncovered, warnings] = shapes_in(
        folder, pendulum(besides + part("visual", mesh("a.stl"), "<origin xyz='0 0 1'/>")));
    CHECK(uncovered.empty());
    CHECK(distance_to(found.back(), {0, 0, 2}) <= 0);
    REQUIRE(warnings.size() == 1);
    check_says(warnings[0], {"link 'arm'", "<visual> is watched"});
  }
  for (const char* name : {"absent.stl", "empty.stl"}) {
    const auto [found, uncovered, warnings] =
        shapes_in(folder, pendulum(part("visual", mesh(name))));
    CHECK((found.empty() && uncovered.size() == 1));
    check_says(warnings.at(0), {"link 'arm'", name, "uncovered"});
  }
  const std::string drawn = part("visual", mesh("a.stl"));
  for (Text inside : {weight(), point, drawn + part("collision", "<cone/>"),
                      drawn + part("colision", mesh("a.stl"))}) {
    const lw::RobotShapes found = shapes_in(folder, pendulum(inside));
    REQUIRE(found.uncovered.size() == 1);
    CHECK(found.uncovered[0].name == "arm");
  }
}

TEST_CASE("Another tool's geometry beside a link's own gets a warning", "[meshes]") {
  const std::string ball = "<sphere radius='1'/>";
  const auto [found, uncovered, warnings] =
      lw::load_shapes(read(pendulum(part("collision", ball) + part("self_filter", ball))));
  CHECK((found.size() == 1 && uncovered.empty()));
  check_says(warnings.at(0), {"link 'arm'", "<self_filter> is not watched"});
  CHECK(lw::load_shapes(read(pendulum(part("self_filter", ball)))).uncovered.size() == 1);
}

TEST_CASE("A robot in the wrong unit gets a warning", "[meshes]") {
  const Folder folder;
  folder.write("src/robot/urdf/m.stl", binary_stl(bracket()));
  folder.write("src/robot/urdf/mm.stl",
               binary_stl(bracket().moved(Eigen::Affine3d(Eigen::Scaling(1000.0)))));
  const auto warning_for = [&](Text solid) {
    const lw::RobotShapes found = shapes_in(folder, pendulum(part("collision", solid)));
    REQUIRE(found.warnings.size() == 1);
    return found.warnings[0];
  };
  check_says(warning_for(mesh("mm.stl")),
             {"link 'arm'", "mm.stl", "60,", "millimetres", "raised to 0.6 m"});
  check_says(warning_for(mesh("m.stl", "scale='0.001 0.001 0.001'")), {"m.stl", "scale too small"});
  check_says(warning_for("<box size='40 40 300'/>"), {"<box>", "300", "millimetres"});
}
