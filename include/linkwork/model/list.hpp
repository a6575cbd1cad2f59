// The container of a model's tables.
#pragma once

#include <linkwork/math/eigen.hpp>
#include <linkwork/math/unroll.hpp>
#include <string_view>
#include <vector>

namespace linkwork::detail {

/// A list indexed by int. With a fixed capacity it is stored in place and can be a constexpr
/// variable; with a Dynamic one it is on the heap and unbounded.
template <class T, int Capacity = Dynamic>
class List {
 public:
  LINKWORK_INLINE constexpr int size() const {
    if constexpr (Capacity == Dynamic) {
      return static_cast<int>(items_.size());
    } else {
      return size_;
    }
  }

  LINKWORK_INLINE constexpr T* data() { return items_.data(); }
  LINKWORK_INLINE constexpr const T* data() const { return items_.data(); }
  LINKWORK_INLINE constexpr T& operator[](int i) { return data()[i]; }
  LINKWORK_INLINE constexpr const T& operator[](int i) const { return data()[i]; }
  constexpr T* begin() { return data(); }
  constexpr T* end() { return data() + size(); }
  constexpr const T* begin() const { return data(); }
  constexpr const T* end() const { return data() + size(); }

  /// Appends an item and returns its index.
  constexpr int add(const T& item) {
    if constexpr (Capacity == Dynamic) {
      items_.push_back(item);
    } else {
      assert(size_ < Capacity);
      items_[size_++] = item;
    }
    return size() - 1;
  }

  /// Appends copies of an item until there are `count`.
  constexpr void fill_to(int count, const T& item) {
    while (size() < count) add(item);
  }

  /// Appends another list's items, converted.
  template <class U, int OtherCapacity>
  constexpr void add_all(const List<U, OtherCapacity>& other) {
    for (const U& item : other) add(as<T>(item));
  }

 private:
  std::conditional_t<Capacity == Dynamic, std::vector<T>, Array<T, Capacity>> items_{};
  int size_ = 0;
};

/// Where a name lies in a list of characters.
struct Name {
  int first = 0;
  int size = 0;

  static constexpr Name add_to(List<char>& text, std::string_view name) {
    const Name result{text.size(), static_cast<int>(name.size())};
    for (const char letter : name) text.add(letter);
    return result;
  }

  template <int Capacity>
  constexpr std::string_view in(const List<char, Capacity>& text) const {
    return {text.data() + first, static_cast<std::size_t>(size)};
  }
};

}  // namespace linkwork::detail
