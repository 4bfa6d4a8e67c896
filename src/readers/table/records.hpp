// Splits delimited text into records of cells.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rookery {

/// Where two separators suit a file equally, the earlier one wins.
inline constexpr std::array separators{',', ';', '\t', ' ', '|'};

/// This order is for files whose cells may hold any text, and so may hold commas and spaces.
inline constexpr std::array separators_rarest_first{'\t', ';', '|', ',', ' '};

/// A separator of ' ' stands for any run of spaces and tabs.
class Records {
  public:
    /// With `labels`, a first cell is any text, such as #12 or Room # 5.
    Records(std::string_view text, char separator, bool labels = false)
        : rest_(text), separator_(separator), labels_(labels) {}

    /// Lets every other column hold any text, so that a # in it begins no comment. An empty list stands for
    /// every column.
    void expect_numbers_in(std::vector<std::size_t> columns);

    /// Passes over all that lies before this line, without reading it.
    void skip_to(std::size_t line);

    /// Moves to the next record that has anything in it and is no comment (#). Returns false at the end.
    bool next();

    /// The cells have lost their quotes and outer spaces. A doubled quote stays doubled until unescaped().
    const std::vector<std::string_view>& cells() const { return cells_; }

    /// Returns an empty cell if the record ends before this column.
    std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }

    /// The count of cells up to the last that is not empty.
    std::size_t filled() const;

    /// The filled cells, each as cell_as_name() gives it.
    std::vector<std::string> names() const;

    bool starts_in_quotes() const { return starts_in_quotes_; }

    /// The last comment between the previous record and this one, as a record. NumPy writes a header so.
    std::optional<Records> comment_above() const;

    char separator() const { return separator_; }

    /// The line on which the record starts, counted from 1.
    std::size_t line() const { return line_; }

  private:
    bool starts_with_label() const;
    bool holds_text(std::size_t column) const;
    void skip_line();
    void read_record();
    std::string_view read_cell();
    bool is_separator(char c) const { return c == separator_ || (separator_ == ' ' && c == '\t'); }
    void skip_spaces();

    std::string_view rest_;
    char separator_;
    bool labels_;
    std::vector<std::size_t> numeric_columns_;
    std::size_t line_ = 0;
    std::size_t next_line_ = 1;
    std::vector<std::string_view> cells_;
    bool starts_in_quotes_ = false;
    std::string_view comment_;
    std::size_t comment_line_ = 0;
};

/// Turns each doubled quote into a single one.
std::string unescaped(std::string_view cell);

/// Unescapes the cell, and puts it on one line.
std::string cell_as_name(std::string_view cell);

/// The text up to the end of this line, which counts from 1.
std::string_view through_line(std::string_view text, std::size_t last);

}  // namespace rookery
