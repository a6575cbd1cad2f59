// A vector that takes the library's and Eigen's signed indices, and checks them.
#pragma once

#include <concepts>
#include <vector>

namespace support {

template <class T>
struct List : std::vector<T> {
  using std::vector<T>::vector;

  T& operator[](std::integral auto i) { return this->at(static_cast<std::size_t>(i)); }
  const T& operator[](std::integral auto i) const { return this->at(static_cast<std::size_t>(i)); }
};

}  // namespace support
