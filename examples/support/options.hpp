// Command-line options of the form `--name value`, `--name=value` or `--flag`.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace example {

/// Binds options to variables, whose values at that time are the defaults that --help shows.
class Options {
 public:
  /// `summary` opens the help text.
  explicit Options(std::string summary) : summary_(std::move(summary)) {}

  void flag(const std::string& name, const std::string& help, bool& value) {
    options_.push_back({name, "", help, [&value](const std::string&) { value = true; }});
  }

  void text(const std::string& name, const std::string& placeholder, const std::string& help,
            std::string& value) {
    options_.push_back({name, placeholder, with_default(help, value),
                        [&value](const std::string& word) { value = word; }});
  }

  /// A number from `least` to `most`. A default of NaN stands for "not given".
  void number(const std::string& name, const std::string& placeholder, const std::string& help,
              double& value, double least, double most) {
    const auto set = [=, &value](const std::string& word) {
      char* end = nullptr;
      value = std::strtod(word.c_str(), &end);
      if (*end != '\0' || !(value >= least && value <= most)) {
        refuse(name, "a number from " + shown(least) + " to " + shown(most), word);
      }
    };
    options_.push_back(
        {name, placeholder, with_default(help, std::isnan(value) ? "" : shown(value)), set});
  }

  /// One of `words`.
  void choice(const std::string& name, const std::string& help, std::string& value,
              const std::vector<std::string>& words) {
    std::string list;
    for (const std::string& word : words) list += (list.empty() ? "" : "|") + word;
    const auto set = [=, &value](const std::string& word) {
      if (std::find(words.begin(), words.end(), word) == words.end()) refuse(name, list, word);
      value = word;
    };
    options_.push_back({name, list, with_default(help, value), set});
  }

  /// An option that may be repeated. `take` gets each value.
  void each(const std::string& name, const std::string& placeholder, const std::string& help,
            std::function<void(const std::string&)> take) {
    options_.push_back({name, placeholder, help, std::move(take)});
  }

  /// Accepts one word that is no option, such as a file's name.
  void operand(std::string& value) { operand_ = &value; }

  /// Accepts any number of words that are no options.
  void operands(std::vector<std::string>& values) { operands_ = &values; }

  /// Sets the variables. Returns false after printing the help for --help or -h, and throws
  /// std::invalid_argument for a bad option.
  [[nodiscard]] bool parse(int argc, const char* const* argv) const {
    for (int i = 1; i < argc; ++i) {
      const std::string word = argv[i];
      if (word == "--help" || word == "-h") {
        print_help();
        return false;
      }
      if (operand_ != nullptr && operand_->empty() && !word.starts_with('-')) {
        *operand_ = word;
        continue;
      }
      if (operands_ != nullptr && !word.starts_with('-')) {
        operands_->push_back(word);
        continue;
      }
      const std::size_t equals = word.find('=');
      const Option& option = find(word.substr(0, equals));
      std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
      if (option.placeholder.empty()) {
        if (equals != std::string::npos) refuse(option.name, "no value", value);
      } else {
        if (equals == std::string::npos && i + 1 < argc) value = argv[++i];
        if (value.empty()) throw std::invalid_argument(option.name + " needs a value");
      }
      option.set(value);
    }
    return true;
  }

 private:
  struct Option {
    std::string name;
    std::string placeholder;  ///< Empty for a flag.
    std::string help;
    std::function<void(const std::string&)> set;
  };

  [[noreturn]] static void refuse(const std::string& name, const std::string& wanted,
                                  const std::string& word) {
    throw std::invalid_argument(name + " takes " + wanted + ", not '" + word + "'");
  }

  static std::string shown(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%g", number);
    return digits;
  }

  static std::string with_default(const std::string& help, const std::string& value) {
    return value.empty() ? help : help + " Default: " + value + ".";
  }

  const Option& find(const std::string& name) const {
    for (const Option& option : options_) {
      if (option.name == name) return option;
    }
    throw std::invalid_argument("unknown option '" + name + "'; --help lists the options");
  }

  void print_help() const {
    std::printf("%s\n\nOptions:\n", summary_.c_str());
    for (const Option& option : options_) {
      std::printf("  %s %s\n      %s\n", option.name.c_str(), option.placeholder.c_str(),
                  option.help.c_str());
    }
    std::printf("  --help\n      Print this text.\n");
  }

  std::string summary_;
  std::vector<Option> options_;
  std::string* operand_ = nullptr;
  std::vector<std::string>* operands_ = nullptr;
};

}  // namespace example
