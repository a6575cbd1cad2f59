// The container of a model's tables.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/unroll.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace linkwork::detail {

/// An array that grows on the heap, also in a constant expression, where g++ 11's std::vector
/// cannot. Moving copies it, so that its owner never answers as if it were empty.
template <class T>
class HeapArray {
 public:
  constexpr HeapArray() = default;
  constexpr HeapArray(const HeapArray& other) : HeapArray(other.size_) {
    for (int i = 0; i < other.size_; ++i) construct_next(other.data_[i]);
  }
  constexpr HeapArray& operator=(HeapArray other) {
    swap(other);
    return *this;
  }
  constexpr ~HeapArray() {
    std::destroy_n(data_, size_);
    if (room_ > 0) std::allocator<T>().deallocate(data_, static_cast<std::size_t>(room_));
  }

  LINKWORK_INLINE constexpr int size() const { return size_; }
  LINKWORK_INLINE constexpr T* data() { return data_; }
  LINKWORK_INLINE constexpr const T* data() const { return data_; }

  /// Appends a copy of an item, which may be one of its own.
  constexpr void push_back(const T& item) {
    if (size_ < room_) return construct_next(item);
    HeapArray larger(2 * room_ + 1);
    for (int i = 0; i < size_; ++i) larger.construct_next(data_[i]);
    larger.construct_next(item);
    swap(larger);
  }

  /// Makes room for `count` items, which saves a constant expression the steps of growing.
  constexpr void reserve(int count) {
    if (count <= room_) return;
    HeapArray larger(count);
    for (int i = 0; i < size_; ++i) larger.construct_next(data_[i]);
    swap(larger);
  }

 private:
  constexpr explicit HeapArray(int room) : room_(room) {
    if (room > 0) data_ = std::allocator<T>().allocate(static_cast<std::size_t>(room));
  }
  constexpr void construct_next(const T& item) {
    std::construct_at(data_ + size_, item);
    ++size_;
  }
  constexpr void swap(HeapArray& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(room_, other.room_);
  }

  T* data_ = nullptr;
  int size_ = 0;
  int room_ = 0;
};

/// The indices from `first` to just before `end`.
struct Range {
  int first, end;
};

/// A list indexed by int. With a fixed capacity it is stored in place and can be a constexpr
/// variable; with a Dynamic one it is on the heap and unbounded. Moving it copies it.
template <class T, int Capacity = Dynamic>
class List {
 public:
  LINKWORK_INLINE constexpr int size() const {
    if constexpr (Capacity == Dynamic) {
      return items_.size();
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

  LINKWORK_INLINE constexpr std::span<const T> between(Range range) const {
    return {data() + range.first, data() + range.end};
  }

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
    if constexpr (Capacity == Dynamic) items_.reserve(size() + other.size());
    for (const U& item : other) add(as<T>(item));
  }

 private:
  std::conditional_t<Capacity == Dynamic, HeapArray<T>, Array<T, Capacity>> items_{};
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
