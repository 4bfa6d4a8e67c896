#include "src/readers/table/first_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "kernels/core/error.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t most_lines_above = 100'000;

bool is_in_brackets(std::string_view cell) {
    return (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']'));
}

/// Accountants write a negative number so, as in (.5) or ($20).
bool is_number_in_brackets(std::string_view cell) {
    const auto first = std::ranges::find_if(cell, [](unsigned char c) { return std::isalnum(c) != 0; });
    return is_in_brackets(cell) && first != cell.end() && std::isdigit(*first) != 0;
}

class FirstRowFinder {
  public:
    FirstRowFinder(std::string_view text, char separator, const ChosenColumns& columns,
                   const TableOptions& options, const std::string& file)
        : text_(text), columns_(columns.indices), options_(options), file_(file), row_(text, separator) {
        row_.expect_numbers_in(columns_);
        header_ = columns.header;
        row_.skip_to(std::max(options.lines.first, header_ ? header_->line() + 1 : 0));
    }

    FirstRow find() && {
        while (true) {
            if (above_.size() == most_lines_above || !row_.next()) refuse_without_rows();
            if (is_first_row()) break;
            above_.push_back(row_);
        }
        const auto below_header = header_ ? above_.cbegin() : take_header();
        refuse_faulty_row(below_header);
        TableHeading heading{
            {}, above_.empty() ? 0 : above_.back().filled(), possible_row_warning(below_header)};
        if (!header_) header_ = unusual_header();
        // A line of units often stands between the names and the rows.
        for (const Records& line : above_) {
            if (header_ && may_be_header(line) && used_names_in(line) > used_names_in(*header_))
                header_ = line;
        }
        if (header_) heading.names = header_->names();
        if (header_ && omits_row_names(*header_, row_)) heading.names.emplace(heading.names.begin());
        return {std::move(row_), std::move(heading)};
    }

  private:
    using LineIterator = std::vector<Records>::const_iterator;

    bool begins_with_number(const Records& line) const {
        const std::size_t column = columns_.empty() ? 0 : std::ranges::min(columns_);
        return line.filled() > 1 && count_cells(line, {column}, options_).numbers > 0;
    }

    bool is_as_wide_as_rows(const Records& line) const {
        return (line.filled() >= row_.filled() && line.filled() <= row_.cells().size()) ||
               omits_row_names(line, row_);
    }

    bool may_be_header(const Records& line) const {
        return !holds_number(line, options_) && is_as_wide_as_rows(line);
    }

    std::ptrdiff_t used_names_in(const Records& line) const {
        if (options_.used_names.empty()) return 0;
        return std::ranges::count_if(line.names(),
                                     [&](const std::string& name) { return is_used(name, options_); });
    }

    /// Whether the row's chosen columns hold only text in the line above, and numbers next below it.
    bool stands_between_names_and_numbers() const {
        if (above_.empty() || count_cells(above_.back(), columns_, options_).texts < columns_.size())
            return false;
        for (Records below = row_; below.next();) {
            const CellCounts counts = count_cells(below, columns_, options_);
            if (counts.numbers + counts.texts > 0) return counts.is_numeric();
        }
        return false;
    }

    bool is_first_row() const {
        const CellCounts counts = count_cells(row_, columns_, options_);
        if (header_ || !counts.is_numeric()) return counts.is_numeric();
        if (counts.numbers == 0 && options_.has_coded_columns) return stands_between_names_and_numbers();
        // A lone number, such as a year, is a title if a wider header follows it.
        Records next = row_;
        return counts.numbers > 0 &&
               !(row_.filled() == 1 && next.next() && next.filled() > 1 && !holds_number(next, options_));
    }

    /// The header is the last line of text that is as wide as the rows. Returns the line below it.
    LineIterator take_header() {
        for (auto line = above_.crbegin(); line != above_.crend(); ++line) {
            if (may_be_header(*line)) {
                header_ = *line;
                return line.base();
            }
            // Between spaces, a line of prose further up may have the right count of words by chance.
            if (row_.separator() == ' ' && line->filled() > row_.filled()) break;
        }
        return above_.cend();
    }

    /// A header may also hold a number, be a comment, or stand above the chosen lines.
    std::optional<Records> unusual_header() const {
        if (!above_.empty() && is_as_wide_as_rows(above_.back())) return above_.back();
        if (auto comment = row_.comment_above(); comment && may_be_header(*comment)) return comment;
        std::optional<Records> header;
        for (Records line(through_line(text_, options_.lines.first - 1), row_.separator()); line.next();) {
            if (may_be_header(line) && (!header || used_names_in(line) >= used_names_in(*header)))
                header = line;
        }
        return header;
    }

    /// Reading the line as a row gives the error that names its first text.
    void refuse_text_in(const Records& line) const {
        const bool has_names = header_ && !omits_row_names(*header_, line);
        CellReader reader(file_, options_, has_names ? header_->names() : std::vector<std::string>{});
        std::vector<double> numbers;
        reader.read_row(line, columns_, numbers);
    }

    /// The rows are taken to be the lines of the commonest width among those that hold a number.
    [[noreturn]] void refuse_without_rows() const {
        std::map<std::size_t, std::size_t> lines_of_width;
        std::size_t most = 0;
        for (const Records& line : above_) {
            if (holds_number(line, options_)) most = std::max(most, ++lines_of_width[line.filled()]);
        }
        for (const Records& line : above_) {
            if (holds_number(line, options_) && lines_of_width[line.filled()] == most) refuse_text_in(line);
        }
        throw InputError(
            fmt::format("{} holds no row of numbers{}", file_,
                        options_.lines == LineRange{} ? "" : " in " + options_.key_prefix + "lines"));
    }

    /// A row with a typing error or a label in it must not pass for a title. A title may hold a number or
    /// two.
    bool looks_like_data(const Records& line) const {
        const std::size_t numbers = count_cells(line, columns_, options_).numbers;
        const std::size_t width = row_.filled();
        if (line.filled() == width && width > 1)
            return 2 * numbers >= (columns_.empty() ? width : columns_.size());
        if (line.filled() > 1) {
            return (numbers >= 2 && 2 * numbers > line.filled()) ||
                   (numbers >= width && parse_cell(line.cells()[0], options_) && line.filled() == width + 1);
        }
        const std::string_view cell = line.cells()[0];
        const auto digits = std::ranges::count_if(cell, [](unsigned char c) { return std::isdigit(c) != 0; });
        const auto strays =
            std::ssize(cell) - digits - std::ranges::count(cell, '.') - std::ranges::count(cell, '-');
        return width == 1 &&
               (cell.starts_with('#') || (strays <= 3 && digits >= std::max<std::ptrdiff_t>(strays, 2)));
    }

    /// A line is plainly a row if it begins with a number below the header, or if it and all the lines down
    /// to the first row are like rows.
    void refuse_faulty_row(LineIterator below_header) const {
        auto like_rows = above_.end();
        while (like_rows != above_.begin() && looks_like_data(like_rows[-1])) --like_rows;
        const auto is_partly_numbers = [&](const Records& line) {
            return line.filled() == row_.filled() && holds_number(line, options_);
        };
        if (std::all_of(below_header, above_.end(), is_partly_numbers))
            like_rows = std::min(like_rows, below_header);
        for (auto line = above_.begin(); line != above_.end(); ++line) {
            if (line >= like_rows ||
                (line >= below_header && begins_with_number(*line) && line->filled() <= row_.filled())) {
                refuse_text_in(*line);
            }
        }
    }

    /// A line may be a row if it stands below a possible header, or begins like a number, (5) or <LOD.
    std::optional<std::string> possible_row_warning(LineIterator below_header) const {
        for (auto line = above_.begin(); line != above_.end(); ++line) {
            if (holds_only_units(*line)) continue;
            const bool follows_possible_header = line + 1 == below_header && line != above_.begin() &&
                                                 may_be_header(line[-1]) &&
                                                 line[-1].line() + 1 == line->line();
            if (line < below_header && !follows_possible_header && !begins_with_number(*line) &&
                !line->cells()[0].starts_with('<') && !is_number_in_brackets(line->cells()[0])) {
                continue;
            }
            const std::string advice =
                options_.key_prefix.empty()
                    ? "if it is, mend it, and if it is not, keep no text but one header"
                    : fmt::format(
                          "if it is not, set {0}lines={1}.., and if it is, put its words in {0}missing",
                          options_.key_prefix, row_.line());
            return fmt::format(
                "{}:{}: the line that begins with {} is not read as data, but may be a row; {}", file_,
                line->line(), in_quotes(line->cells()[0]), advice);
        }
        return std::nullopt;
    }

    std::string_view text_;
    const std::vector<std::size_t>& columns_;
    const TableOptions& options_;
    const std::string& file_;
    Records row_;
    /// The chosen lines above the first row. They begin below the header if that was found by its names.
    std::vector<Records> above_;
    std::optional<Records> header_;
};

}  // namespace

bool holds_only_units(const Records& line) {
    return std::ranges::all_of(line.cells(), [](std::string_view cell) {
        return cell.empty() || (is_in_brackets(cell) && !is_number_in_brackets(cell));
    });
}

FirstRow find_first_row(std::string_view text, char separator, const ChosenColumns& columns,
                        const TableOptions& options, const std::string& file) {
    return FirstRowFinder(text, separator, columns, options, file).find();
}

}  // namespace rookery
