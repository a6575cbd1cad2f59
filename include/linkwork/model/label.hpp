// Names that cannot outlive their text.
#pragma once

#include <algorithm>
#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace linkwork {

/// A name in a description, made from any string. It reads as a std::string_view, but of a copy of
/// its own, so the string may be a temporary. In a constant expression it refers to the literal.
class Label : public std::string_view {
 public:
  /// An empty name.
  constexpr Label() noexcept = default;

  /// A name with this text.
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  constexpr Label(const Text& text) : std::string_view(text) {
    if (std::is_constant_evaluated() || empty()) return;
    letters_ = new char[size() + 1]{};
    copy(letters_, size());
    view() = {letters_, size()};
  }

  /// A name with the same text as another.
  constexpr Label(const Label& other) : Label(std::string_view(other)) {}

  /// Takes the text of another name.
  constexpr Label& operator=(Label other) noexcept {
    view() = other;
    std::swap(letters_, other.letters_);
    return *this;
  }

  /// Frees the copy of the text.
  constexpr ~Label() { delete[] letters_; }

 private:
  constexpr std::string_view& view() { return *this; }

  char* letters_ = nullptr;
};

/// The name that a temporary model or file gives: a std::string, since no view would last. To keep
/// it, store it as `auto` or std::string. Storing it as a std::string_view does not compile.
struct CopiedName : std::string {
  /// A copy of this text.
  explicit CopiedName(std::string_view text) : std::string(text) {}

  /// A view of a name that has been stored.
  operator std::string_view() const& noexcept { return {data(), size()}; }

  /// A temporary name lends no view, since the view would outlive it.
  operator std::string_view() const&& = delete;

  /// Whether the name has this text.
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  bool operator==(const Text& text) const noexcept {
    return std::string_view(*this) == std::string_view(text);
  }
};

}  // namespace linkwork
