// A libFuzzer target for the URDF loader. Any text must give a usable model or an lw::Error.
// It is run by hand, as docs/development.md says.

#include <cstdint>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/io/urdf.hpp>

namespace lw = linkwork;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lw::UrdfOptions options;
  if (size % 4 == 1) options.snap_tolerance = 0.01;
  if (size % 8 == 2) options.locked = {{"shoulder", 0.5}};
  try {
    const auto urdf = lw::Urdf::parse({reinterpret_cast<const char*>(data), size}, options);
    const lw::Model<> model = urdf.model();
    const Eigen::VectorXd x = Eigen::VectorXd::Constant(model.dof(), 0.3);
    if (lw::inverse_dynamics(model, x, x, x).size() != model.dof()) std::abort();
    for (const lw::MovingShape& shape : urdf.shapes().shapes) {
      if (shape.frame.index() >= model.frame_count()) std::abort();
    }
  } catch (const lw::Error&) {
  }
  return 0;
}
