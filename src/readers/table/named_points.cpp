#include "src/readers/table/named_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/column_choice.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t most_title_lines = 100;

/// The header is the last line with all the names, since a title may hold them too.
std::optional<ChosenColumns> find_header(std::string_view text, const std::vector<std::string>& names) {
    std::array<TableOptions, 2> spellings;
    for (const std::string& name : names) {
        spellings[0].columns.emplace_back(name);
        spellings[1].columns.emplace_back(marked_as_text(name));
    }
    // The front of a larger problem with unnamed coordinates begins with the same names.
    const std::string next_unnamed = fmt::format("x{}", names.size());
    const bool may_be_unnamed = names.front() == "x0";
    std::optional<ChosenColumns> found;
    for (const char separator : separators_rarest_first) {
        for (Records line(text, separator); line.next() && line.line() <= most_title_lines;) {
            if (line.filled() < names.size() || holds_number(line, {})) continue;
            if (may_be_unnamed && std::ranges::count(line.cells(), next_unnamed) > 0) continue;
            for (const TableOptions& options : spellings) {
                ChosenColumns columns = columns_under_header(line, options);
                if (!columns.fault && columns.names_found == names.size()) found = std::move(columns);
            }
        }
        if (found) break;
    }
    return found;
}

std::optional<std::size_t> place_of_word(std::string_view cell, const std::vector<std::string>& words) {
    const std::string text = unescaped(cell);
    auto word = std::ranges::find(words, text);
    if (word == words.end()) word = std::ranges::find(words, text, marked_as_text);
    if (word == words.end()) word = std::ranges::find(words, lowered(text), lowered);
    // A spreadsheet saves the word 1.0 as 1.
    if (const auto number = parse_number(text); number && word == words.end())
        word = std::ranges::find(words, number, parse_number);
    return word == words.end() ? std::nullopt : std::optional<std::size_t>(word - words.begin());
}

class NamedPointReader {
  public:
    NamedPointReader(const std::string& file, const ChosenColumns& columns, const WordLists& words)
        : file_(file),
          header_(*columns.header),
          columns_(columns.indices),
          words_(words),
          above_rows_(header_),
          cells_(file, {}, header_.names()) {
        // The list must not be empty, which would stand for every column.
        std::vector<std::size_t> numeric{ChosenColumns::absent};
        for (Index i = 0; i < std::ssize(columns_); ++i) {
            if (!words.contains(i)) numeric.push_back(column_of(i));
        }
        above_rows_.expect_numbers_in(std::move(numeric));
    }

    bool is_plain_sheet() const {
        const bool has_other_columns = header_.filled() > columns_.size();
        for (Records row = above_rows_; (has_other_columns || !words_.empty()) && row.next();) {
            if (has_other_columns && row.filled() > columns_.size() &&
                count_cells(row, columns_, {}).is_numeric())
                return false;
            for (const auto& [i, list] : words_) {
                if (place_of_word(row.cell(column_of(i)), list)) return false;
            }
        }
        return true;
    }

    Points read() && {
        std::vector<double> numbers;
        for (Records row = above_rows_; row.next();) {
            if (row.filled() > header_.filled() && !omits_row_names(header_, row)) {
                refuse(row,
                       fmt::format("the row has {} cells under a header of {}; put a cell in quotes if it "
                                   "holds the separator",
                                   row.filled(), header_.filled()));
            }
            for (Index i = 0; i < std::ssize(columns_); ++i)
                numbers.push_back(words_.contains(i) ? read_choice(row, i) : read_number(row, i));
            points_.lines.push_back(row.line());
        }
        if (const auto warning = cells_.check_thousands()) points_.warnings.push_back(*warning);
        points_.coordinates = {std::ssize(points_.lines), std::ssize(columns_), std::move(numbers)};
        return std::move(points_);
    }

  private:
    std::size_t column_of(Index i) const { return columns_[static_cast<std::size_t>(i)]; }

    [[noreturn]] void refuse(const Records& row, const std::string& cause) const {
        throw InputError(fmt::format("{}:{}: {}", file_, row.line(), cause));
    }

    std::string cell_in_a_message(const Records& row, Index i) const {
        return fmt::format("{} in column {} (columns count from 0)", in_quotes(row.cell(column_of(i))),
                           column_of(i));
    }

    double read_number(const Records& row, Index i) {
        const double number = cells_.read(row, column_of(i));
        if (!std::isfinite(number)) refuse(row, cell_in_a_message(row, i) + " is not a finite number");
        return number;
    }

    double read_choice(const Records& row, Index i) {
        const std::vector<std::string>& list = words_.at(i);
        const std::string_view cell = row.cell(column_of(i));
        const auto word = place_of_word(cell, list);
        const double number = parse_cell(cell, {}).value_or(-1);
        const bool is_place =
            number >= 0 && number < static_cast<double>(list.size()) && number == std::floor(number);
        if (!word && !is_place)
            refuse(row, fmt::format("{} is not one of {}", cell_in_a_message(row, i), listed_names(list)));
        if (!word) return number;
        const auto place = static_cast<double>(*word);
        if (is_place && number != place && points_.warnings.empty()) {
            points_.warnings.push_back(
                fmt::format("{}:{}: {} is read as a word; if it is a place in the list, remove the header",
                            file_, row.line(), cell_in_a_message(row, i)));
        }
        return place;
    }

    const std::string& file_;
    const Records& header_;
    const std::vector<std::size_t>& columns_;
    const WordLists& words_;
    Records above_rows_;
    CellReader cells_;
    Points points_;
};

}  // namespace

std::optional<Points> parse_named_points(std::string_view text, const std::string& file,
                                         const std::vector<std::string>& names, const WordLists& words) {
    const auto columns = names.empty() ? std::nullopt : find_header(text, names);
    if (!columns) return std::nullopt;
    NamedPointReader reader(file, *columns, words);
    return reader.is_plain_sheet() ? std::nullopt : std::optional(std::move(reader).read());
}

}  // namespace rookery
