// Reads a recording from a table, as a robot writes it or a spreadsheet saves it.
#pragma once

#include <charconv>
#include <fstream>
#include <linkwork/identification/recording.hpp>
#include <linkwork/model/model.hpp>

namespace fitting {

namespace lw = linkwork;

class LogFile {
 public:
  LogFile(const std::string& path, const lw::Model<>& robot)
      : path_(path), robot_(robot), file_(path, std::ios::binary) {
    if (!file_) refuse("the file cannot be opened");
  }

  lw::Recording read() && {
    find_header();
    std::vector<double> numbers;
    while (next_row()) {
      if (std::ranges::all_of(cells_, &std::string::empty)) continue;
      // Cells under no name would mean that the others have slipped out of their columns.
      const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
      if (cells_.size() < header_.size() ||
          std::any_of(cells_.begin() + std::ssize(header_), cells_.end(), is_filled)) {
        refuse_line("it has " + std::to_string(cells_.size()) + " cells, but the header has " +
                    std::to_string(header_.size()));
      }
      for (const std::size_t column : columns_) numbers.push_back(number_in(column));
      if (numbers.size() > most_numbers) refuse("it has more than 200,000,000 numbers");
    }
    const Eigen::Index n = robot_.dof(), width = std::ssize(columns_);
    const auto table = Eigen::MatrixXd::Map(numbers.data(), width, std::ssize(numbers) / width);
    return {table.row(0).transpose(), table.middleRows(1, n), table.middleRows(1 + n, n),
            table.bottomRows(width - 1 - 2 * n), path_};
  }

 private:
  using Words = std::initializer_list<const char*>;
  static constexpr std::size_t most_numbers = 200'000'000;

  [[noreturn]] void refuse(const std::string& why) const {
    throw std::runtime_error(path_ + ": " + why);
  }
  [[noreturn]] void refuse_line(const std::string& why) const {
    refuse("line " + std::to_string(line_number_) + ": " + why);
  }

  /// Its letters and digits in lower case, up to a unit in brackets.
  static std::string key_of(std::string_view name) {
    std::string key;
    for (std::size_t i = 0; i < name.size(); ++i) {
      const auto letter = static_cast<unsigned char>(name[i]);
      const bool is_index =
          i + 1 < name.size() && std::isdigit(static_cast<unsigned char>(name[i + 1])) != 0;
      if ((letter == '[' || letter == '(') && !is_index) break;
      if (std::isalnum(letter) != 0) key += static_cast<char>(std::tolower(letter));
    }
    return key;
  }

  bool next_line() {
    line_.clear();
    int letter = file_.rdbuf()->sbumpc();
    if (letter == EOF) return false;
    ++line_number_;
    for (bool is_quoted = false; letter != EOF && (is_quoted || (letter != '\n' && letter != '\r'));
         letter = file_.rdbuf()->sbumpc()) {
      if (letter == 0) refuse("it is not text in UTF-8; save it as CSV in UTF-8");
      if (line_.size() > 1'000'000)
        refuse_line("it is over 1 MB long; is a quotation mark not closed?");
      is_quoted = is_quoted != (letter == '"');
      line_ += static_cast<char>(letter);
    }
    if (letter == '\r' && file_.rdbuf()->sgetc() == '\n') file_.rdbuf()->sbumpc();
    return true;
  }

  void split() {
    cells_.assign(1, {});
    for (bool is_quoted = false; const char letter : line_) {
      if (letter == '"') {
        is_quoted = !is_quoted;
      } else if (letter == separator_ && !is_quoted) {
        cells_.emplace_back();
      } else if (letter != ' ' || !cells_.back().empty()) {
        cells_.back() += letter;
      }
    }
    for (std::string& cell : cells_) cell.erase(cell.find_last_not_of(' ') + 1);
  }

  bool next_row() {
    if (!next_line()) return false;
    split();
    return true;
  }

  /// The header is the first row that names the time and has room for q and tau.
  void find_header() {
    while (line_number_ < 100 && next_line()) {
      for (const char separator : {',', ';', '\t'}) {
        separator_ = separator;
        split();
        while (cells_.size() > 1 && cells_.back().empty()) cells_.pop_back();
        header_ = cells_;
        const auto time = column_named({"time", "t", "timestamp"});
        if (time && header_.size() >= 3) return find_columns(*time);
      }
    }
    refuse(
        "no row of its first 100 is a header with a column named time, between commas, semicolons "
        "or tabs");
  }

  std::optional<std::size_t> column_named(const std::vector<std::string>& keys) const {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < header_.size(); ++i) {
      if (std::ranges::count(keys, key_of(header_[i])) == 0) continue;
      if (found)
        refuse_line("the columns '" + header_[*found] + "' and '" + header_[i] +
                    "' name the same thing");
      found = i;
    }
    return found;
  }

  void find_columns(std::size_t time) {
    const Words positions{"q", "pos", "position"}, torques{"tau", "torque", "effort"},
        velocities{"v", "qd", "dq", "vel", "velocity"};
    const auto numbered = [&](Words words, int number, const std::string& joint) {
      std::vector<std::string> keys;
      for (const std::string word : words) {
        keys.push_back(word + std::to_string(number));
        if (!joint.empty()) keys.insert(keys.end(), {word + joint, joint + word});
      }
      return column_named(keys);
    };
    const int n = robot_.dof(), first = numbered(positions, 0, "") ? 0 : 1;
    if (const auto extra = numbered(positions, first + n, ""))
      refuse_line("it has the column '" + header_[*extra] + "', but the robot has " +
                  std::to_string(n) + " coordinates");

    columns_ = {time};
    for (const Words words : {positions, torques, velocities}) {
      std::string missing;
      const std::size_t before = columns_.size();
      for (int k = n; k-- > 0;) {
        const std::string joint(robot_.coordinate_name(k)), word = *words.begin();
        const auto column = numbered(words, first + k, key_of(joint));
        if (column)
          columns_.insert(columns_.begin() + static_cast<std::ptrdiff_t>(before), *column);
        if (!column)
          missing.assign(word)
              .append(std::to_string(first + k))
              .append(" or ")
              .append(word)
              .append("_")
              .append(joint);
      }
      const bool is_left_out = words.begin() == velocities.begin() && columns_.size() == before;
      if (!missing.empty() && !is_left_out) refuse_line("it has no column named " + missing);
    }
    for (const std::size_t column : columns_) check_unit(header_[column]);
  }

  void check_unit(const std::string& name) const {
    const std::size_t bracket = name.find_last_of("[(");
    const std::string unit = bracket == name.npos ? "" : key_of(name.substr(bracket + 1));
    const std::vector<std::string> si{"", "s", "sec", "seconds", "rad", "rads", "m", "n", "nm"};
    const bool is_speed = unit == "ms" && name.find('/') != name.npos;
    const bool is_index = unit.find_first_not_of("0123456789") == unit.npos;
    if ((std::ranges::count(si, unit) == 0 && !is_speed && !is_index) ||
        name.find("°") != name.npos)
      refuse_line("the column '" + name + "' must be in s, rad, m, N m or N");
  }

  /// A file keeps to one decimal mark, so that neither can be taken for a mark of thousands.
  double number_in(std::size_t column) {
    std::string cell = cells_[column];
    if (cell.starts_with('+')) cell.erase(0, 1);
    if (const std::size_t mark = cell.find_first_of(".,"); mark != cell.npos) {
      if (decimal_mark_ == 0) decimal_mark_ = cell[mark];
      if (cell[mark] != decimal_mark_)
        refuse_line("'" + cells_[column] + "' has another decimal mark than the numbers before it");
      cell[mark] = '.';
    }
    double number = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    if (error != std::errc() || end != cell.data() + cell.size() || !std::isfinite(number))
      refuse_line("'" + cells_[column].substr(0, 40) + "' in the column '" + header_[column] +
                  "' is not a finite number");
    return number;
  }

  std::string path_;
  const lw::Model<>& robot_;
  std::ifstream file_;
  std::string line_;
  long line_number_ = 0;
  char separator_ = ',', decimal_mark_ = 0;
  std::vector<std::string> header_, cells_;
  std::vector<std::size_t> columns_;  ///< Those of the time, q, tau and any v.
};

}  // namespace fitting
