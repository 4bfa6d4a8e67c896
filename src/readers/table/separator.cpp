#include "src/readers/table/separator.hpp"

#include <algorithm>
#include <cctype>

#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/column_choice.hpp"

namespace rookery {
namespace {

constexpr std::size_t records_to_sniff = 500;

Records chosen_lines(std::string_view text, char separator, const TableOptions& options) {
    Records records(text, separator);
    records.skip_to(options.lines.first);
    return records;
}

/// The separator that gives the most numbers in rows of nothing else. If there are no such rows, all count.
char separator_of_all_columns(std::string_view text, const TableOptions& options) {
    char best = ',';
    std::pair<std::size_t, std::size_t> most{0, 0};
    for (const char separator : separators) {
        std::pair<std::size_t, std::size_t> found{0, 0};
        Records record = chosen_lines(text, separator, options);
        for (std::size_t seen = 0; seen < records_to_sniff && record.next(); ++seen) {
            const CellCounts counts = count_cells(record, {}, options);
            (counts.is_numeric() ? found.first : found.second) += counts.numbers;
        }
        if (found.first > most.first || (most.first == 0 && found > most)) {
            most = found;
            best = separator;
        }
    }
    return best;
}

/// The separator that gives the most rows with numbers in the chosen columns.
std::optional<char> separator_of_chosen_columns(std::string_view text, const TableOptions& options) {
    std::optional<char> best;
    std::size_t most = 0;
    for (const char separator : separators_rarest_first) {
        const ChosenColumns columns = find_columns(text, separator, options);
        if (columns.fault) continue;
        Records record = chosen_lines(text, separator, options);
        record.expect_numbers_in(columns.indices);
        // The header counts as a row, so that faulty rows are reported under the right separator.
        std::size_t rows = columns.header && columns.header->filled() > 1 ? 1 : 0;
        for (std::size_t seen = 0; seen < records_to_sniff && record.next(); ++seen) {
            const CellCounts counts = count_cells(record, columns.indices, options);
            rows += counts.is_numeric() && counts.numbers > 0 && record.filled() > 1 ? 1 : 0;
        }
        if (rows > most) {
            most = rows;
            best = separator;
        }
    }
    return best;
}

enum class CommaRole { separate, decimal, either };

/// What the commas do in text whose rows split best at them.
CommaRole role_of_commas(std::string_view text, const TableOptions& options) {
    const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
    bool named_pairs = false;
    std::size_t pairs = 0;
    bool only_as_decimals = options.decimal == ',';
    for (Records record = chosen_lines(text, ',', options); record.next();) {
        const auto& cells = record.cells();
        if (!count_cells(record, {}, options).is_numeric()) {
            if (pairs > 0) break;
            named_pairs = record.filled() == 2;
            continue;
        }
        const bool whole = cells[0].find_first_of(options.decimal ? "eE," : ".eE,") == std::string_view::npos;
        if (!whole || cells[0].empty() || cells.size() > 2) return CommaRole::separate;
        if (cells.size() == 2) {
            const bool adjoins = cells[0].data() + cells[0].size() + 1 == cells[1].data();
            if (!adjoins || cells[1].empty() || !is_digit(cells[1][0]) ||
                cells[1].find('.') != std::string_view::npos) {
                return CommaRole::separate;
            }
            ++pairs;
            only_as_decimals |=
                cells[0] == "-0" || (cells[1].size() > 1 && cells[1][0] == '0' && is_digit(cells[1][1]));
        }
    }
    if (pairs == 0 || named_pairs) return CommaRole::separate;
    return only_as_decimals ? CommaRole::decimal : CommaRole::either;
}

}  // namespace

FoundSeparator find_separator(std::string_view text, const TableOptions& options) {
    if (options.separator) return {*options.separator};
    const auto chosen = options.columns.empty() ? std::nullopt : separator_of_chosen_columns(text, options);
    const char separator = chosen ? *chosen : separator_of_all_columns(text, options);
    if (separator != ',' || options.decimal == '.' || options.columns.size() > 1) return {separator};
    const CommaRole commas = role_of_commas(text, options);
    return {commas == CommaRole::decimal ? ';' : ',', commas == CommaRole::either};
}

}  // namespace rookery
