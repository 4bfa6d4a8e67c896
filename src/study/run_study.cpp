#include "src/study/run_study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "kernels/system/digest.hpp"
#include "kernels/system/stopwatch.hpp"
#include "mpi/task_farm.hpp"
#include "src/driver/interruption.hpp"
#include "src/driver/run.hpp"
#include "src/solver/hardware.hpp"
#include "src/study/run_log.hpp"
#include "src/study/run_names.hpp"
#include "src/study/summary.hpp"
#include "src/study/target_shares.hpp"

namespace rookery {
namespace {

/// Each run has a log of its own, which has the run's name added to the one that is given.
std::string log_of_run(const Variation& variation, const std::string& run) {
    std::filesystem::path path = std::get<std::string>(variation.typed_value("output.evaluations"));
    if (path == "none") return path;
    return path.replace_filename(
        fmt::format("{}-{}{}", path.stem().string(), run, path.extension().string()));
}

class StudyRunner {
  public:
    StudyRunner(const Study& study, bool overwrite, const RunContext& context)
        : study_(study), overwrite_(overwrite), context_(context), columns_(study), runs_(name_runs(study)) {
        context.check_all_ranks();
        node_share_ = share_of_node(context.ranks());
        Digest digest;
        for (const std::string& name : runs_.names) digest.add(name);
        const std::vector<std::string> views = context.ranks().allgather(digest.hex());
        if (std::ranges::count(views, views.front()) != std::ssize(views))
            throw InputError("the ranks' copies of the study, or of its files, differ");
        if (context.ranks().is_root()) open();
        context.check_all_ranks();
    }

    StudyReport run() {
        mpi::TaskFarm{[&] { return next(); }, [&](std::size_t run) { return line_of(run); },
                      [&](std::size_t run, const std::string& line) { record(run, line); }}
            .run(context_.ranks());
        if (write_failure_) std::rethrow_exception(write_failure_);
        StudyReport report = log_ ? close() : StudyReport{};
        context_.check_all_ranks();
        report.status = context_.ranks().allgather(report.status).front();
        return report;
    }

  private:
    void open() {
        std::error_code failure;
        if (!study_.files.empty() && !std::filesystem::create_directories(study_.files, failure) && failure)
            throw InputError(
                fmt::format("study.files = {} cannot be made: {}", study_.files.string(), failure.message()));
        log_.emplace(study_, columns_, runs_, overwrite_);
        std::vector<std::size_t> suspects;
        for (std::size_t run = 0; run < study_.runs(); ++run) {
            if (log_->rows()[run].empty())
                (log_->was_under_way_at_a_crash(runs_.names[run]) ? suspects : waiting_).push_back(run);
        }
        for (const std::size_t run : suspects) {
            context_.console().warn(fmt::format(
                "an earlier start died during the run with seed {} of ({}), so that one goes last",
                study_.seed_of(run), fmt::join(Columns::labels(study_.variation_of(run)), " ")));
            waiting_.push_back(run);
        }
        ended_ = std::ssize(runs_.names) - std::ssize(waiting_);
        context_.console().note(fmt::format(
            "study     {} of {}, on {}{}\noutput    {}", counted(std::ssize(study_.variations), "variation"),
            counted(std::ssize(study_.seeds), "seed"), counted(context_.ranks().size(), "rank"),
            ended_ > 0 ? fmt::format("; going on after {}", counted(ended_, "run")) : "",
            log_->path().string()));
    }

    std::optional<std::size_t> next() {
        if (upcoming_ == waiting_.size() || stopping_ || interrupted()) return std::nullopt;
        log_->begin(runs_.names[waiting_[upcoming_]]);
        return waiting_[upcoming_++];
    }

    /// Carries out a run and returns its line of CSV. The line is empty if the run was interrupted.
    std::string line_of(std::size_t run) const {
        const Variation& variation = study_.variation_of(run);
        Entries entries = variation.entries;
        const auto set = [&](const char* key, Value value) { entries[key] = {std::move(value), "", ""}; };
        set("seed", std::to_string(study_.seed_of(run)));
        set("output.file",
            study_.files.empty() ? "none" : (study_.files / (runs_.names[run] + ".h5")).string());
        if (entries.contains("output.evaluations"))
            set("output.evaluations", log_of_run(variation, runs_.names[run]));
        if (study_.job_seconds && *study_.job_seconds <= clock_.seconds()) return "";
        if (study_.job_seconds)
            set("stop.job_seconds", std::max(*study_.job_seconds - clock_.seconds(), 0.0));

        const RunContext alone(node_share_);
        const Request request{.overwrite = overwrite_, .resume = !study_.files.empty() && !overwrite_};
        try {
            const Result result = alone.run_collectively([&] { return solve(entries, request, alone); });
            if (result.status == Status::interrupted) return "";
            return csv_line(columns_.row(runs_.names[run], run, result, alone.console().kept_warnings()));
        } catch (const Error& error) {
            // A signal to the whole process group also ends a compiler or a worker, which is no fault of the
            // run.
            return interrupted() ? ""
                                 : csv_line(columns_.row(runs_.names[run], run, std::nullopt, error.what()));
        }
    }

    void record(std::size_t run, const std::string& line) try {
        stopping_ |= line.empty();
        if (line.empty()) return;
        log_->add(run, line);
        ++ended_;
        const Console& console = context_.console();
        const Cells& row = log_->rows()[run];
        const bool has_failed = columns_.cell(row, "status") == "failed";
        failed_ += has_failed ? 1 : 0;
        if (!row.back().empty() && told_.insert(row.back()).second && told_.size() <= most_told)
            console.warn((has_failed ? "a run has failed: " : "") + row.back());
        if (!console.wants_progress(clock_.seconds())) return;
        console.progress(clock_.seconds(), static_cast<double>(ended_) / static_cast<double>(study_.runs()),
                         fmt::format("{:.0f} s  {} of {} runs{}", clock_.seconds(), ended_, study_.runs(),
                                     failed_ > 0 ? fmt::format(", {} failed", failed_) : ""));
    } catch (const std::exception&) {
        stopping_ = true;
        write_failure_ = std::current_exception();
    }

    StudyReport close() {
        StudyReport report{Status::done, summarise(study_, columns_, log_->rows()),
                           target_shares(study_, columns_, log_->rows()), log_->path(), log_->summary_path()};
        log_->close(report.summary);
        const Console& console = context_.console();
        console.clear_bar();
        if (failed_ > 0)
            console.warn(
                fmt::format("{} of {} runs failed; the column `message` says why", failed_, study_.runs()));
        if (failed_ == std::ssize(runs_.names)) report.status = Status::failure;
        if (ended_ < std::ssize(runs_.names)) {
            report.status = Status::interrupted;
            if (study_.files.empty() && ended_ + std::ssize(waiting_) == std::ssize(runs_.names))
                console.warn(
                    "no run has ended in this start; with study.files, one that is under way is saved");
            console.note(fmt::format("interrupted after {} of {} runs; the same command goes on{}", ended_,
                                     study_.runs(), overwrite_ ? ", without --overwrite" : ""));
        }
        return report;
    }

    /// Only so many different messages of the runs are printed. The CSV has them all.
    static constexpr std::size_t most_told = 5;

    const Study& study_;
    bool overwrite_;
    const RunContext& context_;
    Stopwatch clock_;
    Columns columns_;
    RunNames runs_;
    NodeShare node_share_{};

    // Only rank 0 uses these.
    std::optional<RunLog> log_;
    std::vector<std::size_t> waiting_;
    std::size_t upcoming_ = 0;
    Index ended_ = 0;
    Index failed_ = 0;
    bool stopping_ = false;
    std::set<std::string> told_;
    std::exception_ptr write_failure_;
};

}  // namespace

StudyReport run_study(const Study& study, bool overwrite, const RunContext& context) {
    return StudyRunner(study, overwrite, context).run();
}

}  // namespace rookery
