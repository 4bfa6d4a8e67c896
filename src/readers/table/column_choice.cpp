#include "src/readers/table/column_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/core/error.hpp"
#include "src/readers/table/name_index.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t lines_to_search = 1000;

/// How well one line serves as the header for the chosen names.
struct HeaderMatch {
    ChosenColumns columns;
    std::size_t found = 0;
    std::optional<std::string> absent = {};
    std::optional<std::string> repeated = {};

    bool is_complete() const { return found > 0 && !absent; }
};

HeaderMatch match_header(const Records& header, const TableOptions& options) {
    const NameIndex names(header.names());
    Records row = header;
    const std::size_t unnamed = row.next() && omits_row_names(header, row) ? 1 : 0;
    HeaderMatch match{{{}, header}};
    for (const ColumnChoice& choice : options.columns) {
        const auto* name = std::get_if<std::string>(&choice);
        const auto places = name != nullptr ? names.find(*name) : std::vector<std::size_t>{};
        if (!places.empty()) {
            ++match.found;
            if (places.size() > 1) match.repeated = *name;
            match.columns.indices.push_back(places.front() + unnamed);
        } else if (const auto index =
                       name != nullptr ? parse_unsigned(*name) : std::get<std::size_t>(choice)) {
            // A list holds only numbers or only strings, so an index among names comes as a string.
            match.columns.indices.push_back(*index);
        } else if (!match.absent) {
            match.absent = *name;
        }
    }
    return match;
}

/// The header is the last line with the names that comes before the numbers in the chosen lines. If no line
/// has all the names, the one with the most is returned.
std::optional<HeaderMatch> best_header(std::string_view text, char separator, const TableOptions& options) {
    const auto holds_number = [](std::string_view cell) { return parse_number(cell).has_value(); };
    std::optional<HeaderMatch> best;
    std::size_t searched = 0;
    for (Records record(text, separator); searched < lines_to_search && record.next();) {
        if (const auto comment = record.comment_above(); comment && !(best && best->is_complete())) {
            if (HeaderMatch match = match_header(*comment, options); match.is_complete())
                best = std::move(match);
        }
        const bool is_chosen = record.line() >= options.lines.first;
        searched += is_chosen ? 1 : 0;
        const bool has_header = best && best->is_complete();
        if (has_header && std::ranges::any_of(record.cells(), holds_number)) {
            if (is_chosen) break;
            continue;
        }
        HeaderMatch match = match_header(record, options);
        if (!best || match.is_complete() || (!has_header && match.found > best->found))
            best = std::move(match);
    }
    return best;
}

std::optional<ChosenColumns> columns_by_index(const TableOptions& options) {
    ChosenColumns columns;
    for (const ColumnChoice& choice : options.columns) {
        if (!std::holds_alternative<std::size_t>(choice)) return std::nullopt;
        columns.indices.push_back(std::get<std::size_t>(choice));
    }
    return columns;
}

}  // namespace

bool omits_row_names(const Records& header, const Records& row) {
    return header.filled() + 1 == row.filled() && header.starts_in_quotes() && row.starts_in_quotes();
}

std::optional<ChosenColumns> find_columns(std::string_view text, char separator,
                                          const TableOptions& options) {
    if (auto columns = columns_by_index(options)) return columns;
    auto best = best_header(text, separator, options);
    if (!best || !best->is_complete()) return std::nullopt;
    return std::move(best->columns);
}

ChosenColumns require_columns(std::string_view text, char separator, const TableOptions& options,
                              const std::string& file) {
    if (auto columns = columns_by_index(options)) return *std::move(columns);
    auto best = best_header(text, separator, options);
    if (!best) throw InputError(file + " holds no header");
    const Records& header = *best->columns.header;
    if (best->repeated) {
        throw InputError(fmt::format("{}:{}: two columns are named {}; give an index from 0 in {}columns",
                                     file, header.line(), in_quotes(*best->repeated), options.key_prefix));
    }
    if (best->is_complete()) return std::move(best->columns);
    throw InputError(fmt::format("{}:{}: {}columns holds {}, but the header has only {}", file, header.line(),
                                 options.key_prefix, best->absent ? in_quotes(*best->absent) : "other names",
                                 listed_names(header.names())));
}

}  // namespace rookery
