#include "src/readers/table/coded_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "kernels/core/error.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/column_kinds.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Reads the columns of numbers as if only they had been chosen, and then goes over the same rows for the
/// others.
class ColumnCoder {
  public:
    ColumnCoder(std::string_view text, const std::string& name, const TableOptions& options,
                ColumnKinds kinds)
        : text_(through_line(text, options.lines.last)),
          file_(name),
          options_(options),
          kinds_(std::move(kinds)) {}

    CodedTable read(TableCodes& codes) && {
        read_numbers();
        read_names();
        read_other_cells();
        for (const ColumnKind kind : {ColumnKind::date, ColumnKind::clock})
            code_times(kind, kind == ColumnKind::date ? codes.date : codes.clock);
        for (std::size_t k = 0; k < kinds_.columns.size(); ++k) {
            if (kinds_.columns[k].kind != ColumnKind::label) continue;
            const std::string name = name_of(k);
            std::vector<std::string> own;
            code_labels(k, name.empty() ? own : codes.labels[name]);
        }
        return std::move(table_);
    }

  private:
    struct Cell {
        std::string_view text;
        std::size_t line;
    };

    double& number_at(std::size_t row, std::size_t k) {
        return table_.numbers.cells[row * kinds_.columns.size() + k];
    }

    void read_numbers() {
        TableOptions options = options_;
        options.separator = kinds_.separator;
        options.has_coded_columns = true;
        options.lines.first = kinds_.first_line;
        for (const KindedColumn& column : kinds_.columns) {
            if (column.kind == ColumnKind::number) numeric_.push_back(column.in_file);
        }
        options.columns.assign(numeric_.begin(), numeric_.end());
        const DataTable numeric = parse_table(text_, file_, options);
        table_.warnings = numeric.warnings;
        table_.first_line = numeric.first_line;
        file_names_ = numeric.header;
        const auto rows = static_cast<std::size_t>(numeric.numbers.rows);
        table_.numbers = {numeric.numbers.rows, std::ssize(kinds_.columns),
                          std::vector(rows * kinds_.columns.size(), std::nan(""))};
        auto next = numeric.numbers.cells.begin();
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t k = 0; k < kinds_.columns.size(); ++k) {
                if (kinds_.columns[k].kind == ColumnKind::number) number_at(row, k) = *next++;
            }
        }
    }

    void read_names() {
        if (!options_.header.empty()) file_names_ = options_.header;
        for (const KindedColumn& column : kinds_.columns) {
            if (!file_names_.empty())
                table_.names.push_back(column.in_file < file_names_.size() ? file_names_[column.in_file]
                                                                           : "");
        }
        if (!file_names_.empty() || options_.lines.first > 1) return;
        table_.warnings.push_back(
            fmt::format("{0}:{1} is read as data; if it is a header, set {2}lines={3}.., and name the "
                        "columns with {2}header",
                        file_, table_.first_line, options_.key_prefix, table_.first_line + 1));
    }

    void read_other_cells() {
        cells_.resize(kinds_.columns.size());
        Records record(text_, kinds_.separator);
        record.expect_numbers_in(numeric_);
        for (record.skip_to(table_.first_line); record.next();) {
            // A separator inside a label moves every cell after it.
            if (options_.columns.empty() && record.filled() > kinds_.columns.size()) {
                throw InputError(fmt::format(
                    "{}:{}: the row has {} cells, but the table has {} columns; put text that holds a "
                    "separator in quotes, or leave the row out with {}lines",
                    file_, record.line(), record.filled(), kinds_.columns.size(), options_.key_prefix));
            }
            for (std::size_t k = 0; k < kinds_.columns.size(); ++k) {
                const auto [in_file, kind, takes_numbers] = kinds_.columns[k];
                if (kind == ColumnKind::number) continue;
                cells_[k].push_back({record.cell(in_file), record.line()});
            }
        }
    }

    std::string name_of(std::size_t k) const { return table_.names.empty() ? "" : table_.names[k]; }

    std::string place(std::size_t k, const Cell& cell) const {
        return fmt::format("{}:{}: {} in {}", file_, cell.line, in_quotes(cell.text),
                           column_label(kinds_.columns[k].in_file, name_of(k)));
    }

    void code_labels(std::size_t k, std::vector<std::string>& labels) {
        std::unordered_map<std::string, std::size_t> codes;
        for (const std::string& label : labels) codes.emplace(label, codes.size());
        for (std::size_t row = 0; row < cells_[k].size(); ++row) {
            const Cell& cell = cells_[k][row];
            const bool is_any_text = kinds_.columns[k].takes_numbers;
            if (cell.text.empty() || (!is_any_text && has_no_value(cell.text, options_))) continue;
            if (!is_any_text && parse_cell(cell.text, options_)) {
                throw InputError(
                    fmt::format("{0} is a number among labels; name the column in {1}labels, or put its "
                                "words in {1}missing",
                                place(k, cell), options_.key_prefix));
            }
            const auto [code, is_new] = codes.try_emplace(cell_as_name(cell.text), codes.size());
            if (is_new) labels.push_back(code->first);
            number_at(row, k) = static_cast<double>(code->second);
        }
        table_.labels[k] = labels;
        warn_of_like_labels(labels);
    }

    /// Case may tell two labels apart, as it does genotypes, so they are kept apart.
    void warn_of_like_labels(const std::vector<std::string>& labels) {
        std::unordered_map<std::string, std::string_view> by_letters;
        for (const std::string& label : labels) {
            std::string letters = lowered(label);
            std::erase_if(letters, [](char c) { return c == ' ' || c == '_'; });
            if (letters.ends_with('.')) letters.pop_back();
            const auto [earlier, is_new] = by_letters.try_emplace(letters, label);
            if (is_new) continue;
            table_.warnings.push_back(
                fmt::format("{}: {} and {} are read as two labels; if they are one, spell them alike", file_,
                            in_quotes(earlier->second), in_quotes(label)));
            return;
        }
    }

    /// Calls visit(column, row, cell, moment) on each cell that has a value, in the columns of this kind.
    template <class Visit>
    void each_moment(ColumnKind kind, Visit visit) const {
        for (std::size_t k = 0; k < cells_.size(); ++k) {
            for (std::size_t row = 0; kinds_.columns[k].kind == kind && row < cells_[k].size(); ++row) {
                const Cell& cell = cells_[k][row];
                const auto moment = parse_moment(cell.text);
                if (moment && moment->day.has_value() == (kind == ColumnKind::date)) {
                    visit(k, row, cell, *moment);
                } else if (!has_no_value(cell.text, options_)) {
                    throw InputError(
                        fmt::format("{} is not {}; mend it, or put it in {}missing", place(k, cell),
                                    kind == ColumnKind::date ? "a date like 2026-01-30 or 2026-01-30 08:15"
                                                             : "a time like 08:15 or 08:15:30",
                                    options_.key_prefix));
                }
            }
        }
    }

    void code_times(ColumnKind kind, std::optional<TableCodes::Origin>& origin) {
        const bool is_date = kind == ColumnKind::date;
        if (!origin) {
            each_moment(kind, [&](std::size_t, std::size_t, const Cell& cell, const Moment& moment) {
                if (!origin || moment.seconds_since(origin->moment) < 0)
                    origin = {moment, std::string(cell.text)};
            });
        }
        std::optional<std::string> doubt;
        each_moment(kind, [&](std::size_t k, std::size_t row, const Cell& cell, const Moment& moment) {
            if (moment.has_zone != origin->moment.has_zone) {
                throw InputError(fmt::format("{} cannot be compared with {}, since only one has a time zone",
                                             place(k, cell), in_quotes(origin->text)));
            }
            number_at(row, k) = moment.seconds_since(origin->moment) / (is_date ? 86400 : 1);
            table_.units.try_emplace(k, (is_date ? "days since " : "seconds since ") + origin->text);
            if (!is_date && !doubt && row > 0 && number_at(row - 1, k) - number_at(row, k) > 12 * 3600)
                doubt = place(k, cell) +
                        " is read as earlier than the row above; if midnight has passed, add dates";
        });
        if (doubt) table_.warnings.push_back(*doubt);
    }

    std::string_view text_;
    const std::string& file_;
    const TableOptions& options_;
    ColumnKinds kinds_;
    std::vector<std::size_t> numeric_;
    std::vector<std::string> file_names_;
    std::vector<std::vector<Cell>> cells_;  ///< The list of a column of numbers stays empty.
    CodedTable table_;
};

/// Turns the names of chosen columns into indices, since the file does not hold them.
TableOptions with_header_applied(TableOptions options) {
    if (options.header.empty()) return options;
    for (ColumnChoice& choice : options.columns) {
        const std::size_t index = index_among(options.header, choice);
        if (index >= options.header.size()) {
            throw InputError(fmt::format("{0}columns holds a column that is not in {0}header, which has {1}",
                                         options.key_prefix, listed_names(options.header)));
        }
        choice = index;
    }
    return options;
}

CodedTable read_any_kinds(std::string_view text, const std::string& name, const TableOptions& options,
                          TableCodes& codes) {
    std::optional<ColumnKinds> kinds;
    try {
        if (options.labels.empty()) return {parse_table(text, name, options)};
    } catch (const InputError&) {
        kinds = find_column_kinds(text, options);
        if (!kinds) throw;
    }
    if (!kinds) kinds = find_column_kinds(text, options);
    if (!kinds) {
        throw InputError(
            fmt::format("{} needs a column of numbers beside those in {}labels, and both must be read", name,
                        options.key_prefix));
    }
    return ColumnCoder(text, name, options, *std::move(kinds)).read(codes);
}

}  // namespace

CodedTable parse_coded_table(std::string_view text, const std::string& name, const TableOptions& options,
                             TableCodes& codes) {
    const TableOptions indexed = with_header_applied(options);
    CodedTable table = read_any_kinds(text, name, indexed, codes);
    if (options.header.empty()) return table;
    if (options.columns.empty() && std::ssize(options.header) != table.numbers.columns) {
        throw InputError(fmt::format("{} has {} columns, but {}header names {}", name, table.numbers.columns,
                                     options.key_prefix, options.header.size()));
    }
    table.names = options.columns.empty() ? options.header : std::vector<std::string>{};
    for (const ColumnChoice& choice : indexed.columns)
        table.names.push_back(options.header[std::get<std::size_t>(choice)]);
    return table;
}

}  // namespace rookery
