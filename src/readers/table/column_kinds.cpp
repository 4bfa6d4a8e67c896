#include "src/readers/table/column_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "kernels/core/error.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/moment.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t rows_to_judge = 500;

/// What the cells of one column hold, leaving out those with no value.
struct Census {
    std::size_t numbers = 0;
    std::size_t dates = 0;
    std::size_t clocks = 0;
    std::size_t words = 0;
    std::size_t others = 0;  ///< These may be measurements, such as 12%, 3 mM, <LOD or 24/12/2026.

    void add(std::string_view cell, const TableOptions& options) {
        if (const auto number = parse_cell(cell, options)) {
            numbers += std::isnan(*number) ? 0 : 1;
        } else if (const auto moment = parse_moment(cell)) {
            ++(moment->day ? dates : clocks);
        } else {
            ++(is_word(cell) ? words : others);
        }
    }

    ColumnKind kind() const {
        if (numbers > 0) return ColumnKind::number;
        if (dates + clocks > words) return dates > 0 ? ColumnKind::date : ColumnKind::clock;
        return words > 0 ? ColumnKind::label : ColumnKind::number;
    }

    bool is_faulty() const { return kind() != ColumnKind::label && words + others > 0; }

    /// A word has a letter before any digit. Beyond ASCII, a letter is told by its first byte in UTF-8.
    static bool is_word(std::string_view cell) {
        constexpr std::string_view greek_and_cyrillic = "\xce\xcf\xd0\xd1";
        const auto is_letter = [&](unsigned char c) {
            return std::isalpha(c) != 0 || c == 0xc3 || c > 0xe2 || greek_and_cyrillic.find(char(c)) < 4;
        };
        return cell.find_first_of("<>") != 0 &&
               std::ranges::any_of(cell.substr(0, cell.find_first_of("0123456789")), is_letter);
    }
};

/// The first rows of the text, as one separator splits them.
class Sample {
  public:
    Sample(std::string_view text, char separator, const TableOptions& options) : options_(options) {
        Records record(text, separator);
        record.skip_to(options.lines.first);
        std::map<std::size_t, std::size_t> rows_of_width;
        std::vector<Records> lines;
        while (lines.size() < rows_to_judge && record.next()) {
            lines.push_back(record);
            if (holds_number(record, options_)) ++rows_of_width[record.filled()];
        }
        for (std::size_t most = 0; const auto& [width, rows] : rows_of_width) {
            if (rows >= most) width_ = width;
            most = std::max(most, rows);
        }
        // Rows may end in empty cells, so the header may be wider than most of them.
        const auto has_row_names = [&](const Records& line) {
            return &line != &lines.back() && !holds_number(line, options_) &&
                   omits_row_names(line, (&line)[1]);
        };
        const auto first = std::ranges::find_if(lines, [&](const Records& line) {
            return has_row_names(line) || (line.filled() >= width_ && is_above_rows(line, lines));
        });
        if (rows_of_width.empty() || first == lines.end()) return;
        if (!holds_number(*first, options_)) header_ = *first;
        // With no header, a short line above may be a row, so the reader of the numbers must judge it.
        first_line_ = header_ ? first->line() : options.lines.first;
        width_ = first->filled() + (has_row_names(*first) ? 1 : 0);
        censuses_.resize(width_);
        for (auto line = first; line != lines.end(); ++line) {
            if (holds_number(*line, options_) && line->cells().size() >= width_) count(*line);
        }
    }

    /// The better separator has a header, and then more rows.
    std::pair<bool, std::size_t> merit() const {
        const bool has_numbers = std::ranges::any_of(
            censuses_, [](const Census& column) { return column.numbers > column.words + column.others; });
        if (width_ < 2 || !has_numbers) return {false, 0};
        return {header_.has_value(), rows_};
    }

    std::size_t first_line() const { return first_line_; }
    const std::vector<Census>& censuses() const { return censuses_; }

    std::vector<std::string> names() const {
        if (!options_.header.empty() || !header_) return options_.header;
        std::vector<std::string> names = header_->names();
        names.insert(names.begin(), censuses_.size() - names.size(), "");
        return names;
    }

  private:
    /// A title in words may have more cells than any row.
    bool is_above_rows(const Records& line, const std::vector<Records>& lines) const {
        return std::any_of(&line, lines.data() + lines.size(), [&](const Records& row) {
            return row.cells().size() >= line.filled() && holds_number(row, options_);
        });
    }

    void count(const Records& row) {
        rows_ += row.filled() <= width_ ? 1 : 0;
        for (std::size_t k = 0; k < censuses_.size(); ++k) censuses_[k].add(row.cells()[k], options_);
    }

    const TableOptions& options_;
    std::size_t width_ = 0;
    std::size_t first_line_ = 1;
    std::size_t rows_ = 0;
    std::optional<Records> header_;
    std::vector<Census> censuses_;
};

std::vector<std::size_t> label_columns(const Sample& sample, const TableOptions& options) {
    std::vector<std::size_t> columns;
    for (const ColumnChoice& choice : options.labels) {
        columns.push_back(index_among(sample.names(), choice));
        if (columns.back() < sample.censuses().size()) continue;
        throw InputError(fmt::format(
            "{}labels holds a column that the table lacks; it has {}", options.key_prefix,
            sample.names().empty() ? fmt::format("{} columns and no header", sample.censuses().size())
                                   : listed_names(sample.names())));
    }
    return columns;
}

}  // namespace

std::optional<ColumnKinds> find_column_kinds(std::string_view text, const TableOptions& options) {
    text = through_line(text, options.lines.last);
    char separator = '\0';
    std::pair<bool, std::size_t> best{false, 0};
    for (const char candidate : separators_rarest_first) {
        const auto merit = Sample(text, candidate, options).merit();
        if (merit > best) separator = candidate;
        best = std::max(best, merit);
    }
    if (best.second == 0) return std::nullopt;

    const Sample sample(text, separator, options);
    const std::vector<std::string> names = sample.names();
    const std::vector<std::size_t> labels = label_columns(sample, options);
    const ChosenColumns chosen = find_columns(text, separator, options);
    if (chosen.fault) return std::nullopt;
    ColumnKinds kinds{separator, sample.first_line(), {}};
    for (std::size_t k = 0; k < (chosen.indices.empty() ? sample.censuses().size() : chosen.indices.size());
         ++k) {
        const std::size_t column = chosen.indices.empty() ? k : chosen.indices[k];
        const Census census = column < sample.censuses().size() ? sample.censuses()[column] : Census{};
        const bool is_unused =
            !options.used_names.empty() && column < names.size() && !is_used(names[column], options);
        const bool is_any_text = std::ranges::count(labels, column) > 0 ||
                                 (is_unused && (census.is_faulty() || census.kind() == ColumnKind::label));
        kinds.columns.push_back({column, is_any_text ? ColumnKind::label : census.kind(), is_any_text});
    }
    const auto numeric = std::ranges::count(kinds.columns, ColumnKind::number, &KindedColumn::kind);
    if (numeric == 0 || numeric == std::ssize(kinds.columns)) return std::nullopt;
    return kinds;
}

}  // namespace rookery
