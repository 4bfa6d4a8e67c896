#include "src/study/run_log.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr OutputRole log_role{"study.output:", "--overwrite to replace it"};

void put(std::ofstream& file, const std::string& text, const std::filesystem::path& path) {
    if (!(file << text << std::flush))
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

void replace(OutputFile& output, const std::string& text) {
    std::ofstream draft(output.draft(), std::ios::binary);
    put(draft, text, output.path());
    output.publish();
}

/// Returns whether an earlier start's rows are kept. Throws if either output is one of the study's inputs.
bool goes_on(const Study& study, const RunNames& runs, bool overwrite) {
    for (const auto& input : runs.files_read) {
        std::error_code absent;
        if (!std::filesystem::equivalent(input, study.output, absent) &&
            !std::filesystem::equivalent(input, study.summary_output(), absent))
            continue;
        throw InputError(fmt::format(
            "the study would write {}, which is one of its inputs; set study.output to another file",
            input.string()));
    }
    return !overwrite && std::filesystem::exists(study.output);
}

}  // namespace

RunLog::RunLog(const Study& study, const Columns& columns, const RunNames& runs, bool overwrite)
    : goes_on_(goes_on(study, runs, overwrite)),
      runs_(study.output, overwrite || goes_on_, log_role),
      summary_(study.summary_output(), overwrite || goes_on_, log_role),
      rows_(study.runs()) {
    replace(runs_, csv_line(columns.header()) + (goes_on_ ? read_earlier(columns, runs.names) : ""));
    std::filesystem::remove(summary_path());  // An old summary would not match the rows to come.
    file_.open(path(), std::ios::binary | std::ios::app);
    std::ifstream begun(begun_path());
    for (std::string name; goes_on_ && std::getline(begun, name);) begun_earlier_.insert(name);
    begun_.open(begun_path(), goes_on_ ? std::ios::app : std::ios::trunc);
}

std::filesystem::path RunLog::begun_path() const { return runs_.draft().replace_extension(".begun"); }

void RunLog::begin(const std::string& name) { begun_ << name << '\n' << std::flush; }

std::string RunLog::read_earlier(const Columns& columns, const std::vector<std::string>& names) {
    std::vector<std::string> lines = split_lines(read_text(path()));
    const auto refuse = [&](std::size_t line, const char* cause) {
        throw InputError(
            fmt::format("{}:{}: {}, so a setting or an input file has changed, or a value or seed was taken "
                        "out; add --overwrite to start it afresh, or set study.output to another file",
                        path().string(), line + 1, cause));
    };
    const Cells header = cells_in(lines.front());
    if (!columns.taken_over(header, header)) refuse(0, "these are not this study's columns");
    std::map<std::string_view, std::size_t> runs;
    for (std::size_t run = 0; run < names.size(); ++run) runs[names[run]] = run;

    std::string kept;
    // The text after the last line break is skipped, since it is empty or was only partly written.
    for (std::size_t k = 1; k + 1 < lines.size(); ++k) {
        const Cells cells = cells_in(lines[k]);
        if (cells.empty()) continue;
        if (cells.size() != header.size()) refuse(k, "this row does not have the header's cells");
        const Cells row = columns.taken_over(header, cells).value_or(Cells());
        if (columns.cell(row, "status") == "failed") continue;
        const auto run = runs.find(row.front());
        if (run == runs.end() || !rows_[run->second].empty()) refuse(k, "this is no run of this study");
        rows_[run->second] = row;
        kept += row == cells ? lines[k] + '\n' : csv_line(row);
    }
    return kept;
}

void RunLog::add(std::size_t run, const std::string& line) {
    put(file_, line, path());
    rows_[run] = cells_in(line);
}

void RunLog::close(const CsvTable& summary) {
    replace(summary_, summary.csv());
    std::filesystem::remove(begun_path());
}

}  // namespace rookery
