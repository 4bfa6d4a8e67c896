#include "src/problems/table_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/system/wording.hpp"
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

Key data_key() { return {"problem.data", KeyType::path, "a table of numbers for the objective"}; }

const std::vector<Key>& table_option_keys() {
    using enum KeyType;
    static const std::vector<Key> keys{
        {"problem.columns", indices,
         "the table's columns to read, in this order, by index from 0 or by name; of a knapsack's sheet, the "
         "name, the profit and the weights (all)"},
        {"problem.lines", text, "the table's lines to read, counted from 1, as `5..120` or `5..` (all)"},
        Key::optional_choice(
            "problem.decimal",
            "the table's decimal mark; the other one may then mark thousands (told from its content)",
            {"point", "comma", ".", ","}),
        {"problem.missing", words, "further spellings of a cell with no value, which is read as NaN"}};
    return keys;
}

void load_table(const LoadContext& context) {
    if (!context.parameters.has("problem.data")) {
        for (const Key& key : table_option_keys())
            refuse_idle_key(context.parameters, key.name, "problem.data");
        return;
    }
    const TableOptions options = table_options(context.parameters, "problem.");
    context.problem.table = *context.numbers_from_file("problem.data", [&](const std::string& path) {
        DataTable table = read_table(path, options);
        context.warnings.insert(context.warnings.end(), table.warnings.begin(), table.warnings.end());
        if (const std::string names = joined_lines(table.names); !names.empty())
            context.inputs.texts[column_names_key] = names;
        return std::move(table.numbers);
    });
}

std::string describe_table(const Matrix& table, const Inputs& inputs) {
    if (table.rows == 0) return "";
    const auto names = inputs.texts.find(column_names_key);
    return fmt::format("data      {} of {}{}\n", counted(table.rows, "row"), counted(table.columns, "column"),
                       names == inputs.texts.end() ? "" : ": " + listed_names(split_lines(names->second)));
}

}  // namespace rookery
