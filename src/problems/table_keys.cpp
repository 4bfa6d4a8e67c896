#include "src/problems/table_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "src/problems/key_files.hpp"
#include "src/readers/table/table.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::vector<ColumnChoice> columns_under(const std::string& key, const Value& value) {
    if (const auto* names = std::get_if<std::vector<std::string>>(&value))
        return {names->begin(), names->end()};
    std::vector<ColumnChoice> columns;
    for (const double index : std::get<std::vector<double>>(value)) {
        if (!(index >= 0 && index < 0x1p53) || index != std::floor(index))
            throw KeyError(key,
                           fmt::format("{} holds {}, but an index is a whole number from 0", key, index));
        columns.emplace_back(static_cast<std::size_t>(index));
    }
    if (columns.empty()) throw KeyError(key, key + " is empty; leave it out to read every column");
    return columns;
}

LineRange lines_under(const std::string& key, std::string_view text) {
    if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
        const auto line = [](std::string_view part, Word64 if_empty) {
            return trimmed(part).empty() ? if_empty : parse_unsigned(trimmed(part)).value_or(0);
        };
        const LineRange range{line(text.substr(0, dots), 1), line(text.substr(dots + 2), LineRange{}.last)};
        if (range.first >= 1 && range.first <= range.last) return range;
    }
    throw KeyError(key, fmt::format("{} = {} is not a range of lines like 5..120 or 5.., counted from 1", key,
                                    in_quotes(text)));
}

}  // namespace

TableOptions table_options(const Parameters& parameters, const std::string& prefix) {
    TableOptions options{.key_prefix = prefix};
    if (const std::string key = prefix + "columns"; parameters.has(key))
        options.columns = columns_under(key, parameters.at(key));
    if (const std::string key = prefix + "lines"; parameters.has(key))
        options.lines = lines_under(key, parameters.text(key));
    if (const auto mark = parameters.find<std::string>(prefix + "decimal"))
        options.decimal = *mark == "comma" || *mark == "," ? ',' : '.';
    options.missing =
        parameters.find<std::vector<std::string>>(prefix + "missing").value_or(std::vector<std::string>{});
    return options;
}

void load_table(Config& config) {
    if (!config.parameters.has("problem.data")) return;
    const TableOptions options = table_options(config.parameters, "problem.");
    config.problem.table = *numbers_from_file(config, "problem.data", [&](const std::string& path) {
        DataTable table = read_table(path, options);
        config.warnings.insert(config.warnings.end(), table.warnings.begin(), table.warnings.end());
        if (const std::string names = joined_lines(table.names); !names.empty())
            config.inputs.texts[column_names_key] = names;
        return std::move(table.numbers);
    });
}

std::vector<std::string> column_names(const Config& config) {
    const auto names = config.inputs.texts.find(column_names_key);
    return names == config.inputs.texts.end() ? std::vector<std::string>{} : split_lines(names->second);
}

}  // namespace rookery
