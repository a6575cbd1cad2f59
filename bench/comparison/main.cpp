// The driver of bench/compare:
//   compare [--both] [--nanoseconds] [--filter REGEX] [--seconds S] [--standard-files FOLDER]
//           [--floating-files FOLDER] [--robot FILE]... MODULE...
//   compare [--filter REGEX] [--seconds S] --cell FILE [--cell FILE]... MODULE...
#include <dlfcn.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "driver.hpp"

namespace {

struct Options {
  bench::Layout layout;
  std::string filter;
  double seconds = 60;
  std::string standard_files;
  std::string floating_files;
  std::vector<std::string> robots;
  std::vector<std::string> cells;
  std::vector<std::string> modules;
};

double parse_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && std::isfinite(seconds)) return seconds;
  throw std::invalid_argument("--seconds needs a positive number, not \"" + text + "\"");
}

Options parse_options(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--both") {
      options.layout.every_compiler = true;
    } else if (words[i] == "--nanoseconds") {
      options.layout.with_times = true;
    } else if (words[i] == "--standard-files") {
      options.standard_files = words.at(++i);
    } else if (words[i] == "--floating-files") {
      options.floating_files = words.at(++i);
    } else if (words[i] == "--robot") {
      options.robots.push_back(words.at(++i));
    } else if (words[i] == "--cell") {
      options.cells.push_back(words.at(++i));
    } else if (words[i] == "--filter") {
      options.filter = words.at(++i);
    } else if (words[i] == "--seconds") {
      options.seconds = parse_seconds(words.at(++i));
    } else {
      options.modules.push_back(words[i]);
    }
  }
  return options;
}

/// Modules are loaded privately, so that no two compilers' copies of a function are merged.
void load(const std::string& path, bench::Contest& contest) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "add_contenders");
  if (entry == nullptr) throw std::runtime_error(dlerror());
  reinterpret_cast<decltype(&add_contenders)>(entry)(contest);
}

void run_cells(const Options& options) {
  bench::Contest contest;
  bench::add_cells(contest, options.cells, options.filter);
  std::cerr << "Loading the meshes, and measuring " << bench::Cell::trial_count
            << " postures of each robot\n";
  for (const std::string& path : options.modules) load(path, contest);
  bench::compare_cells(contest, options.seconds, std::cout, std::cerr);
}

void run(const Options& options) {
  if (!options.cells.empty()) return run_cells(options);
  bench::Contest contest{.robots = bench::describe_robots()};
  if (!options.standard_files.empty()) bench::add_standard_files(contest, options.standard_files);
  if (!options.floating_files.empty()) bench::add_floating_files(contest, options.floating_files);
  bench::add_users_files(contest, options.robots);
  for (const std::string& path : options.modules) load(path, contest);

  std::vector<bench::Row> rows;
  for (const bench::Row& row : bench::make_rows(contest, options.filter)) {
    if (row.file == nullptr) bench::check(row);
    if (row.file == nullptr || bench::is_confirmed(row, contest.remarks)) rows.push_back(row);
  }
  if (rows.empty()) {
    bench::report_remarks(std::cerr, contest);
    throw std::runtime_error(options.filter.empty() ? "no robot can be timed"
                                                    : "no row matches \"" + options.filter + "\"");
  }
  std::cerr << "Timing " << rows.size() << " rows, whose contenders agree, for " << options.seconds
            << " s\n";
  const bench::Timing timing = bench::measure(rows, options.seconds, std::cerr);
  bench::report(std::cout, rows, timing, options.layout);
  bench::report_remarks(std::cout, contest);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(parse_options({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::cerr << "compare: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
