// The folder that an example writes to, and the pictures that gnuplot draws there.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace example {

/// Text as a gnuplot string. What gnuplot would act on is written as an octal escape.
inline std::string gnuplot_string(const std::string& text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (std::string_view("\"'\\`@\r\n").find(letter) == std::string_view::npos) {
      result += letter;
    } else {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\%04o", static_cast<unsigned char>(letter));
      result += escape;
    }
  }
  return result + '"';
}

/// Every failure throws a std::exception that names the file.
class Output {
 public:
  /// Creates the folder if it is missing.
  explicit Output(const std::string& folder) : folder_(std::filesystem::absolute(folder)) {
    std::filesystem::create_directories(folder_);
  }

  /// The path of a file that is about to be written, which report() will then list.
  std::filesystem::path add(const std::string& name) {
    names_ += (names_.empty() ? "" : " ") + name;
    return folder_ / name;
  }

  void write(const std::string& name, const std::string& text) {
    const std::string path = add(name).string();
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool written = file && std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (!file || std::fclose(file) != 0 || !written) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    }
  }

  /// Writes `name`.gp and, if gnuplot is installed, draws `name`.png of that size in pixels. The
  /// script runs inside the folder and reads CSV files by their bare names, columns by their
  /// headers. Line types 1 to 6 are colours that the colour-blind can tell apart.
  void plot(const std::string& name, int width, int height, const std::string& script) {
    const std::string size = std::to_string(width) + "," + std::to_string(height);
    write(name + ".gp", "set terminal pngcairo noenhanced font 'sans,10' size " + size +
                            "\nset output " + gnuplot_string(name + ".png") + style + script);
    if (run_gnuplot("./" + name + ".gp")) {
      names_ += " " + name + ".png";
    } else {
      lacks_gnuplot_ = true;
    }
  }

  /// Prints where the files went, and whether pictures are missing.
  void report() const {
    std::printf("Files in %s:\n  %s\n", folder_.c_str(), names_.c_str());
    if (lacks_gnuplot_) {
      std::printf("No pictures: gnuplot is not installed. With it, run `gnuplot *.gp` there.\n");
    }
  }

 private:
  static constexpr const char* style = R"(
reset
set datafile separator comma
set datafile columnheaders
set border 3 linecolor '#606060'
set tics nomirror
set grid linetype 1 linecolor '#e4e4e4'
set linetype 1 linecolor '#606060' linewidth 2
set linetype 2 linecolor '#56b4e9' linewidth 2
set linetype 3 linecolor '#0072b2' linewidth 2
set linetype 4 linecolor '#009e73' linewidth 2
set linetype 5 linecolor '#d55e00' linewidth 2
set linetype 6 linecolor '#e69f00' linewidth 2
)";

  /// False if there is no gnuplot. Neither a shell nor the script sees the folder's name.
  bool run_gnuplot(const std::string& script) const {
    constexpr int not_found = 127;
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
      if (chdir(folder_.c_str()) != 0) _exit(1);
      execlp("gnuplot", "gnuplot", script.c_str(), static_cast<char*>(nullptr));
      _exit(not_found);
    }
    int status = 0;
    const bool ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    if (ended && WEXITSTATUS(status) == not_found) return false;
    if (ended && WEXITSTATUS(status) == 0) return true;
    throw std::runtime_error("gnuplot failed on " + (folder_ / script).lexically_normal().string());
  }

  std::filesystem::path folder_;
  std::string names_;
  bool lacks_gnuplot_ = false;
};

}  // namespace example
