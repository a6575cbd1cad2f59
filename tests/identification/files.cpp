// Fitted robots in files, and logs in tables.

#include <fstream>
#include <linkwork/io/fit_file.hpp>

#include "identify/log_file.hpp"
#include "real_arm.hpp"
#include "six_axis_arm/arm.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

using namespace support;
using Catch::Matchers::ContainsSubstring;

namespace {

const std::string pendulum = LINKWORK_TEST_DATA "/fits/version_1.urdf";

std::string text_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// The model with a seeded value for everything that is fitted.
lw::FittedRobot any_fit(const lw::Model<>& model) {
  Random random(0);
  lw::Builder builder(model);
  lw::FittedRobot fit;
  for (int j = 0; j < model.joint_count(); ++j) {
    builder.add_body(model.joint_link(j),
                     {random.between(0, 1), {0.1, 0.2, 1 / 3.0}, {0.1, 0.1, 0.1, 0.01}});
    builder.set_friction(model.joint_name(j), {random.between(0, 1), random.between(0, 1)});
    fit.curves.push_back({{0.01, random.between(0.02, 0.1), 0.2, 1}, {0.1, 0.2, 0.3, 0.4}});
  }
  for (int k = 0; k < model.dof(); ++k) {
    builder.set_rotor_inertia(model.coordinate_name(k), random.between(0, 1));
    fit.drives.push_back({random.between(-1, 1), random.between(0, 0.1), random.between(0, 1)});
  }
  fit.model = builder.build();
  fit.springs = {fit.model, {{0, 3, 0.1}, {0, 5, 1 / 7.0, lw::SpringPush::negative, 2}}};
  return fit;
}

void check_same_torques(const lw::FittedRobot& read, const lw::FittedRobot& written) {
  Random random(1);
  const int n = written.model.dof();
  for (int i = 0; i < 5; ++i) {
    const VectorXd q = random.vector(n, 1), v = random.vector(n, 0.3), a = random.vector(n, 3);
    CHECK(difference(read.torque(q, v, a), written.torque(q, v, a)) < 1e-14);
  }
  CHECK(read.drives.back().error == written.drives.back().error);
}

}  // namespace

TEST_CASE("A fit of version 1 still gives its torques", "[identification]") {
  const auto step = [](double speed) { return 0.4 / std::hypot(0.4, speed); };
  const double load = 3 * (0.25 + 0.5 + 0.125) - 9.81 - 4 * 0.5;
  const double dry =
      2 * (0.25 * step(0.01) + 0.25 * step(0.04) + 0.125 * step(0.2) + 0.375 * step(0.3));
  const double expected = load + 0.5 * 0.4 + dry + 0.0625 * std::abs(load) * step(0.04) - 0.25;
  CHECK(difference(lw::load_fit(pendulum).torque(column({0}), column({0.4}), column({3})),
                   column({expected})) < 1e-14);
  CHECK(lw::load_urdf(pendulum).rotor_inertia(0) == 0.125);
  CHECK(lw::load_urdf(pendulum).warnings().empty());
}

TEST_CASE("A fit is read back from a URDF, whose other parts are untouched", "[identification]") {
  const Folder folder;
  const std::filesystem::path source = folder.path / "source.urdf",
                              fitted = folder.path / "fitted.urdf";
  const std::string extras =
      "<!-- mine -->\r\n<link name=\"tip\"><inertial><mass value=\"1.0\"/>"
      "<inertia ixx=\"1\" ixy=\"0\" ixz=\"0\" iyy=\"1\" iyz=\"0\" izz=\"1\"/></inertial></link>"
      "<joint name=\"a &amp; b\" type=\"fixed\"><parent link=\"torso\"/><child "
      "link=\"tip\"/></joint><gazebo>text</gazebo>";
  std::string text = text_of(LINKWORK_TEST_DATA "/floating/urdf-cases/hopper.urdf");
  const lw::Model<> bare = lw::parse_urdf(text);
  std::string own = extras;
  own.replace(own.find("torso"), 5, bare.frame_name(bare.joint_link(0)));
  std::ofstream(source, std::ios::binary) << text.insert(text.rfind("</robot>"), own);

  const lw::FittedRobot fit = any_fit(lw::load_urdf(source));
  lw::write_fit(fitted, fit, source);
  check_same_torques(lw::load_fit(fitted), fit);
  CHECK_THAT(text_of(fitted), ContainsSubstring(own));
  const std::string once = text_of(fitted);
  lw::write_fit(fitted, fit, fitted);
  CHECK(text_of(fitted) == once);

  CHECK_THROWS_WITH(lw::load_fit(source), ContainsSubstring("no <linkwork_fit>"));
  CHECK_THROWS_WITH(lw::write_fit(fitted, fit, pendulum), ContainsSubstring("it has no link"));
  CHECK(text_of(fitted) == once);
  std::ofstream(source) << std::string(once).replace(once.find("linkwork_fit version=\"1") + 22, 1,
                                                     "2");
  CHECK_THROWS_WITH(lw::load_fit(source), ContainsSubstring("later version"));
}

TEST_CASE("A fit of a robot with no URDF is read back with its model", "[identification]") {
  const Folder folder;
  const lw::Model<> arm = six_axis_arm::describe().build();
  lw::write_fit(folder.path / "fit.xml", any_fit(arm));
  check_same_torques(lw::load_fit(folder.path / "fit.xml", arm), any_fit(arm));
  CHECK_THROWS_WITH(lw::load_fit(folder.path / "fit.xml"), ContainsSubstring("needs the model"));
  CHECK_THROWS_WITH(lw::load_fit(pendulum, arm), ContainsSubstring("'turret'"));
}

TEST_CASE("A log reads the same however it was saved, or is refused with the cause",
          "[identification]") {
  const Folder folder;
  const lw::Model<> robot = lw::load_urdf(pendulum);
  const auto read = [&](const std::string& text) {
    std::ofstream(folder.path / "log.csv", std::ios::binary) << text;
    const lw::Recording run = fitting::LogFile((folder.path / "log.csv").string(), robot).read();
    return column({run.time[1], run.q(0, 1), run.tau(0, 0), static_cast<double>(run.time.size())});
  };
  for (const char* text :
       {"time,q1,tau1\n0,1,-2.5\n0.5,0.25,3\n",
        "\xef\xbb\xbfRun 7;;\r\n;;\r\nTIME [s];Tau1 (N "
        "m);Q1;\r\n0;-2,5;1;\r\n;;;\r\n0,5;+3;2,5E-1;",
        "t\tnote\tshoulder.effort\tq_shoulder\r0\t\"a,\nb\"\t-2.5\t1\r 0.5 \t\t3\t0.25\r",
        "\"time\",\"q[0]\",\"tau[0]\",v0\n0,1,\"-2,5\",0\n\"0,5\",\"0,25\",3,0\n"})
    CHECK(read(text) == column({0.5, 0.25, -2.5, 2}));
  for (const auto& [text, cause] :
       {std::pair{"time,q1,v1\n", "no column named tau1 or tau_shoulder"},
        {"time,q1,q2,tau1\n", "the robot has 1"},
        {"time,q1,Q1,tau1\n", "the same thing"},
        {"time [ms],q1,tau1\n", "'time [ms]' must be in s"},
        {"time,q1 (deg),tau1\n", "must be in s, rad"},
        {"time,q1,tau1\n0,1,2\n0,5,1,2\n", "line 3: it has 4 cells"},
        {"time;q1;tau1\n0,5;1;1.200\n", "decimal mark"},
        {"time,q1,tau1\n0,,2\n", "line 2: '' in the column 'q1'"},
        {"0,1,2\n", "header"}})
    CHECK_THROWS_WITH(read(text), ContainsSubstring(cause));
}
