#include "src/problems/table_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/system/wording.hpp"
#include "src/readers/table/records.hpp"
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

std::string kept_text(const std::string& key, const Inputs& inputs) {
    const auto found = inputs.texts.find(key);
    return found == inputs.texts.end() ? "" : found->second;
}

std::string describe_labels(const std::vector<std::string>& labels) {
    constexpr std::size_t most = 20;
    std::string text;
    for (std::size_t code = 0; code < std::min(labels.size(), most); ++code)
        text += fmt::format("{}{} for {}", code == 0 ? "" : ", ", code, in_quotes(labels[code]));
    return labels.size() > most ? fmt::format("{}, and so on for {} labels", text, labels.size()) : text;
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
    options.header =
        parameters.find<std::vector<std::string>>(prefix + "header").value_or(std::vector<std::string>{});
    for (std::string& name : options.header) name = cell_as_name(name);
    if (const std::string key = prefix + "labels"; parameters.has(key))
        options.labels = columns_under(key, parameters.at(key));
    return options;
}

Key data_key() {
    return {"problem.data", KeyType::path,
            "a table of data for the objective; for a CEC 2013 function, the folder of its files"};
}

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
        {"problem.missing", words, "further spellings of a cell with no value, which is read as NaN"},
        {"problem.header", words, "names for the file's columns, in place of any that it has"},
        {"problem.labels", indices, "columns whose cells are labels, though some look like numbers"}};
    return keys;
}

std::shared_ptr<const Matrix> read_table_under(const std::string& key, const TableOptions& options,
                                               const LoadContext& context, TableCodes& codes) {
    return context.numbers_from_file(key, [&](const std::string& path) {
        CodedTable table = parse_coded_table(read_text(path), path, options, codes);
        context.warnings.insert(context.warnings.end(), table.warnings.begin(), table.warnings.end());
        const auto keep = [&](const std::string& name, const std::string& text) {
            if (!text.empty()) context.inputs.texts[fmt::format("{}.{}", key, name)] = text;
        };
        keep("names", joined_lines(table.names));
        for (const auto& [column, labels] : table.labels)
            keep(fmt::format("labels.{}", column), joined_lines(labels));
        for (const auto& [column, unit] : table.units) keep(fmt::format("unit.{}", column), unit);
        return std::move(table.numbers);
    });
}

std::vector<std::string> column_names(const std::string& key, const Inputs& inputs) {
    return split_lines(kept_text(key + ".names", inputs));
}

std::vector<std::string> column_labels(const std::string& key, Index column, const Inputs& inputs) {
    return split_lines(kept_text(fmt::format("{}.labels.{}", key, column), inputs));
}

TableCodes load_table(const LoadContext& context, const std::vector<std::string>& used_names) {
    TableCodes codes;
    if (!context.parameters.has("problem.data")) {
        for (const Key& key : table_option_keys())
            refuse_idle_key(context.parameters, key.name, "problem.data");
        return codes;
    }
    TableOptions options = table_options(context.parameters, "problem.");
    options.used_names = used_names;
    context.problem.table = *read_table_under("problem.data", options, context, codes);
    return codes;
}

std::string describe_table_under(const std::string& key, const Inputs& inputs) {
    const Matrix& table = *inputs.numbers.at(key);
    const std::vector<std::string> names = column_names(key, inputs);
    std::string text =
        fmt::format("{} of {}{}\n", counted(table.rows, "row"), counted(table.columns, "column"),
                    names.empty() ? "" : ": " + listed_names(names));
    for (Index column = 0; column < table.columns; ++column) {
        const std::string meaning = describe_labels(column_labels(key, column, inputs)) +
                                    kept_text(fmt::format("{}.unit.{}", key, column), inputs);
        if (meaning.empty()) continue;
        const auto k = static_cast<std::size_t>(column);
        text += fmt::format("          {} is {}\n",
                            k < names.size() ? in_quotes(names[k]) : fmt::format("column {}", k), meaning);
    }
    return text;
}

std::string describe_table(const Matrix& table, const Inputs& inputs) {
    return table.rows == 0 ? "" : "data      " + describe_table_under("problem.data", inputs);
}

}  // namespace rookery
