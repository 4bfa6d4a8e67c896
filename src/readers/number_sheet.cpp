#include "src/readers/number_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>

#include "kernels/core/error.hpp"
#include "src/readers/records.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t records_to_sniff = 500;

bool is_digit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }

bool is_missing(std::string_view cell) {
    constexpr std::array<std::string_view, 5> marks{"", "na", "n/a", "#n/a", "null"};
    return cell.size() <= 4 && std::ranges::find(marks, lowered(cell)) != marks.end();
}

std::size_t count_numbers(const Records& record) {
    return static_cast<std::size_t>(std::ranges::count_if(
        record.cells(), [](std::string_view cell) { return !cell.empty() && parse_cell(cell).has_value(); }));
}

bool is_numeric(const Records& record) {
    return std::ranges::all_of(record.cells(),
                               [](std::string_view cell) { return parse_cell(cell).has_value(); });
}

/// The separator under which the most numbers are found in rows of nothing else; failing that, in any rows.
char sniff_separator(std::string_view text) {
    char best = ',';
    std::pair<std::size_t, std::size_t> most{0, 0};
    for (const char separator : separators) {
        std::pair<std::size_t, std::size_t> found{0, 0};
        Records record(text, separator);
        for (std::size_t seen = 0; seen < records_to_sniff && record.next(); ++seen) {
            (is_numeric(record) ? found.first : found.second) += count_numbers(record);
        }
        if (found.first > most.first || (most.first == 0 && found > most)) {
            most = found;
            best = separator;
        }
    }
    return best;
}

enum class Commas { separate, decimal, either };

/// What the commas do in text whose rows split best at them.
Commas role_of_commas(std::string_view text) {
    bool named_pairs = false;
    std::size_t pairs = 0;
    bool only_as_decimals = false;
    for (Records record(text, ','); record.next();) {
        const auto& cells = record.cells();
        if (!is_numeric(record)) {
            if (pairs > 0) break;
            named_pairs = record.filled() == 2;
            continue;
        }
        const bool whole = cells[0].find_first_of(".eE,") == std::string_view::npos && !cells[0].empty();
        if (!whole || cells.size() > 2) return Commas::separate;
        if (cells.size() == 2) {
            const bool adjoins = cells[0].data() + cells[0].size() + 1 == cells[1].data();
            if (!adjoins || cells[1].empty() || !is_digit(cells[1][0]) ||
                cells[1].find('.') != std::string_view::npos) {
                return Commas::separate;
            }
            ++pairs;
            only_as_decimals |=
                cells[0] == "-0" || (cells[1].size() > 1 && cells[1][0] == '0' && is_digit(cells[1][1]));
        }
    }
    if (pairs == 0 || named_pairs) return Commas::separate;
    return only_as_decimals ? Commas::decimal : Commas::either;
}

class SheetReader {
  public:
    /// With labels, the first row is the current record. Without, it is found below the titles.
    SheetReader(Records records, const std::string& name, bool labelled)
        : record_(std::move(records)), labels_(labelled ? 1 : 0) {
        sheet_.name = name;
    }

    NumberSheet read() && {
        if (labels_ == 0) skip_titles();
        do {
            add_row();
        } while (record_.next());
        refuse_thousands();
        return std::move(sheet_);
    }

  private:
    [[noreturn]] void refuse(const Records& record, const std::string& cause) const {
        throw InputError(fmt::format("{}:{}: {}", sheet_.name, record.line(), cause));
    }

    [[noreturn]] void refuse_text(const Records& record) const {
        const auto& cells = record.cells();
        const auto text =
            std::ranges::find_if(cells.begin() + static_cast<std::ptrdiff_t>(labels_), cells.end(),
                                 [](std::string_view cell) { return !parse_cell(cell); });
        refuse(record,
               fmt::format("{} in column {} is not a number", in_quotes(*text), text - cells.begin() + 1));
    }

    /// A lone number, such as a year, above a wider header.
    bool is_numeric_title() const {
        Records following = record_;
        return record_.filled() == 1 && following.next() && following.filled() > 1 &&
               count_numbers(following) == 0;
    }

    /// A row with a slip or a label in it must not pass for a title. A title may hold a number or two.
    static bool looks_like_data(const Records& above, std::size_t width) {
        const std::size_t numbers = count_numbers(above);
        if (above.filled() == width && width > 1) return 2 * numbers >= width;
        if (above.filled() > 1)
            return (numbers >= 2 && 2 * numbers > above.filled()) ||
                   (numbers >= width && parse_cell(above.cells()[0]) && above.filled() == width + 1);
        const std::string_view cell = above.cells()[0];
        const auto strays =
            std::ranges::count_if(cell, [](char c) { return !is_digit(c) && c != '.' && c != '-'; });
        return width == 1 &&
               (cell.starts_with('#') || (strays <= 3 && std::ranges::count_if(cell, is_digit) >=
                                                             std::max<std::ptrdiff_t>(strays, 2)));
    }

    void skip_titles() {
        std::optional<Records> above;
        bool above_follows_a_header = false;
        while (record_.next()) {
            if (is_numeric(record_) && !is_numeric_title()) {
                if (!above) return;
                const bool is_faulty_row = above_follows_a_header && count_numbers(*above) > 0 &&
                                           above->filled() == record_.filled();
                if (!is_numeric(*above) && (is_faulty_row || looks_like_data(*above, record_.filled())))
                    refuse_text(*above);
                for (std::size_t k = 0; k < above->filled(); ++k)
                    sheet_.header.push_back(unescaped(above->cells()[k]));
                return;
            }
            above_follows_a_header =
                above && above->filled() == record_.filled() && count_numbers(*above) == 0;
            above = record_;
        }
        if (above && count_numbers(*above) > 0 && !is_numeric(*above)) refuse_text(*above);
        throw InputError(fmt::format("{} holds no row of numbers", sheet_.name));
    }

    void add_row() {
        const std::size_t filled = record_.filled() - labels_;
        if (labels_ > 0) sheet_.labels.push_back(unescaped(record_.cells()[0]));
        sheet_.rows.push_back(
            {record_.line(), sheet_.numbers.size(), filled, record_.cells().size() - labels_});
        for (const std::string_view cell : std::span(record_.cells()).subspan(labels_, filled)) {
            const auto number = parse_cell(cell);
            if (!number) refuse_text(record_);
            note_decimal_mark(cell);
            note_grouping(cell, sheet_.numbers.size() - sheet_.rows.back().first);
            sheet_.numbers.push_back(*number);
        }
    }

    /// Beside 1.5, the comma in 1,500 may mark thousands.
    void note_decimal_mark(std::string_view cell) {
        const std::size_t at = cell.find_first_of(".,");
        if (at == std::string_view::npos) return;
        if (decimal_mark_ != '\0' && decimal_mark_ != cell[at]) {
            refuse(record_,
                   fmt::format("{} has '{}' where earlier numbers have '{}'; use one decimal mark, and "
                               "none for thousands",
                               in_quotes(cell), cell[at], decimal_mark_));
        }
        decimal_mark_ = cell[at];
    }

    /// Whether a column's marks may all stand between thousands.
    struct Grouping {
        std::string example;
        std::size_t line = 0;
        bool disproved = false;
        bool has_unmarked = false;
    };

    void note_grouping(std::string_view cell, std::size_t column) {
        if (groupings_.size() <= column) groupings_.resize(column + 1);
        Grouping& grouping = groupings_[column];
        if (grouping.disproved) return;
        const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
        const std::size_t mark = digits.find_first_of(".,");
        if (mark == std::string_view::npos) {
            grouping.has_unmarked |= !digits.empty() && is_digit(digits[0]) && digits != "0";
            return;
        }
        // Semicolons come with decimal commas, and every other separator with decimal points, as a rule.
        grouping.disproved = digits[mark] != (record_.separator() == ';' ? '.' : ',') || mark < 1 ||
                             mark > 3 || digits[0] == '0' || digits.size() != mark + 4;
        if (grouping.line == 0)
            grouping = {std::string(cell), record_.line(), grouping.disproved, grouping.has_unmarked};
    }

    void refuse_thousands() const {
        if (std::ranges::any_of(groupings_, &Grouping::disproved)) return;
        for (const Grouping& grouping : groupings_) {
            if (grouping.line == 0 || (!grouping.has_unmarked && record_.separator() != ',')) continue;
            throw InputError(
                fmt::format("{}:{}: {} may have a decimal mark or a mark for thousands; save the numbers "
                            "with no thousands mark, or with another count of decimals",
                            sheet_.name, grouping.line, in_quotes(grouping.example)));
        }
    }

    Records record_;
    std::size_t labels_;
    std::vector<Grouping> groupings_;
    NumberSheet sheet_;
    char decimal_mark_ = '\0';
};

}  // namespace

std::optional<double> parse_cell(std::string_view cell) {
    if (const std::size_t comma = cell.find(','); comma != std::string_view::npos) {
        std::string pointed(cell);
        pointed[comma] = '.';
        return cell.ends_with(',') ? std::nullopt : parse_number(pointed);
    }
    if (const auto number = parse_number(cell)) return number;
    if (is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

NumberSheet parse_labelled_rows(const Records& first, const std::string& name) {
    return SheetReader(first, name, true).read();
}

NumberSheet parse_number_sheet(std::string_view text, const std::string& name,
                               std::optional<char> separator) {
    if (separator) return SheetReader({text, *separator}, name, false).read();
    const char sniffed = sniff_separator(text);
    const Commas commas = sniffed == ',' ? role_of_commas(text) : Commas::separate;
    NumberSheet sheet = SheetReader({text, commas == Commas::decimal ? ';' : sniffed}, name, false).read();
    sheet.may_be_decimal_commas = commas == Commas::either;
    return sheet;
}

}  // namespace rookery
