// A URDF's collision geometry, and the monitor that is made from it.

#include <linkwork/collision/monitor.hpp>

#include "io/urdf_text.hpp"

using namespace support;
using namespace urdf_text;

namespace {

/// Placed so that the solid's x, y and z lie along the link's y, z and x.
std::string collision(Text solid) {
  return "<collision><origin xyz='1 2 3' rpy='1.5707963267948966 0 "
         "1.5707963267948966'/><geometry>" +
         solid + "</geometry></collision>";
}

bool near(const Eigen::Vector3d& p, std::initializer_list<double> expected) {
  return difference(dense(p), column(expected)) <= 1e-15;
}

std::string monitor_of(const lw::Model<>& model, const lw::Scene& scene) try {
  return std::to_string(lw::Monitor<>(model, scene).moving_count()) + " moving";
} catch (const lw::Error& error) {
  return error.what();
}

}  // namespace

TEST_CASE("A URDF's spheres and boxes come as they are, and cylinders as capsules", "[urdf]") {
  const std::string urdf =
      pendulum(collision("<sphere radius='0.5'/>") + collision("<box size='2 4 6'/>") +
               collision("<cylinder radius='0.25' length='4'/>"));
  const auto [found, uncovered, warnings] = shapes(urdf);
  CHECK(uncovered.empty());
  REQUIRE(found.size() == 3);
  CHECK(found[2].name == "arm/2");
  CHECK(found[2].frame.index() == parse(urdf).frame("arm").index());

  const auto& sphere = std::get<lw::Sphere<>>(found[0].shape);
  CHECK((near(sphere.centre, {1, 2, 3}) && sphere.radius == 0.5));
  const auto& box = std::get<lw::Box<>>(found[1].shape);
  CHECK((near(box.centre, {1, 2, 3}) && near(box.u, {0, 1, 0}) && near(box.v, {0, 0, 2}) &&
         near(box.w, {3, 0, 0})));
  // The segment joins the centres of the cylinder's faces, so even its rims are enclosed.
  const auto& capsule = std::get<lw::Capsule<>>(found[2].shape);
  CHECK((near(capsule.a, {-1, 2, 3}) && near(capsule.b, {3, 2, 3}) && capsule.radius == 0.25));
}

TEST_CASE("A link with a part that no shape stands for is uncovered", "[urdf]") {
  const std::string mesh = "<mesh filename='arm.stl'/>";
  const std::string ball = collision("<sphere radius='1'/>");
  const std::string drawn = "<visual><geometry>" + mesh + "</geometry></visual>";
  const std::string geometry = "<geometry><sphere radius='1'/></geometry>";
  const std::string misspelt = "<colision>" + geometry + "</colision>";
  const std::string drawn_ball = "<visual>" + geometry + "</visual>";
  for (Text inside : {collision(mesh), ball + collision(mesh), collision("<cone/>"), collision(""),
                      drawn, drawn_ball, ball + misspelt, geometry}) {
    const auto uncovered = shapes(pendulum(inside)).uncovered;
    REQUIRE(uncovered.size() == 1);
    CHECK(uncovered[0].name == "arm");
  }
  CHECK(shapes(pendulum(drawn + ball)).uncovered.empty());
}

TEST_CASE("A bad shape in a URDF is refused, but does not hold up the dynamics", "[urdf]") {
  const std::string urdf = pendulum(weight() + collision("<sphere radius='-1'/>"));
  check_says(refusal(urdf), {"line 3", "'arm'", "radius", "-1"});
  CHECK(parse(urdf).total_mass() == 2);
}

TEST_CASE("A monitor starts only once each mesh has a shape or a waiver", "[urdf][monitor]") {
  const std::string mesh = collision("<mesh filename='part.stl'/>");
  const std::string urdf = pendulum(mesh + collision("<sphere radius='1'/>"), "",
                                    link("hand", mesh) + joint("wrist", "fixed", "arm", "hand"));
  const lw::Model<> model = parse(urdf);
  lw::Scene scene{.groups = {{"room", 0.1, {{"post", lw::Sphere<>({9, 0, 0}, 1)}}}},
                  .from_file = shapes(urdf)};
  check_says(monitor_of(model, scene), {"'arm', 'hand'", "Scene::waived"});
  scene.moving.push_back({"glove", model.frame("hand"), lw::Sphere<>({0, 0, 0}, 1)});
  check_says(monitor_of(model, scene), {"of 'arm';"});
  scene.waived = {"arm"};
  CHECK(monitor_of(model, scene) == "2 moving");
  scene.waived = {"arm", "leg"};
  check_says(monitor_of(model, scene), {"cannot waive 'leg'"});
}

TEST_CASE("A shape with no size covers no link", "[urdf]") {
  for (const char* point :
       {"<sphere radius='0'/>", "<box size='0 0 0'/>", "<cylinder radius='0' length='0'/>"}) {
    CHECK(shapes(pendulum(collision(point))).uncovered.size() == 1);
    CHECK(shapes(pendulum(collision(point) + collision("<box size='1 1 0'/>"))).uncovered.empty());
  }
}

TEST_CASE("A moving body with no geometry is uncovered if heavy, and else gets a warning",
          "[urdf]") {
  const auto hand_of = [](Text mass, Text type) {
    std::string inertial = weight();
    inertial.replace(inertial.find("'2'"), 3, "'" + mass + "'");
    return pendulum(weight() + collision("<sphere radius='1'/>"), "",
                    link("flange") + link("hand", inertial) +
                        joint("wrist", type, "arm", "flange") +
                        joint("mount", "fixed", "flange", "hand"));
  };
  // Beside an arm of 2 kg, 5% of the whole is 0.105 kg.
  const auto uncovered = shapes(hand_of("0.11", "continuous")).uncovered;
  REQUIRE(uncovered.size() == 1);
  CHECK(uncovered[0].name == "hand");
  CHECK(parse(hand_of("0.11", "continuous")).warnings().empty());

  CHECK(shapes(hand_of("0.1", "continuous")).uncovered.empty());
  check_says(parse(hand_of("0.1", "continuous")).warnings().at(0), {"'hand'", "no geometry"});

  // What is fixed to a link with a shape is part of that body.
  CHECK(shapes(hand_of("9", "fixed")).uncovered.empty());
}
