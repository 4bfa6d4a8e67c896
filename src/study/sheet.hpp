// Tables that spreadsheets read as they are meant.
#pragma once

#include <string>
#include <vector>

namespace rookery {

using Cells = std::vector<std::string>;

struct Sheet {
    Cells header;
    std::vector<Cells> rows;

    std::string csv() const;
};

/// One line of CSV, with its end. Text that a spreadsheet would take for a formula gets an apostrophe in
/// front, and very long text is shortened.
std::string csv_line(const Cells& cells);

/// Empty if it is not finite.
std::string cell_of(double number);

}  // namespace rookery
