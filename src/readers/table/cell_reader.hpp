// Turns the cells of a table into numbers.
#pragma once

#include "src/readers/table/records.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

/// The cell's number, which is NaN if it is empty or marked as missing. Nothing is returned for other text.
std::optional<double> parse_cell(std::string_view cell, const TableOptions& options);

/// Returns whether the cell is empty or marked as missing.
bool has_no_value(std::string_view cell, const TableOptions& options);

/// Returns the cell without its sign of currency, or nothing if it has none.
std::optional<std::string> without_currency(std::string_view cell);

struct CellCounts {
    std::size_t numbers = 0;  ///< Marks such as NA count as numbers, and empty cells do not.
    std::size_t texts = 0;
    std::size_t absent = 0;  ///< This counts the chosen columns that lie past the end of the record.

    bool is_numeric() const { return texts == 0 && absent == 0; }
};

/// Counts what these columns of the record hold. An empty list stands for every column.
CellCounts count_cells(const Records& record, const std::vector<std::size_t>& columns,
                       const TableOptions& options);

/// Returns whether there is a number in any column, chosen or not.
bool holds_number(const Records& record, const TableOptions& options);

/// These make the two halves of a message about a cell such as 1,200.
std::string doubt_of_mark(const std::string& file, std::size_t line, std::string_view cell);
std::string decimal_advice(const TableOptions& options);

/// Reads the cells of one file, and checks that its points and commas mean one thing throughout.
class CellReader {
  public:
    /// `file` and the names in `header` are for messages.
    CellReader(std::string file, TableOptions options, std::vector<std::string> header)
        : file_(std::move(file)), options_(std::move(options)), header_(std::move(header)) {}

    /// Throws InputError, which names the line and the column, if the cell is absent or is not a number.
    double read(const Records& record, std::size_t column);

    /// Adds the cells of these columns to `numbers`. An empty list stands for all the filled cells.
    void read_row(const Records& record, const std::vector<std::size_t>& columns,
                  std::vector<double>& numbers);

    /// Call it after the last cell. If every mark in the file could stand between thousands, it returns
    /// a warning, or throws InputError where that reading is the likelier one.
    std::optional<std::string> check_thousands() const;

  private:
    /// The first cell of a column that has a mark, and whether another has none.
    struct ColumnMarks {
        std::string example;
        std::size_t line = 0;
        bool has_unmarked = false;
    };

    void note_marks(const Records& record, std::size_t column);

    std::string file_;
    TableOptions options_;
    std::vector<std::string> header_;
    std::vector<ColumnMarks> marks_;
    char mark_ = '\0';
    bool mark_is_decimal_ = false;
    bool mark_is_separator_ = false;
};

}  // namespace rookery
