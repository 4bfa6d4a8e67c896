// A study's CSV of runs, which is also what it goes on from.
#pragma once

#include <fstream>

#include "src/store/output_file.hpp"
#include "src/study/columns.hpp"
#include "src/study/run_names.hpp"

namespace rookery {

class RunLog {
  public:
    /// Claims the file and the summary beside it. It keeps the rows of an earlier start, but for a torn last
    /// line and the runs that failed. Throws InputError, with nothing harmed, if the file holds other runs
    /// than these.
    RunLog(const Study& study, const Columns& columns, const RunNames& runs, bool overwrite);

    /// For each run; empty until it has ended.
    const std::vector<Cells>& rows() const { return rows_; }

    /// Notes that a run has begun, until close(). A start that dies leaves the note behind.
    void begin(const std::string& name);
    bool was_under_way_at_a_crash(const std::string& name) const { return begun_earlier_.contains(name); }

    /// `line` comes from csv_line(). It is in the file when this returns.
    void add(std::size_t run, const std::string& line);

    void close(const Sheet& summary);

    const std::filesystem::path& path() const { return runs_.path(); }
    const std::filesystem::path& summary_path() const { return summary_.path(); }

  private:
    std::string read_earlier(const Columns& columns, const std::vector<std::string>& names);

    std::filesystem::path begun_path() const;

    bool goes_on_;
    OutputFile runs_;
    OutputFile summary_;
    std::vector<Cells> rows_;
    std::set<std::string> begun_earlier_;
    std::ofstream file_;
    std::ofstream begun_;
};

}  // namespace rookery
