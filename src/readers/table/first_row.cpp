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

class FirstRowFinder {
  public:
    FirstRowFinder(std::string_view text, char separator, const ChosenColumns& columns,
                   const TableOptions& options, const std::string& file)
        : text_(text), columns_(columns.indices), options_(options), file_(file), row_(text, separator) {
        row_.expect_numbers_in(columns_);
        header_ = columns.header;
        if (header_ && header_->line() >= options.lines.first) heading_.last_line_cells = header_->filled();
        row_.skip_to(std::max(options.lines.first, header_ ? header_->line() + 1 : 0));
    }

    FirstRow find() && {
        if (!move_to_first_row()) refuse_without_rows();
        const auto below_header = header_ ? above_.cbegin() : take_header();
        refuse_faulty_row(below_header);
        warn_of_possible_row(below_header);
        if (!above_.empty()) {
            heading_.last_line = above_.back().line();
            heading_.last_line_cells = above_.back().filled();
        }
        if (!header_) header_ = other_header();
        if (header_) heading_.names = header_->names();
        if (header_ && omits_row_names(*header_, row_)) heading_.names.emplace(heading_.names.begin());
        return {std::move(row_), std::move(heading_)};
    }

  private:
    using Line = std::vector<Records>::const_iterator;

    CellCounts counts(const Records& record) const { return count_cells(record, columns_, options_); }

    /// In any column, chosen or not.
    bool holds_number(const Records& record) const { return count_cells(record, {}, options_).numbers > 0; }

    /// The first of the record's cells that is read.
    std::string_view first_cell(const Records& record) const {
        const std::size_t column = columns_.empty() ? 0 : std::ranges::min(columns_);
        return column < record.cells().size() ? record.cells()[column] : "";
    }

    bool begins_with_number(const Records& record) const {
        return record.filled() > 1 && !first_cell(record).empty() && parse_cell(first_cell(record), options_);
    }

    /// A lone number, such as a year, above a wider header.
    bool is_numeric_title() const {
        Records following = row_;
        return !header_ && row_.filled() == 1 && following.next() && following.filled() > 1 &&
               !holds_number(following);
    }

    bool move_to_first_row() {
        while (above_.size() < most_lines_above && row_.next()) {
            // A title leaves the chosen columns empty too, but it stands above the header.
            const bool follows_header = header_ || (!above_.empty() && counts(above_.back()).texts > 0);
            const CellCounts found = counts(row_);
            if (found.is_numeric() && (found.numbers > 0 || follows_header) && !is_numeric_title())
                return true;
            above_.push_back(row_);
        }
        return false;
    }

    /// Reading the record as a row gives the error that names its first text.
    void refuse_text_in(const Records& record) const {
        const bool has_names = header_ && !omits_row_names(*header_, record);
        CellReader reader(file_, options_, has_names ? header_->names() : std::vector<std::string>{});
        for (std::size_t k = 0; k < (columns_.empty() ? record.filled() : columns_.size()); ++k)
            reader.read(record, columns_.empty() ? k : columns_[k]);
    }

    /// The rows are taken to be the lines of the commonest width among those that hold a number.
    [[noreturn]] void refuse_without_rows() const {
        std::map<std::size_t, std::size_t> lines_of_width;
        std::size_t most = 0;
        for (const Records& line : above_) {
            if (holds_number(line)) most = std::max(most, ++lines_of_width[line.filled()]);
        }
        for (const Records& line : above_) {
            if (holds_number(line) && lines_of_width[line.filled()] == most) refuse_text_in(line);
        }
        const bool is_cut = options_.lines.first > 1 || options_.lines.last < LineRange{}.last;
        throw InputError(fmt::format("{} holds no row of numbers{}", file_,
                                     is_cut ? fmt::format(" in {}lines", options_.key_prefix) : ""));
    }

    bool is_as_wide_as_rows(const Records& line) const {
        if (line.filled() >= row_.filled() && line.filled() <= row_.cells().size()) return true;
        // The rows may leave out a last column that is not chosen.
        const bool may_be_wider = !columns_.empty() && row_.separator() != ' ';
        return omits_row_names(line, row_) || (may_be_wider && line.filled() > row_.filled());
    }

    /// Results such as <LOD, or one word in every column, are unlikely names.
    bool reads_like_results(const Records& line) const {
        const auto& cells = line.cells();
        return first_cell(line).starts_with('<') ||
               (cells.size() > 1 && std::ranges::count(cells, cells[0]) == std::ssize(cells));
    }

    bool may_be_header(const Records& line) const {
        return !holds_number(line) && is_as_wide_as_rows(line) && !reads_like_results(line);
    }

    /// The header among these lines, and the first line of the run of possible headers that ends with the
    /// last one. A title of few cells, or of words between spaces, can be as wide as the rows by chance, so
    /// the last of the run is taken then. Otherwise the first is, and the others hold units.
    std::pair<Line, Line> header_among(const std::vector<Records>& lines) const {
        const auto found = std::find_if(lines.rbegin(), lines.rend(),
                                        [&](const Records& line) { return may_be_header(line); });
        if (found == lines.rend()) return {lines.end(), lines.end()};
        // Between spaces, an earlier line of prose may have the right count of words by chance.
        const auto is_prose = [&](const Records& line) { return line.filled() > row_.filled(); };
        if (row_.separator() == ' ' && std::any_of(found.base(), lines.end(), is_prose))
            return {lines.end(), lines.end()};
        const auto last = std::prev(found.base());
        auto first = last;
        while (first != lines.begin() && may_be_header(first[-1]) && first[-1].line() + 1 == first->line())
            --first;
        return {row_.filled() <= 2 || row_.separator() == ' ' ? last : first, first};
    }

    /// Returns the first line that has a possible header above it.
    Line take_header() {
        const auto [header, first] = header_among(above_);
        if (header == above_.end()) return header;
        header_ = *header;
        return first + 1;
    }

    /// A header may also hold a number, be a comment, or stand above the chosen lines.
    std::optional<Records> other_header() const {
        if (!above_.empty() && is_as_wide_as_rows(above_.back())) return above_.back();
        if (auto comment = row_.comment_above(); comment && may_be_header(*comment)) return comment;
        std::vector<Records> unread;
        for (Records line(through_line(text_, options_.lines.first - 1), row_.separator()); line.next();) {
            if (!holds_number(line)) unread.push_back(line);
        }
        const auto header = header_among(unread).first;
        return header != unread.end() ? std::optional(*header) : std::nullopt;
    }

    /// A row with a slip or a label in it must not pass for a title. A title may hold a number or two.
    bool looks_like_data(const Records& line) const {
        const std::size_t numbers = counts(line).numbers;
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

    void refuse_faulty_row(Line below_header) const {
        const auto is_partly_numbers = [&](const Records& line) {
            return line.filled() == row_.filled() && holds_number(line);
        };
        // These lines lead up to the first row without a break, and are like it.
        auto like_rows = above_.end();
        while (like_rows != above_.begin() && looks_like_data(like_rows[-1])) --like_rows;
        const auto past_units = std::find_if_not(below_header, above_.end(), [&](const Records& line) {
            return may_be_header(line) && !looks_like_data(line);
        });
        if (std::all_of(past_units, above_.end(), is_partly_numbers))
            like_rows = std::min(like_rows, past_units);
        for (auto line = above_.begin(); line != above_.end(); ++line) {
            if (line >= like_rows ||
                (line >= below_header && begins_with_number(*line) && line->filled() <= row_.filled())) {
                refuse_text_in(*line);
            }
        }
    }

    void warn_of_possible_row(Line below_header) {
        const auto line = std::find_if(above_.cbegin(), below_header, [&](const Records& title) {
            return begins_with_number(title) || reads_like_results(title);
        });
        if (line == above_.end()) return;
        const std::string advice =
            options_.key_prefix.empty()
                ? "remove it, or make it a comment with #"
                : fmt::format("if it is not, set {0}lines={1}.., and if it is, put its words in {0}missing",
                              options_.key_prefix, row_.line());
        heading_.warning =
            fmt::format("{}:{}: the line that begins with {} is passed over, but may be a row of data; {}",
                        file_, line->line(), in_quotes(line->cells()[0]), advice);
    }

    std::string_view text_;
    const std::vector<std::size_t>& columns_;
    const TableOptions& options_;
    const std::string& file_;
    Records row_;
    std::vector<Records> above_;  ///< The chosen lines above the first row, and below a header found by name.
    std::optional<Records> header_;
    Heading heading_;
};

}  // namespace

FirstRow find_first_row(std::string_view text, char separator, const ChosenColumns& columns,
                        const TableOptions& options, const std::string& file) {
    return FirstRowFinder(text, separator, columns, options, file).find();
}

}  // namespace rookery
