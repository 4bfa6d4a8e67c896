#include "src/readers/table/column_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t lines_to_search = 1000;

}  // namespace

ChosenColumns columns_under_header(const Records& header, const TableOptions& options) {
    const std::vector<std::string> names = header.names();
    Records row = header;
    const std::size_t unnamed = row.next() && omits_row_names(header, row) ? 1 : 0;
    // Letter case counts only where it tells two names apart.
    std::map<std::string, std::vector<std::size_t>> exact;
    std::map<std::string, std::vector<std::size_t>> in_any_case;
    for (std::size_t k = 0; k < names.size(); ++k) {
        exact[names[k]].push_back(unnamed + k);
        in_any_case[lowered(names[k])].push_back(unnamed + k);
    }
    ChosenColumns columns{{}, header};
    for (const ColumnChoice& choice : options.columns) {
        if (const auto* index = std::get_if<std::size_t>(&choice)) {
            columns.indices.push_back(*index);
            continue;
        }
        const auto& name = std::get<std::string>(choice);
        const auto& places = exact.contains(name) ? exact[name] : in_any_case[lowered(name)];
        columns.names_found += places.empty() ? 0 : 1;
        // A list holds only numbers or only strings, so an index among names comes as a string.
        columns.indices.push_back(places.empty() ? parse_unsigned(name).value_or(ChosenColumns::absent)
                                                 : places.front());
        if (columns.fault) continue;
        if (places.size() > 1) {
            columns.fault = fmt::format("two columns are named {}; give an index from 0 in {}columns",
                                        in_quotes(name), options.key_prefix);
        } else if (columns.indices.back() == ChosenColumns::absent) {
            columns.fault = fmt::format("{}columns holds {}, but the header has only {}", options.key_prefix,
                                        in_quotes(name), listed_names(names));
        }
    }
    return columns;
}

void ChosenColumns::require_all(const std::string& file) const {
    if (fault) throw InputError(fmt::format("{}:{}: {}", file, header ? header->line() : 1, *fault));
}

ChosenColumns find_columns(std::string_view text, char separator, const TableOptions& options) {
    ChosenColumns best;
    for (const ColumnChoice& choice : options.columns) {
        if (const auto* index = std::get_if<std::size_t>(&choice)) best.indices.push_back(*index);
    }
    if (best.indices.size() == options.columns.size()) return best;

    // The header is the last line with all the names before the numbers in the chosen lines begin.
    best.fault = "there is no header";
    const auto consider = [&](const Records& line) {
        ChosenColumns columns = columns_under_header(line, options);
        if (columns.names_found == 0 && !columns.fault)
            columns.fault = "there is no header with the chosen names";
        if (!best.header || !columns.fault ||
            std::pair(columns.names_found, line.filled()) >
                std::pair(best.names_found, best.fault ? best.header->filled() : line.filled())) {
            best = std::move(columns);
        }
    };
    const auto is_number = [](std::string_view cell) { return parse_number(cell).has_value(); };
    std::size_t searched = 0;
    for (Records record(text, separator); searched < lines_to_search && record.next();) {
        if (const auto comment = record.comment_above(); comment && best.fault) consider(*comment);
        const bool is_chosen = record.line() >= options.lines.first;
        searched += is_chosen ? 1 : 0;
        if (best.fault || std::ranges::none_of(record.cells(), is_number)) {
            consider(record);
        } else if (is_chosen) {
            break;
        }
    }
    return best;
}

std::string bare_name(std::string_view name) {
    if (name.ends_with(')') || name.ends_with(']')) name = name.substr(0, name.find_first_of("(["));
    std::string bare(trimmed(name));
    std::ranges::replace(bare, ' ', '_');
    return bare;
}

bool is_used(const std::string& name, const TableOptions& options) {
    return std::ranges::count(options.used_names, name) > 0 ||
           std::ranges::count(options.used_names, bare_name(name)) > 0;
}

std::size_t index_among(const std::vector<std::string>& names, const ColumnChoice& choice) {
    if (const auto* index = std::get_if<std::size_t>(&choice)) return *index;
    const auto& name = std::get<std::string>(choice);
    auto place = std::ranges::find(names, name);
    if (place == names.end()) place = std::ranges::find(names, lowered(name), lowered);
    if (place == names.end()) place = std::ranges::find(names, name, bare_name);
    if (place == names.end()) return parse_unsigned(name).value_or(ChosenColumns::absent);
    return static_cast<std::size_t>(place - names.begin());
}

bool omits_row_names(const Records& header, const Records& row) {
    return header.filled() + 1 == row.filled() && header.starts_in_quotes() && row.starts_in_quotes();
}

}  // namespace rookery
