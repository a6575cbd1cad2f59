// Writes a file whole, or not at all.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <linkwork/math/detail/fail.hpp>
#include <random>

namespace linkwork::detail {

/// The bytes go to a new file beside the old one, so a full disk loses nothing.
inline void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code error, ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    fail("cannot write ", path.string(), ": it is a folder or a device");
  const fs::path target = fs::exists(path, ignored) ? fs::canonical(path, ignored) : path;
  const fs::path draft = target.parent_path() / text(".linkwork-", std::random_device()());

  std::ofstream file(draft, std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (file) {
    fs::rename(draft, target, error);
  } else {
    error.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  if (!error) return;
  fs::remove(draft, ignored);
  fail("cannot write ", path.string(), ": ", error.message());
}

}  // namespace linkwork::detail
