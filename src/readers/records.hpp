// Splits delimited text into records of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rookery {

/// A separator of ' ' stands for any run of spaces and tabs.
class Records {
  public:
    /// With `labels`, a first cell is any text, such as #12 or Room # 5.
    Records(std::string_view text, char separator, bool labels = false)
        : rest_(text), separator_(separator), labels_(labels) {}

    /// Moves to the next record that has anything in it and is no comment (#). False at the end.
    bool next();

    /// Without their quotes and outer spaces. A doubled quote inside stays doubled: see unescaped().
    const std::vector<std::string_view>& cells() const { return cells_; }

    /// The cells up to the last that is not empty.
    std::size_t filled() const;

    char separator() const { return separator_; }

    /// Where the record starts, from 1.
    std::size_t line() const { return line_; }

  private:
    bool starts_with_label() const;
    void read_record();
    std::string_view read_cell();
    bool is_separator(char c) const { return c == separator_ || (separator_ == ' ' && c == '\t'); }
    void skip_spaces();

    std::string_view rest_;
    char separator_;
    bool labels_;
    std::size_t line_ = 0;
    std::size_t next_line_ = 1;
    std::vector<std::string_view> cells_;
};

std::string unescaped(std::string_view cell);

}  // namespace rookery
