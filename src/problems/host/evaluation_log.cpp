#include "src/problems/host/evaluation_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "kernels/core/error.hpp"
#include "src/problems/names.hpp"
#include "src/readers/table/records.hpp"
#include "src/readers/text.hpp"
#include "src/store/csv_table.hpp"

namespace rookery {
namespace {

constexpr std::string_view disowning_line =
    "# The objective was faulty, so a resumed run takes none of the rows above.";
constexpr std::array<std::string_view, 3> status_of_kind{"withdrawn", "done", "failed"};
constexpr std::array columns_after_the_values{"violation", "status", "worker", "seconds", "run"};

std::string log_header(const Problem& problem) {
    Cells cells = all_coordinate_names(problem.names, problem.dimensions);
    cells.insert(cells.begin(), "call");
    if (!problem.has_front()) cells.emplace_back("value");
    for (const NamedObjective& objective : problem.objectives) cells.push_back(objective.name);
    cells.insert(cells.end(), columns_after_the_values.begin(), columns_after_the_values.end());
    const ConstraintList& list = problem.objective.constraints;
    for (const ConstraintRecord& record : records_of(std::vector<double>(list.is_equality.size()), list))
        cells.emplace_back(record.name);
    return csv_line(cells);
}

}  // namespace

EvaluationLog::EvaluationLog(const std::filesystem::path& path, const Problem& problem, const RunStart& start,
                             Index saved_calls)
    : claim_(path, start.goes_on || start.may_replace, {.setting = "output.evaluations ="}),
      run_(start.run_name),
      value_count_(value_count(problem)),
      unsaved_(problem),
      last_call_(saved_calls) {
    const std::string header = log_header(problem);
    const std::uintmax_t kept_bytes = start.goes_on ? read_earlier(header) : 0;
    if (kept_bytes > 0) std::filesystem::resize_file(claim_.path(), kept_bytes);
    file_.open(claim_.path(), std::ios::binary | (kept_bytes > 0 ? std::ios::app : std::ios::trunc));
    if (kept_bytes == 0) file_ << header;
    flush();
    if (!failure_.empty()) throw InputError("output.evaluations: " + failure_);
}

std::uintmax_t EvaluationLog::read_earlier(const std::string& header) {
    const Index saved_calls = last_call_;
    std::ifstream file(claim_.path(), std::ios::binary);
    std::map<Index, Call> calls;
    std::uintmax_t bytes = 0;
    std::string text;
    for (std::size_t line = 1; std::getline(file, text); ++line) {
        const std::string_view row =
            trimmed(std::string_view(text).substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
        if (line == 1 && !(file.eof() ? header.starts_with(row) : row == trimmed(header)))
            refuse(line, "these are not the columns of this run's log");
        if (file.eof()) break;  // A kill has cut the last line short.
        bytes += text.size() + 1;
        if (row == disowning_line) calls.clear();
        if (line == 1 || row.empty() || row.starts_with('#')) continue;
        Call call = call_in(row, line);
        last_call_ = greatest(last_call_, call.number);
        if (const Index number = call.number; number > saved_calls)
            calls.insert_or_assign(number, std::move(call));
    }
    for (const auto& [number, call] : calls) {
        if (call.answer.kind != Answer::Kind::none) unsaved_.add(call.point, call.answer);
    }
    return bytes;
}

Call EvaluationLog::call_in(std::string_view text, std::size_t line) const {
    const auto dimensions = static_cast<std::size_t>(unsaved_.dimensions());
    const std::size_t violation = 1 + dimensions + value_count_;
    const std::size_t first_constraint = violation + columns_after_the_values.size();
    Records record(text, ',');
    if (!record.next() ||
        record.cells().size() != first_constraint + static_cast<std::size_t>(unsaved_.constraints()))
        refuse(line, "this row does not have the header's cells");
    const std::vector<std::string_view>& cells = record.cells();
    if (cells[first_constraint - 1] != run_)
        refuse(line, "this row is from a run with other settings or input files");
    const auto number_in = [&](std::size_t column) {
        const auto number = parse_number(cells[column]);
        if (!number) refuse(line, in_quotes(cells[column]) + " is not a number");
        return *number;
    };
    const auto number = parse_unsigned(cells[0]);
    const auto* status = std::ranges::find(status_of_kind, cells[violation + 1]);
    if (!number || *number >> 62 != 0 || status == status_of_kind.end())
        refuse(line, "this row's call or status is damaged");

    Call call{.point = {},
              .answer = {static_cast<Answer::Kind>(status - status_of_kind.begin())},
              .number = static_cast<Index>(*number)};
    for (std::size_t i = 0; i < dimensions; ++i) call.point.push_back(number_in(1 + i));
    if (call.answer.kind != Answer::Kind::given) return call;
    std::vector<double> values;
    for (std::size_t column = 1 + dimensions; column < violation; ++column)
        values.push_back(number_in(column));
    call.answer = Answer::of(values, number_in(violation), {}, {});
    for (std::size_t column = first_constraint; column < cells.size(); ++column)
        call.answer.constraints.push_back(number_in(column));
    return call;
}

void EvaluationLog::refuse(std::size_t line, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}; set output.evaluations to another file, or remove this one",
                                 claim_.path().string(), line, cause));
}

void EvaluationLog::add(const Call& call) {
    const Answer& answer = call.answer;
    const std::span<const double> values = value_count_ > 1 ? answer.objectives : std::span(&answer.value, 1);
    file_ << fmt::format(
        "{},{},{},{},{},{:.6f},{}", call.number, fmt::join(call.point, ","),
        answer.kind == Answer::Kind::given ? fmt::format("{},{}", fmt::join(values, ","), answer.violation)
                                           : std::string(value_count_, ','),
        status_of_kind.at(static_cast<std::size_t>(answer.kind)), call.worker, call.seconds, run_);
    for (std::size_t k = 0; k < static_cast<std::size_t>(unsaved_.constraints()); ++k)
        file_ << (answer.kind == Answer::Kind::given ? fmt::format(",{}", answer.constraints[k]) : ",");
    file_ << '\n';
}

void EvaluationLog::flush() {
    if (!file_.flush() && failure_.empty())
        failure_ = fmt::format("cannot write {}: {}", claim_.path().string(), std::strerror(errno));
}

void EvaluationLog::disown() { file_ << disowning_line << std::endl; }

}  // namespace rookery
