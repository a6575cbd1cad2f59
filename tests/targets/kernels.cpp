// Checks the code that depends on the instruction set. .ci/targets builds it for each target.
//
// Usage: kernels DATA_FOLDER PACK_BYTES EIGEN_VERSION, where the last two say what the build was
// meant to be.

#include "collision.hpp"
#include "dynamics.hpp"

int main(int argc, char** argv) {
  using namespace targets;
  require(argc == 4, "there are three arguments");
  const std::string data = argv[1];
  // Eigen 5 keeps 3 as its "world" version.
  const int eigen = EIGEN_VERSION_AT_LEAST(5, 0, 0) ? 5 : 3;
  check(argv[2] == std::to_string(sizeof(lw::detail::Pack<double>)), "the packs have that width");
  check(argv[3] == std::to_string(eigen), "Eigen has that version");

  // Six and seven joints have kernels of their own, and twelve take several packs of any width.
  for (const char* name : {"ur5", "puma560", "stanford", "panda", "random12"})
    check_robot(data + "/dynamics/dh/", name);
  check_distances(data + "/distances/distances.txt");
  check_proofs();
  return finish();
}
