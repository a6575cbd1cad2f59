// The container of a model's tables.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/unroll.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace linkwork::detail {

/// Items on the heap, also in a constant expression, where g++ 11's std::vector cannot be. Moving
/// copies them, so that their owner never answers as if it were empty.
template <class T>
struct HeapItems {
  T* items = nullptr;
  int size = 0;
  int room = 0;

  constexpr HeapItems() = default;
  constexpr HeapItems(const HeapItems& other) : HeapItems(other, other.size) {}

  /// A copy that has room for `count` items.
  constexpr HeapItems(const HeapItems& other, int count) : HeapItems() {
    if (count > 0) items = std::allocator<T>().allocate(static_cast<std::size_t>(count));
    for (room = count; size < other.size; ++size)
      std::construct_at(items + size, other.items[size]);
  }
  constexpr HeapItems& operator=(HeapItems other) {
    std::swap(items, other.items);
    std::swap(size, other.size);
    std::swap(room, other.room);
    return *this;
  }
  constexpr ~HeapItems() {
    if constexpr (!std::is_trivially_destructible_v<T>) std::destroy_n(items, size);
    if (room > 0) std::allocator<T>().deallocate(items, static_cast<std::size_t>(room));
  }
};

/// Items that are stored in place.
template <class T, int Capacity>
struct FixedItems : Array<T, Capacity> {
  int size = 0;
};

/// The indices from `first` to just before `end`.
struct Range {
  int first, end;
};

/// A list indexed by int. With a fixed capacity it is stored in place and can be a constexpr
/// variable; with a Dynamic one it is on the heap and unbounded. Moving it copies it.
///
/// Compilers limit the steps of a constant expression, and each call is a step. So these members
/// call little.
template <class T, int Capacity = Dynamic>
class List {
 public:
  LINKWORK_INLINE constexpr int size() const { return all_.size; }
  LINKWORK_INLINE constexpr T* data() { return all_.items; }
  LINKWORK_INLINE constexpr const T* data() const { return all_.items; }
  LINKWORK_INLINE constexpr T& operator[](int i) { return *(all_.items + i); }
  LINKWORK_INLINE constexpr const T& operator[](int i) const { return *(all_.items + i); }
  constexpr T* begin() { return all_.items; }
  constexpr T* end() { return all_.items + all_.size; }
  constexpr const T* begin() const { return all_.items; }
  constexpr const T* end() const { return all_.items + all_.size; }

  LINKWORK_INLINE constexpr std::span<const T> between(Range range) const {
    return {data() + range.first, data() + range.end};
  }

  /// Appends a copy of an item, which may be one of its own, and returns its index.
  constexpr int add(const T& item) {
    if constexpr (Capacity != Dynamic) {
      assert(all_.size < Capacity);
      all_.items[all_.size] = item;
    } else if (all_.size < all_.room) {
      std::construct_at(all_.items + all_.size, item);
    } else {
      const T copy = item;  // NOLINT(performance-unnecessary-copy-initialization)
      reserve(4 * all_.size + 4);
      std::construct_at(all_.items + all_.size, copy);
    }
    return all_.size++;
  }

  /// Appends copies of an item until there are `count`.
  constexpr void fill_to(int count, const T item) {
    reserve(count);
    while (all_.size < count) add(item);
  }

  /// Appends another list's items, converted.
  template <class U, int OtherCapacity>
  constexpr void add_all(const List<U, OtherCapacity>& other) {
    reserve(size() + other.size());
    for (const U& item : other) add(static_cast<T>(item));
  }

 private:
  constexpr void reserve([[maybe_unused]] int count) {
    if constexpr (Capacity == Dynamic) {
      if (count > all_.room) all_ = HeapItems<T>(all_, std::max(count, 2 * all_.room));
    }
  }

  std::conditional_t<Capacity == Dynamic, HeapItems<T>, FixedItems<T, Capacity>> all_{};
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
