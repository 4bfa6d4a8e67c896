#include "src/readers/table/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/core/error.hpp"
#include "src/readers/table/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

class TableReader {
  public:
    TableReader(std::string_view text, const std::string& name, const TableOptions& options)
        : options_(options) {
        sheet_ = parse_number_sheet(text, name, options, [this](const NumberSheet& sheet) {
            sheet.columns.empty() ? check_width(sheet) : check_width_beside_chosen(sheet);
        });
    }

    DataTable read() && {
        check_decimal_commas();
        if (sheet_.columns.empty()) check_heading();
        for (const auto& warning : {sheet_.heading.warning, sheet_.thousands_warning, uneven_row_}) {
            if (warning) table_.warnings.push_back(*warning);
        }
        const std::size_t width = sheet_.columns.empty() ? width_ : sheet_.columns.size();
        table_.numbers = {std::ssize(sheet_.rows), static_cast<Index>(width), {}};
        std::vector<double>& cells = table_.numbers.cells;
        for (const SheetRow& row : sheet_.rows) {
            cells.insert(cells.end(), sheet_[row].begin(), sheet_[row].end());
            cells.insert(cells.end(), width - sheet_[row].size(), std::numeric_limits<double>::quiet_NaN());
        }
        const std::vector<std::string>& header = sheet_.heading.names;
        for (std::size_t k = 0; k < width && !header.empty(); ++k)
            table_.names.push_back(column_in_file(k) < header.size() ? header[column_in_file(k)] : "");
        warn_of_gaps();
        table_.header = header;
        table_.first_line = sheet_.rows.front().line;
        return std::move(table_);
    }

  private:
    std::size_t column_in_file(std::size_t column) const {
        return sheet_.columns.empty() ? column : sheet_.columns[column];
    }

    std::string wrong_width(const NumberSheet& sheet, const SheetRow& row) const {
        return fmt::format("{}:{}: the row has {} cells, but the table has {} columns", sheet.name, row.line,
                           row.filled > width_ ? row.filled : row.cells, width_);
    }

    [[noreturn]] void refuse_width(const NumberSheet& sheet, const SheetRow& row) const {
        throw InputError(fmt::format("{}; mend it, or leave it out with {}lines", wrong_width(sheet, row),
                                     options_.key_prefix));
    }

    /// Empty cells at the end of the first row are columns only if a name or a later row fills them.
    void check_width(const NumberSheet& sheet) {
        const SheetRow& row = sheet.rows.back();
        const std::size_t most = sheet.rows.front().cells;
        const std::size_t named = sheet.heading.last_line_cells;
        if (sheet.rows.size() == 1 && named <= most) width_ = named;
        if (row.filled > width_ && row.filled <= most) {
            width_ = row.filled;
            for (const SheetRow& earlier : sheet.rows) {
                if (earlier.cells < width_) refuse_width(sheet, earlier);
            }
        }
        if (row.filled > width_ || row.cells < width_) refuse_width(sheet, row);
    }

    /// A row of another width may have moved the chosen cells, or may only differ in a note at its end.
    void check_width_beside_chosen(const NumberSheet& sheet) {
        const SheetRow& row = sheet.rows.back();
        const bool is_first = sheet.rows.size() == 1;
        if (is_first) width_ = sheet.heading.names.empty() ? row.cells : sheet.heading.names.size();
        if (uneven_row_ || (row.filled <= width_ && row.cells >= width_)) return;
        uneven_row_ = wrong_width(sheet, row) +
                      "; the chosen ones are counted from the left, so check that they have not moved";
    }

    void check_decimal_commas() {
        if (!sheet_.may_be_decimal_commas) return;
        const std::string doubt = fmt::format(
            "{0}:{1}: this may be two columns, or one with decimal commas; set {2}decimal=point for two, or "
            "{2}decimal=comma for one",
            sheet_.name, sheet_.rows.front().line, options_.key_prefix);
        if (sheet_.heading.last_line_cells == 1) throw InputError(doubt);
        if (sheet_.heading.names.empty()) table_.warnings.push_back(doubt + ". It is read as two");
    }

    void check_heading() {
        const SheetRow& first = sheet_.rows.front();
        const std::size_t named = sheet_.heading.last_line_cells;
        if (sheet_.has_row_labels()) {
            table_.warnings.push_back(fmt::format(
                "{}: column 0 has no name, and may only label the rows as R and pandas do. It is kept, so {} "
                "is column 1; choose the columns with {}columns",
                sheet_.name, in_quotes(sheet_.heading.names[1]), options_.key_prefix));
        } else if (sheet_.heading.names.empty() && named > 1 && named < first.filled) {
            const std::string doubt = fmt::format(
                "{0}:{1}: the row has {2} cells under a header of {3}. If its numbers hold commas, separate "
                "the cells with semicolons; if column 0 labels the rows, set {4}columns; and if the header "
                "is a title, set {4}lines={1}..",
                sheet_.name, first.line, first.filled, named, options_.key_prefix);
            const auto is_whole = [](double x) { return x == std::floor(x); };
            if (sheet_.separator == ',' && std::ranges::all_of(sheet_.numbers, is_whole))
                throw InputError(doubt);
            table_.warnings.push_back(doubt);
        } else if (first.filled > 2 && options_.lines == LineRange{} &&
                   sheet_.may_begin_with_column_numbers()) {
            table_.warnings.push_back(fmt::format(
                "{}:{} is read as data; if it is a header that numbers the columns, set {}lines={}..",
                sheet_.name, first.line, options_.key_prefix, first.line + 1));
        }
    }

    void warn_of_gaps() {
        std::vector<std::string> gaps;
        for (Index column = 0; column < table_.numbers.columns; ++column) {
            Index count = 0;
            std::size_t first_line = 0;
            for (Index row = 0; row < table_.numbers.rows; ++row) {
                if (std::isnan(table_.numbers(row, column)) && count++ == 0)
                    first_line = sheet_.rows[static_cast<std::size_t>(row)].line;
            }
            if (count == 0) continue;
            const auto k = static_cast<std::size_t>(column);
            gaps.push_back(fmt::format(
                "{} in {}, from line {}", count,
                column_label(column_in_file(k), table_.names.empty() ? "" : table_.names[k]), first_line));
        }
        if (gaps.empty()) return;
        table_.warnings.push_back(
            fmt::format("{} has empty cells, which are read as NaN (columns count from 0): {}", sheet_.name,
                        fmt::join(gaps, "; ")));
    }

    const TableOptions& options_;
    std::size_t width_ = 0;  ///< The file's count of columns, chosen or not.
    std::optional<std::string> uneven_row_;
    NumberSheet sheet_;
    DataTable table_;
};

}  // namespace

DataTable parse_table(std::string_view text, const std::string& name, const TableOptions& options) {
    return TableReader(text, name, options).read();
}

}  // namespace rookery
