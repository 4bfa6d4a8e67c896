#include "src/readers/table/named_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/core/error.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/first_row.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t most_title_lines = 1000;

std::optional<ChosenColumns> as_header(const Records& line, const std::vector<std::string>& names) {
    if (line.filled() < names.size()) return std::nullopt;
    // One more name of an unnamed coordinate shows that the file is of a larger problem.
    if (names.front() == "x0" && std::ranges::count(line.cells(), fmt::format("x{}", names.size())) > 0)
        return std::nullopt;
    for (const bool is_marked : {false, true}) {
        TableOptions options;
        for (const std::string& name : names)
            options.columns.emplace_back(is_marked ? marked_as_text(name) : name);
        ChosenColumns columns = columns_under_header(line, options);
        if (!columns.fault && columns.names_found == names.size()) return columns;
    }
    return std::nullopt;
}

std::optional<ChosenColumns> find_header(std::string_view text, const std::vector<std::string>& names) {
    for (const char separator : separators_rarest_first) {
        for (Records line(text, separator); line.next() && line.line() <= most_title_lines;) {
            if (const auto comment = line.comment_above(); comment && !as_header(line, names)) {
                if (auto found = as_header(*comment, names)) return found;
            }
            if (line.filled() >= names.size() && count_cells(line, {}, {}).is_numeric()) break;
            if (auto found = as_header(line, names)) {
                // A title just above the header may hold the names too.
                const auto below = line.next() ? as_header(line, names) : std::nullopt;
                return below ? below : found;
            }
        }
    }
    return std::nullopt;
}

std::optional<double> place_of_word(std::string_view cell, const std::vector<std::string>& words) {
    const std::string text = unescaped(cell);
    auto word = std::ranges::find(words, text);
    if (word == words.end()) word = std::ranges::find(words, text, marked_as_text);
    if (word == words.end() && std::ranges::count(words, lowered(text), lowered) == 1)
        word = std::ranges::find(words, lowered(text), lowered);
    // A spreadsheet saves the word 1.0 as 1.
    if (const auto number = parse_number(text); number && word == words.end())
        word = std::ranges::find(words, number, parse_number);
    return word == words.end() ? std::nullopt : std::optional(static_cast<double>(word - words.begin()));
}

std::optional<double> place_as_number(std::string_view cell, const std::vector<std::string>& words) {
    const double number = parse_cell(cell, {}).value_or(-1);
    const bool is_place =
        number >= 0 && number < static_cast<double>(words.size()) && number == std::floor(number);
    return is_place ? std::optional(number) : std::nullopt;
}

class NamedPointReader {
  public:
    NamedPointReader(std::string_view text, const std::string& file, const ChosenColumns& columns,
                     const WordLists& words)
        : file_(file),
          header_(*columns.header),
          names_(header_.names()),
          columns_(columns.indices),
          words_(words),
          cells_(file, {}, names_) {
        Records row(text, header_.separator());
        row.skip_to(header_.line());
        row.expect_numbers_in(columns_with_comments());
        // Files that were joined have the header more than once.
        while (row.next()) {
            const bool is_units = rows_.empty() && words.size() < columns_.size() && holds_only_units(row);
            if (row.cells() != header_.cells() && !is_units) rows_.push_back(row);
        }
    }

    /// If no row is like a point under it, the line that was taken as the header is only a title.
    bool has_a_point() const {
        return std::ranges::any_of(rows_, [&](const Records& row) {
            return row.cells().size() >= header_.filled() &&
                   (!words_.empty() || count_cells(row, columns_, {}).is_numeric());
        });
    }

    Points read() && {
        for (const Records& row : rows_) {
            require_width(row);
            points_.lines.push_back(row.line());
        }
        const std::size_t dimensions = columns_.size();
        std::vector<double> numbers(rows_.size() * dimensions);
        for (std::size_t i = 0; i < dimensions; ++i) {
            const auto list = words_.find(static_cast<Index>(i));
            const bool as_places = list != words_.end() && holds_places(columns_[i], list->second);
            for (std::size_t k = 0; k < rows_.size(); ++k) {
                numbers[k * dimensions + i] = list == words_.end() || as_places
                                                  ? read_number(rows_[k], columns_[i])
                                                  : read_choice(rows_[k], columns_[i], list->second);
            }
        }
        if (const auto warning = cells_.check_thousands()) points_.warnings.push_back(*warning);
        points_.coordinates = {std::ssize(rows_), std::ssize(columns_), std::move(numbers)};
        return std::move(points_);
    }

  private:
    /// A # begins a comment, except in a column whose words hold one.
    std::vector<std::size_t> columns_with_comments() const {
        std::vector<std::size_t> columns(header_.filled() + 1);
        std::iota(columns.begin(), columns.end(), 0);
        for (const auto& [i, list] : words_) {
            if (std::ranges::any_of(list,
                                    [](const std::string& word) { return word.find('#') < word.size(); }))
                std::erase(columns, columns_[static_cast<std::size_t>(i)]);
        }
        return columns;
    }

    void require_width(const Records& row) const {
        const std::size_t width = header_.filled();
        if ((row.filled() <= width && row.cells().size() >= width) || omits_row_names(header_, row)) return;
        throw InputError(fmt::format(
            "{}:{}: the row has {} cells under a header of {}; give every column a cell, and put a name or a "
            "cell in quotes if it holds the separator",
            file_, row.line(), row.filled(), width));
    }

    std::string label_of(std::size_t column) const {
        return column_label(column, column < names_.size() ? names_[column] : "");
    }

    [[noreturn]] void refuse(const Records& row, std::size_t column, const std::string& wanted) const {
        throw InputError(fmt::format("{}:{}: {} in {} is not {} (columns count from 0)", file_, row.line(),
                                     in_quotes(row.cell(column)), label_of(column), wanted));
    }

    double read_number(const Records& row, std::size_t column) {
        const double number = cells_.read(row, column);
        if (!std::isfinite(number)) refuse(row, column, "a finite number");
        return number;
    }

    double read_choice(const Records& row, std::size_t column, const std::vector<std::string>& list) const {
        if (const auto place = place_of_word(row.cell(column), list)) return *place;
        if (const auto place = place_as_number(row.cell(column), list)) return *place;
        refuse(row, column, "one of " + listed_names(list));
    }

    /// Words may look like places. If the whole column could be either, it is taken as words, with a warning.
    bool holds_places(std::size_t column, const std::vector<std::string>& list) {
        const auto as_word = [&](const Records& row) { return place_of_word(row.cell(column), list); };
        const auto as_place = [&](const Records& row) { return place_as_number(row.cell(column), list); };
        if (std::ranges::count(rows_, std::optional<double>(), as_place) > 0) return false;
        if (std::ranges::find(rows_, std::optional<double>(), as_word) != rows_.end()) return true;
        if (!std::ranges::equal(rows_, rows_, {}, as_word, as_place)) {
            points_.warnings.push_back(fmt::format(
                "{}: {} is read as words, but could be their places in the list; if it is, write the words",
                file_, label_of(column)));
        }
        return false;
    }

    const std::string& file_;
    const Records& header_;
    std::vector<std::string> names_;
    const std::vector<std::size_t>& columns_;
    const WordLists& words_;
    CellReader cells_;
    std::vector<Records> rows_;
    Points points_;
};

}  // namespace

std::optional<Points> parse_named_points(std::string_view text, const std::string& file,
                                         const std::vector<std::string>& names, const WordLists& words) {
    const auto columns = names.empty() ? std::nullopt : find_header(text, names);
    if (!columns || (words.empty() && columns->header->filled() == names.size())) return std::nullopt;
    NamedPointReader reader(text, file, *columns, words);
    return reader.has_a_point() ? std::optional(std::move(reader).read()) : std::nullopt;
}

}  // namespace rookery
