// A study's CSV of runs, which is also what it goes on from.
#pragma once

#include <fstream>

#include "src/store/output_file.hpp"
#include "src/study/columns.hpp"

namespace rookery {

class Ledger {
  public:
    /// Claims the file and the summary beside it. It keeps the rows of an earlier start, but for a torn last
    /// line and the runs that failed. Throws InputError, with nothing harmed, if the file holds other runs
    /// than these.
    Ledger(const Study& study, const Columns& columns, const std::vector<std::string>& names, bool overwrite);

    /// For each run; empty until it has ended.
    const std::vector<Cells>& rows() const { return rows_; }

    /// `line` comes from csv_line(). It is in the file when this returns.
    void add(std::size_t run, const std::string& line);

    void write_summary(const Sheet& summary);

    const std::filesystem::path& path() const { return runs_.path(); }
    const std::filesystem::path& summary_path() const { return summary_.path(); }

  private:
    std::string read_earlier(const Columns& columns, const std::vector<std::string>& names);

    bool goes_on_;
    OutputFile runs_;
    OutputFile summary_;
    std::vector<Cells> rows_;
    std::ofstream file_;
};

}  // namespace rookery
