// Every kind of Eigen object as an argument and as the storage for a result.

#include <linkwork/linkwork.hpp>

#include "support/aborts.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Six coordinates, with branches.
struct Fixture {
  Random random{11};
  Robot robot = random.robot({.joints = 6, .coupled = 0});
  lw::Model<> model = model_of(robot);
  lw::Frame frame{model.frame_count() - 1};
  AnySubject expected = textbook(robot);
  State x = random.state(*expected);
};

}  // namespace

TEST_CASE_METHOD(Fixture, "Any column expression is an argument, without allocating", "[eigen]") {
  const MatrixXd tau = expected->inverse_dynamics({x.q, x.q, x.q, {}});
  const auto check = [&](const char* kind, const auto& q) {
    CAPTURE(kind);
    lw::JointVector<lw::Model<>> result;
    CHECK(allocations_during([&] { result = lw::inverse_dynamics(model, q, q, q); }) == 0);
    CHECK(difference(dense(result), tau) <= 1e-12);
  };

  // q in the middle column and the middle row, and NaN around it.
  MatrixXd columns = MatrixXd::Constant(6, 3, support::nan);
  MatrixXd rows = MatrixXd::Constant(3, 6, support::nan);
  for (int i = 0; i < 6; ++i) columns(i, 1) = rows(1, i) = x.q[i];
  const Eigen::Map<const VectorXd> all_columns(columns.data(), 18);
  const Eigen::Map<const VectorXd> all_rows(rows.data(), 18);
  const MatrixXd identity = MatrixXd::Identity(6, 6);

  check("fixed size", Eigen::Matrix<double, 6, 1>(x.q.data()));
  check("one-column matrix", dense(x.q));
  check("Map", Eigen::Map<const VectorXd>(x.q.data(), 6));
  check("strided Map", Eigen::Map<const VectorXd, 0, Eigen::InnerStride<>>(
                           &rows(1, 0), 6, Eigen::InnerStride<>(3)));
  check("Ref", Eigen::Ref<const VectorXd>(x.q));
  check("segment", all_columns.segment(6, 6));
  check("column", columns.col(1));
  check("transposed row", rows.row(1).transpose());
  check("block of a row-major matrix",
        Eigen::Map<const RowMajor>(rows.data(), 6, 3).block(0, 1, 6, 1));
  check("slice", all_rows(Eigen::seqN(1, 6, 3)));
  check("slice of step one", all_columns(Eigen::seqN(6, 6, 1)));
  check("list of indices", all_rows(std::array{1, 4, 7, 10, 13, 16}));
  check("reshaped", rows.row(1).reshaped());
  check("array", x.q.array());
  check("sum", 2 * x.q - x.q);
  check("product", identity * x.q);
}

TEST_CASE_METHOD(Fixture, "The Jacobian goes to any storage and nowhere else", "[eigen]") {
  const MatrixXd J = expected->jacobian(x, frame);
  const auto check = [&](const char* kind, auto&& storage) {
    CAPTURE(kind);
    CHECK(allocations_during([&] { lw::jacobian(model, x.q, frame, storage); }) == 0);
    CHECK(difference(dense(storage), J) <= 1e-12);
  };

  // What is not written stays NaN.
  std::array<double, 144> numbers{};
  const auto in_buffer = [&](const char* kind, auto&& storage) {
    numbers.fill(support::nan);
    check(kind, storage);
    CHECK(std::ranges::count_if(numbers, [](double y) { return !std::isnan(y); }) == 36);
  };
  Eigen::Map<MatrixXd> by_columns(numbers.data(), 12, 12);
  Eigen::Map<RowMajor> by_rows(numbers.data(), 12, 12);

  check("dynamic", MatrixXd(6, 6));
  check("row-major", RowMajor(6, 6));
  in_buffer("Map", Eigen::Map<Eigen::Matrix<double, 6, 6>>(numbers.data()));
  in_buffer("block", by_columns.block(2, 3, 6, 6));
  in_buffer("row-major block", by_rows.block<6, 6>(2, 3));
  in_buffer("transposed block", by_columns.block(2, 3, 6, 6).transpose());
  in_buffer("Ref", Eigen::Ref<MatrixXd>(by_columns.block(2, 3, 6, 6)));
  in_buffer("strided Map", Eigen::Map<MatrixXd, 0, Eigen::Stride<24, 2>>(numbers.data(), 6, 6));
}

TEST_CASE_METHOD(Fixture, "Storage of the wrong size is never overrun", "[eigen][errors]") {
  const auto check = [&](int rows, int cols, const auto& call) {
    CAPTURE(rows, cols);
    MatrixXd around = MatrixXd::Zero(10, 10);
    const auto run = [&] { call(around.block(1, 1, rows, cols)); };
#ifdef NDEBUG
    run();
    CHECK(all_nan(dense(around.block(1, 1, rows, cols))));
    CHECK(std::count(around.data(), around.data() + 100, 0.0) == 100 - rows * cols);
#else
    CHECK(aborts_with("wrong size", run));
#endif
  };
  for (const auto& [rows, cols] : {std::pair{6, 5}, {6, 7}, {3, 5}, {2, 6}}) {
    check(rows, cols, [&](auto out) { lw::jacobian(model, x.q, frame, out); });
    check(rows, cols, [&](auto out) { lw::joint_axes(model, x.q, out); });
    check(rows, cols, [&](auto out) { lw::joint_wrenches(model, x.q, x.v, x.a, {}, out); });
  }
}
