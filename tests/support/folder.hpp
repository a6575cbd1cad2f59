// A temporary folder for the files that a test makes.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace support {

struct Folder {
  Folder() { std::filesystem::create_directory(path); }
  Folder(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path); }

  /// Writes a file, and the folders above it.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
  }

  std::filesystem::path path = std::filesystem::canonical(std::filesystem::temp_directory_path()) /
                               ("linkwork-" + std::to_string(std::random_device()()));
};

}  // namespace support
