#include "src/readers/table/cell_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool may_be_a_date(std::string_view cell) {
    return cell.find_first_of(decimal_digits) == 0 &&
           std::ranges::any_of(std::string_view("/.- "),
                               [&](char mark) { return std::ranges::count(cell, mark) == 2; });
}

/// Whether the text is a whole number in groups of three, such as -12,345,678.
bool is_in_thousands(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t lead = text.find_first_not_of(decimal_digits);
    if (lead < 1 || lead > 3 || text[0] == '0') return false;
    for (text.remove_prefix(lead); !text.empty(); text.remove_prefix(4)) {
        if (text[0] != mark || std::min(text.find_first_not_of(decimal_digits, 1), text.size()) != 4)
            return false;
    }
    return true;
}

std::optional<double> parse_marked_number(std::string_view cell, std::optional<char> decimal) {
    if (decimal != ',' && cell.find(',') == std::string_view::npos) return parse_number(cell);
    if (cell.ends_with(',')) return std::nullopt;
    std::string plain(cell);
    if (const char thousands = decimal == ',' ? '.' : ','; decimal && plain.find(thousands) < plain.size()) {
        if (plain.rfind(thousands) > plain.find(*decimal) ||
            !is_in_thousands(cell.substr(0, cell.find(*decimal)), thousands)) {
            return std::nullopt;
        }
        std::erase(plain, thousands);
    }
    std::ranges::replace(plain, ',', '.');
    return parse_number(plain);
}

}  // namespace

std::optional<std::string> without_currency(std::string_view cell) {
    const std::string_view minus = cell.starts_with('-') ? "-" : "";
    const std::string_view amount = cell.substr(minus.size());
    for (const std::string_view sign : {"$", "€", "£", "¥"}) {
        if (amount.starts_with(sign)) return std::string(minus).append(trimmed(amount.substr(sign.size())));
        if (amount.ends_with(sign)) return std::string(trimmed(cell.substr(0, cell.size() - sign.size())));
    }
    return std::nullopt;
}

std::optional<double> parse_cell(std::string_view cell, const TableOptions& options) {
    constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
    const auto amount = options.takes_money ? without_currency(cell) : std::nullopt;
    const auto number = parse_marked_number(amount ? *amount : cell, options.decimal);
    for (const std::string& spelling : options.missing) {
        // A number that stands for no value, such as -999, may be written with any decimals.
        if (number ? number == parse_number(spelling) || cell == spelling
                   : lowered(cell) == lowered(spelling))
            return no_value;
    }
    if (number) return number;
    constexpr std::array<std::string_view, 5> usual{"", "na", "n/a", "#n/a", "null"};
    if (cell.size() <= 4 && std::ranges::find(usual, lowered(cell)) != usual.end()) return no_value;
    return std::nullopt;
}

bool has_no_value(std::string_view cell, const TableOptions& options) {
    return std::isnan(parse_cell(cell, options).value_or(0));
}

CellCounts count_cells(const Records& record, const std::vector<std::size_t>& columns,
                       const TableOptions& options) {
    CellCounts counts;
    const auto& cells = record.cells();
    for (std::size_t k = 0; k < (columns.empty() ? cells.size() : columns.size()); ++k) {
        const std::size_t column = columns.empty() ? k : columns[k];
        if (column >= cells.size()) {
            ++counts.absent;
        } else if (!cells[column].empty()) {
            ++(parse_cell(cells[column], options) ? counts.numbers : counts.texts);
        }
    }
    return counts;
}

bool holds_number(const Records& record, const TableOptions& options) {
    return count_cells(record, {}, options).numbers > 0;
}

std::string doubt_of_mark(const std::string& file, std::size_t line, std::string_view cell) {
    return fmt::format("{}:{}: {} may have a decimal mark or a mark for thousands", file, line,
                       in_quotes(cell));
}

std::string decimal_advice(const TableOptions& options) {
    if (options.key_prefix.empty()) return "save the numbers with decimal points and no mark for thousands";
    return fmt::format("give the decimal mark as {0}decimal=point or {0}decimal=comma", options.key_prefix);
}

double CellReader::read(const Records& record, std::size_t column) {
    const bool is_there = column < record.cells().size();
    const std::string_view cell = record.cell(column);
    if (const auto number = is_there ? parse_cell(cell, options_) : std::nullopt) {
        if (!options_.decimal && std::isfinite(*number)) note_marks(record, column);
        return *number;
    }
    const std::string place = column_label(column, column < header_.size() ? header_[column] : "");
    std::string advice;
    if (parse_marked_number(cell, '.') || parse_marked_number(cell, ',')) {
        advice = "; " + decimal_advice(options_);
    } else if (cell.ends_with('%') && parse_cell(trimmed(cell.substr(0, cell.size() - 1)), options_)) {
        advice = "; save the column without its % signs, as hundredths or as per cent";
    } else if (const std::string& prefix = options_.key_prefix; !prefix.empty()) {
        advice = fmt::format("; choose what to read with {0}columns or {0}lines", prefix);
        if (is_there) advice += fmt::format(", or put it in {}missing if it means no value", prefix);
        if (may_be_a_date(cell)) advice += "; a date must be written like 2026-01-30";
    }
    if (is_there && !options_.advice_on_text.empty()) advice += "; " + options_.advice_on_text;
    throw InputError(fmt::format("{}:{}: {} (columns count from 0){}", file_, record.line(),
                                 is_there ? fmt::format("{} in {} is not a number", in_quotes(cell), place)
                                          : "the row ends before " + place,
                                 advice));
}

void CellReader::read_row(const Records& record, const std::vector<std::size_t>& columns,
                          std::vector<double>& numbers) {
    const std::size_t count = columns.empty() ? record.filled() : columns.size();
    for (std::size_t k = 0; k < count; ++k) numbers.push_back(read(record, columns.empty() ? k : columns[k]));
}

void CellReader::note_marks(const Records& record, std::size_t column) {
    const std::string_view cell = record.cells()[column];
    if (marks_.size() <= column) marks_.resize(column + 1);
    ColumnMarks& marks = marks_[column];
    const auto mark = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
    if (mark == cell.end()) {
        marks.has_unmarked |= cell != "0" && cell != "-0";
        return;
    }
    if (mark_ != '\0' && mark_ != *mark) {
        throw InputError(
            fmt::format("{}:{}: {} has '{}' where earlier numbers have '{}'; use one decimal mark, and {}",
                        file_, record.line(), in_quotes(cell), *mark, mark_, decimal_advice(options_)));
    }
    mark_ = *mark;
    mark_is_separator_ = mark_ == record.separator();
    // Semicolons come with decimal commas, and every other separator with decimal points, as a rule.
    mark_is_decimal_ =
        mark_is_decimal_ || mark_ == (record.separator() == ';' ? ',' : '.') || !is_in_thousands(cell, mark_);
    if (marks.line == 0) marks = {std::string(cell), record.line(), marks.has_unmarked};
}

std::optional<std::string> CellReader::check_thousands() const {
    if (mark_ == '\0' || mark_is_decimal_) return std::nullopt;
    // Beside 950, or in quotes that protect its comma, 1,200 is more likely to be over a thousand.
    const auto is_refused = [&](const ColumnMarks& marks) {
        return marks.line > 0 && (marks.has_unmarked || mark_is_separator_);
    };
    const ColumnMarks& first = *std::ranges::min_element(marks_, {}, [&](const ColumnMarks& marks) {
        return std::tuple(!is_refused(marks), marks.line == 0, marks.line);
    });
    const std::string doubt = doubt_of_mark(file_, first.line, first.example);
    if (is_refused(first)) throw InputError(fmt::format("{}; {}", doubt, decimal_advice(options_)));
    return fmt::format("{}, and is read as {}; {}", doubt, parse_cell(first.example, options_).value(),
                       decimal_advice(options_));
}

}  // namespace rookery
