#include "src/readers/table/number_sheet.hpp"

#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/separator.hpp"

namespace rookery {

bool NumberSheet::has_row_labels() const {
    return heading.names.size() > 1 && (heading.names[0].empty() || heading.names[0] == "Unnamed: 0");
}

bool NumberSheet::may_begin_with_column_numbers() const {
    if (!heading.names.empty() || rows.size() < 2) return false;
    const auto first = (*this)[rows.front()];
    double expected = 0;
    for (const double number : first) {
        if (number != expected++) return false;
    }
    return first.size() > 1;
}

NumberSheet parse_number_sheet(std::string_view text, const std::string& name, const TableOptions& options,
                               const RowCheck& check) {
    text = through_line(text, options.lines.last);
    const FoundSeparator found = find_separator(text, options);
    const ChosenColumns columns = find_columns(text, found.separator, options);
    columns.require_all(name);
    FirstRow first = find_first_row(text, found.separator, columns, options, name);

    NumberSheet sheet;
    sheet.name = name;
    sheet.separator = found.separator;
    sheet.may_be_decimal_commas = found.may_be_decimal_commas;
    sheet.heading = std::move(first.heading);
    sheet.columns = columns.indices;
    CellReader reader(name, options, sheet.heading.names);
    Records& record = first.record;
    do {
        sheet.rows.push_back({record.line(), sheet.numbers.size(), record.filled(), record.cells().size()});
        reader.read_row(record, sheet.columns, sheet.numbers);
        if (check) check(sheet);
    } while (record.next());
    sheet.thousands_warning = reader.check_thousands();
    return sheet;
}

}  // namespace rookery
