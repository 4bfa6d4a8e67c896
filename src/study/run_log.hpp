// Writes a study's CSV of runs. An interrupted study also resumes from that file.
#pragma once

#include <fstream>

#include "src/store/output_file.hpp"
#include "src/study/columns.hpp"
#include "src/study/run_names.hpp"

namespace rookery {

class RunLog {
  public:
    /// Claims the file and the summary beside it. It keeps the rows of an earlier start, except for failed
    /// runs and a partly written last line. Throws InputError, and changes nothing, if the file holds runs
    /// that are not in this study.
    RunLog(const Study& study, const Columns& columns, const RunNames& runs, bool overwrite);

    /// Returns a row for each run. A row is empty until its run has ended.
    const std::vector<Cells>& rows() const { return rows_; }

    /// Notes on disk that a run has begun. close() removes the notes, so they remain only if the process
    /// dies.
    void begin(const std::string& name);
    bool was_under_way_at_a_crash(const std::string& name) const { return begun_earlier_.contains(name); }

    /// `line` comes from csv_line(). It is in the file when this returns.
    void add(std::size_t run, const std::string& line);

    void close(const CsvTable& summary);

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
