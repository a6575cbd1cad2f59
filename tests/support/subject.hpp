// The per-cycle calls of any robot behind one interface.
//
// Each call compiles to a large kernel for every type of model. Tests that go through a Subject
// share those kernels, and one test serves every type. The textbook recursion is a Subject too.
#pragma once

#include <linkwork/model/payload.hpp>
#include <memory>
#include <string>
#include <vector>

#include "support/matrices.hpp"

namespace lw = linkwork;

namespace support {

/// What the environment applies at a frame: force, then moment.
struct Push {
  lw::Frame frame;
  VectorXd wrench;
};

struct State {
  VectorXd q, v, a;
  std::vector<Push> loads;
};

/// Which calls to compile for a type of model. One type of each kind gets them all. A further
/// robot of the same kind differs only in how it is walked, which the main calls show.
enum class Calls { main, all };

/// The main calls are pose, jacobian, gravity_torque and inverse_dynamics. Each function is the
/// library's of the same name.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual Calls calls() const { return Calls::all; }
  virtual int dof() const = 0;
  virtual int frame_count() const = 0;

  virtual MatrixXd pose(const State& x, lw::Frame frame) const = 0;
  virtual MatrixXd poses(const State& x, lw::Frame frame) const = 0;
  virtual MatrixXd jacobian(const State& x, lw::Frame frame) const = 0;
  virtual MatrixXd velocity(const State& x, lw::Frame frame) const = 0;
  virtual MatrixXd bias_acceleration(const State& x, lw::Frame frame) const = 0;
  virtual MatrixXd joint_axes(const State& x) const = 0;
  virtual MatrixXd gravity_torque(const State& x) const = 0;
  virtual MatrixXd inverse_dynamics(const State& x) const = 0;  ///< Without the loads.
  virtual MatrixXd loaded_inverse_dynamics(const State& x) const = 0;
  virtual MatrixXd joint_wrenches(const State& x) const = 0;
};

using AnySubject = std::unique_ptr<const Subject>;

/// The library's calls on a copy of the model. A call that allocates throws std::logic_error, so
/// every test also checks that none does. For other types, see model_subject.hpp.
AnySubject subject_of(const lw::Model<>& model);
AnySubject subject_of(const lw::Laden<lw::Model<>>& model);

/// One of a Subject's calls, and which parts of the state and which frame it takes.
struct Call {
  std::string name;
  MatrixXd (*run)(const Subject& subject, const State& x, lw::Frame frame);
  Calls group = Calls::all;
  bool takes_frame = false;
  bool takes_v = false;
  bool takes_a = false;
  bool takes_loads = false;
};

const std::vector<Call>& every_call();

/// CHECKs that every call that `actual` has gives the same on both, on every frame.
void check_same(const Subject& actual, const Subject& expected, const State& x,
                double tolerance = 1e-12);

}  // namespace support
