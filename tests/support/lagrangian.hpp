// The Lagrangian calls of any robot behind one interface, as subject.hpp has the Newton-Euler ones.
#pragma once

#include <iosfwd>

#include "support/random.hpp"

namespace support {

/// What a call gives. Several matrices stand side by side, and an empty optional has no entries.
enum class Term {
  mass,
  coriolis,
  symbols,  ///< Row i, column j n + k.
  bias,
  kinetic,
  potential,
  acceleration,
  torque_derivatives,        ///< By q and v.
  acceleration_derivatives,  ///< By q, v and tau.
  momentum,
  loaded_acceleration,
  mass_derivatives,  ///< From the symbols, by each coordinate.
  symbols_coriolis,
  link_masses,     ///< Of each link.
  link_jacobians,  ///< Of each link.
  centre,
  centre_jacobian,
  cycle,  ///< Pose, Jacobian, M and bias of the last frame, each at the top of n + 6 rows.
};

std::ostream& operator<<(std::ostream& out, Term term);

/// Every term, and those up to acceleration_derivatives.
const std::vector<Term>& every_term();
const std::vector<Term>& main_terms();

/// A state with torques for forward dynamics.
struct Driven : State {
  VectorXd tau;
};

Driven random_state(Random& random, const lw::Model<>& model);

enum class Batch { gravity, inverse, forward };

/// Memory that may be part of a larger matrix.
using Block = Eigen::Ref<MatrixXd>;

/// A call that allocates throws std::logic_error.
class Lagrangian {
 public:
  virtual ~Lagrangian() = default;

  virtual MatrixXd get(Term term, const Driven& x) const = 0;

  /// The batch's inputs are q, v and then a or tau.
  virtual void batch(Batch kind, Block q, Block v, Block last, Block out) const = 0;
};

using AnyLagrangian = std::unique_ptr<const Lagrangian>;

/// The calls on a copy of the model. For other types, see model_lagrangian.hpp.
AnyLagrangian lagrangian_of(const lw::Model<>& model);

/// Computes a matrix-valued term by the overload that writes to the caller's storage.
void write_term(const lw::Model<>& model, Term term, const Driven& x, Block out);

/// CHECKs that both give the same. Terms that invert M get a tolerance times its condition number.
void check_same(const Lagrangian& actual, const Lagrangian& expected, const Driven& x,
                const std::vector<Term>& terms, double tolerance = 1e-12);

/// CHECKs the batches against the model's single calls, into a block and in place.
void check_batches(const Lagrangian& subject, const lw::Model<>& model, Random& random, int count,
                   double tolerance = 1e-12);

/// Robots with a regular M that between them take every path through the library: plain chains,
/// chains with prismatic joints, trees and coupled trees, from 1 to 30 joints.
const std::vector<Robot>& varied_robots();

/// An unbranched, uncoupled robot of revolute joints.
Robot plain_chain(Random& random, int joints);

// Linear algebra, compiled once.
MatrixXd times(const MatrixXd& A, const MatrixXd& B);
MatrixXd transposed(const MatrixXd& A);
MatrixXd sum(const MatrixXd& A, const MatrixXd& B, double factor_of_B = 1);

/// A^-1 B by Eigen. Throws unless A is positive definite.
MatrixXd solve(const MatrixXd& A, const MatrixXd& B);

/// The condition number of a positive definite matrix, in the Frobenius norm.
double condition(const MatrixXd& A);

/// Puts a matrix to the right of the others, at the top of `rows` rows if that is given.
void append(MatrixXd& matrices, const MatrixXd& next, Eigen::Index rows = 0);

/// Matrix `index` of those of `width` columns that stand side by side.
MatrixXd part(const MatrixXd& matrices, Eigen::Index index, Eigen::Index width);

}  // namespace support
