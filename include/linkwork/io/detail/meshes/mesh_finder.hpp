// Finds the local file that a URDF's name for a mesh stands for.
#pragma once

#include <cstdlib>
#include <linkwork/io/detail/meshes/source.hpp>
#include <linkwork/io/detail/urdf_element.hpp>
#include <map>

namespace linkwork::detail {

using Paths = std::vector<std::filesystem::path>;

/// The folders in an environment variable.
inline Paths folders_in(const char* variable) {
  constexpr char separator = std::filesystem::path::preferred_separator == '/' ? ':' : ';';
  const char* const value = std::getenv(variable);
  std::istringstream list(value == nullptr ? "" : value);
  Paths folders;
  for (std::string folder; std::getline(list, folder, separator);) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

/// The name in a folder's package.xml, or an empty one.
inline std::string declared_package(const std::filesystem::path& folder) {
  std::error_code ignored;
  pugi::xml_document manifest;
  if (is_regular_file(folder / "package.xml", ignored))
    manifest.load_file((folder / "package.xml").c_str(),
                       pugi::parse_default | pugi::parse_trim_pcdata);
  return manifest.child("package").child_value("name");
}

class MeshFinder {
 public:
  /// `urdf` is absolute, or empty for a text that comes from no file.
  MeshFinder(const std::filesystem::path& urdf, Paths package_dirs)
      : package_dirs_(std::move(package_dirs)) {
    if (urdf.empty()) return;
    std::error_code ignored;
    // If the URDF is a link, its meshes may lie beside it or beside the file that it points to.
    add(homes_, weakly_canonical(urdf.parent_path(), ignored));
    add(homes_, weakly_canonical(urdf, ignored).parent_path());
  }

  /// The file of a <mesh>.
  std::filesystem::path find(const Element& mesh) {
    const std::string_view name = mesh.name("filename");
    std::string tried;
    for (const std::filesystem::path& place : places_of(mesh, name)) {
      std::error_code ignored;
      if (exists(place, ignored)) return place;
      tried += text("\n  ", place.string());
    }
    mesh.refuse("the mesh ", excerpt(name), " is not found; put the folder that holds ",
                name.starts_with("package:") ? "its package in package_dirs"
                : homes_.empty()             ? "it in package_dirs"
                                             : "it where the name says",
                tried.empty() ? "" : ". These places were tried:", tried);
  }

 private:
  static void add(Paths& paths, const std::filesystem::path& path) {
    if (!path.empty() && std::ranges::count(paths, path) == 0) paths.push_back(path);
  }

  Paths places_of(const Element& mesh, std::string_view written) {
    std::string name(written.substr(0, written.find_last_not_of(' ') + 1));
    name.erase(0, name.find_first_not_of(' '));
    std::ranges::replace(name, '\\', '/');
    std::string scheme;
    if (const std::size_t end = name.find("://"); end != name.npos) {
      scheme = lower_case(name.substr(0, end));
      name.erase(0, end + 3);
      if (scheme != "package" && scheme != "file") {
        mesh.refuse(
            "the mesh ", excerpt(written),
            " is not opened: its name must be a local path, or start with package:// or file://");
      }
    }

    Paths folders = homes_.empty() ? package_dirs_ : homes_;
    if (scheme == "package") {
      name.erase(0, name.find_first_not_of('/'));
      const std::string package = name.substr(0, name.find('/'));
      name.erase(0, name.find_first_not_of('/', package.size()));
      const auto [known, is_new] = packages_.try_emplace(package);
      if (is_new) known->second = folders_of(package);
      folders = known->second;
    }
    if (scheme == "file" && name.starts_with("localhost/")) name.erase(0, name.find('/'));
    if (std::filesystem::path(name).is_absolute()) folders = {{}};

    Paths places;
    for (const std::filesystem::path& folder : folders) {
      add(places, folder / name);
      if (!scheme.empty()) add(places, folder / percent_decoded(name));
    }
    return places;
  }

  /// Where a package may be, the first choice first.
  Paths folders_of(const std::string& package) const {
    Paths found;
    const auto try_folder = [&](const std::filesystem::path& folder) {
      std::error_code ignored;
      const std::filesystem::path named =
          (absolute(folder, ignored) / "").lexically_normal().parent_path();
      add(found, folder / package);
      if (named.filename() == package || declared_package(folder) == package) add(found, folder);
    };
    for (const std::filesystem::path& folder : package_dirs_) try_folder(folder);
    for (const std::filesystem::path& folder : folders_in("ROS_PACKAGE_PATH")) {
      try_folder(folder);
      crawl(folder, package, found);
    }
    for (const std::filesystem::path& prefix : folders_in("AMENT_PREFIX_PATH"))
      add(found, prefix / "share" / package);
    for (const std::filesystem::path& home : homes_) {
      for (std::filesystem::path above = home;; above = above.parent_path()) {
        try_folder(above);
        if (!above.has_relative_path()) break;
      }
    }
    return found;
  }

  /// ROS 1 finds a package at any depth, by its package.xml, and looks no further inside one.
  static void crawl(const std::filesystem::path& top, std::string_view package, Paths& found) {
    namespace fs = std::filesystem;
    constexpr int deepest = 8, most_entries = 100'000;
    if (!declared_package(top).empty()) return;
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry(top,
                                           fs::directory_options::follow_directory_symlink |
                                               fs::directory_options::skip_permission_denied,
                                           error);
    for (int seen = 0; !error && entry != end(entry) && seen < most_entries;
         entry.increment(error), ++seen) {
      const fs::path& folder = entry->path();
      const bool is_skipped = !entry->is_directory(ignored) ||
                              folder.filename().string().starts_with('.') ||
                              exists(folder / "CATKIN_IGNORE", ignored);
      const std::string declared = is_skipped ? "" : declared_package(folder);
      if (declared == package) add(found, folder);
      if (is_skipped || !declared.empty() || entry.depth() == deepest)
        entry.disable_recursion_pending();
    }
  }

  Paths package_dirs_;
  Paths homes_;  // the URDF's folders
  std::map<std::string, Paths> packages_;
};

}  // namespace linkwork::detail
