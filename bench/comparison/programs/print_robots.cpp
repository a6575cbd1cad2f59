// print_robots NAME... prints each robot's links as a line of JSON, for a peer's code generator.
#include <iostream>
#include <span>

#include "../driver.hpp"

namespace {

void print(const char* key, std::span<const double> numbers) {
  std::cout << '"' << key << "\": [";
  for (const double& x : numbers) std::cout << (&x == numbers.data() ? "" : ", ") << x;
  std::cout << ']';
}

void print(const char* key, const bench::Pose& pose) {
  std::cout << '"' << key << "\": {";
  print("rotation", pose.rotation);
  std::cout << ", ";
  print("position", pose.position);
  std::cout << '}';
}

void print(const bench::Link& link) {
  std::cout << "{\"mass\": " << link.mass << ", ";
  print("com", link.com);
  std::cout << ", ";
  print("inertia", link.inertia);
  std::cout << ", ";
  print("joint", link.joint);
  std::cout << ", ";
  print("frame", link.frame);
  std::cout << '}';
}

}  // namespace

int main(int argc, char** argv) {
  const bench::Contest contest{bench::describe_robots(), {}};
  std::cout.precision(17);
  for (const char* name : std::span(argv + 1, argv + argc)) {
    std::cout << "{\"name\": \"" << name << "\", \"links\": [";
    const char* separator = "";
    for (const bench::Link& link : contest.robot(name).links) {
      std::cout << separator;
      print(link);
      separator = ", ";
    }
    std::cout << "]}\n";
  }
}
