// The CSV of output.evaluations, which gets a row as each call ends. Only rank 0 has it.
#pragma once

#include <fstream>

#include "src/problems/host/call.hpp"
#include "src/problems/run_start.hpp"
#include "src/store/output_file.hpp"

namespace rookery {

class EvaluationLog {
  public:
    /// Claims the file, and reads it if the run goes on. The checkpoint accounts for the calls up to
    /// `saved_calls`. Throws InputError if the file may not be written, or is not this run's.
    EvaluationLog(const std::filesystem::path& path, const Problem& problem, const RunStart& start,
                  Index saved_calls);

    /// Returns the answers that came after the checkpoint.
    const AnswerTable& unsaved() const { return unsaved_; }
    Index last_call() const { return last_call_; }

    /// A call whose answer is withdrawn gets a second row, which overrules its first.
    void add(const Call& call);
    void flush();

    /// Returns why the file lacks its later rows, if it does. That is no reason to end the search.
    const std::string& failure() const { return failure_; }

    /// Notes that no answer so far may be taken by a resumed run.
    void disown();

  private:
    /// Returns the bytes of the file's whole lines.
    std::uintmax_t read_earlier(const std::string& header);
    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const;
    Call call_in(std::string_view text, std::size_t line) const;

    OutputFile claim_;
    std::string run_;
    std::size_t value_count_;
    AnswerTable unsaved_;
    Index last_call_;
    std::ofstream file_;
    std::string failure_;
};

}  // namespace rookery
