// Fingerprints of names, by which a model knows its own frames.
#pragma once

#include <cstdint>
#include <string_view>

namespace linkwork::detail {

/// A fingerprint of a sequence of names. It is never zero, which stands for no names.
using Key = std::uint32_t;

/// The key of a sequence after one more name, by the FNV-1a hash.
constexpr Key extended(Key key, std::string_view name) {
  key ^= 2166136261U;
  for (const char letter : name) key = (key ^ static_cast<unsigned char>(letter)) * 16777619U;
  key = (key ^ 0xffU) * 16777619U;
  return key == 0 ? 1 : key;
}

}  // namespace linkwork::detail
