// A host objective is a shared library or a command. It scores points on the CPU, outside our kernels.
#include <fmt/ranges.h>

#include "kernels/system/wording.hpp"
#include "src/problems/host/evaluation_pool.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"
#include "src/store/file_digest.hpp"

namespace rookery {
namespace {

constexpr const char* answers_dataset = "/unfinished/answers";

/// Reports the progress of each batch to the user, since one may take hours.
class BatchWatcher {
  public:
    explicit BatchWatcher(Reporter& reporter) : reporter_(reporter) {}

    void operator()(const BatchProgress& batch) {
        constexpr double long_silence = 10;
        if (batch.done != std::exchange(points_done_, batch.done)) reporter_.objective_has_answered();
        may_be_silent_ &= batch.done == 0;
        // The first few answers are a poor guide to the pace, since other things are still starting up.
        const bool knows_pace =
            batch.timed_points > 0 && (batch.seconds > 0.25 || batch.timed_points >= batch.points);
        if (knows_pace && !std::exchange(has_told_pace_, true)) {
            reporter_.note(fmt::format("time      about {:.2g} s an iteration, from {}",
                                       batch.seconds_for_a_point * static_cast<double>(batch.points),
                                       counted(batch.timed_points, "point")));
        }
        if (batch.seconds > long_silence && std::exchange(may_be_silent_, false)) {
            reporter_.warn(
                "the objective has not answered yet. A worker must print a line for each that it reads; "
                "problem.timeout limits the wait");
        }
        reporter_.show_progress(fmt::format("{} of {} points", batch.done, batch.points));
    }

  private:
    Reporter& reporter_;
    Index points_done_ = 0;
    bool has_told_pace_ = false;
    bool may_be_silent_ = true;  ///< No answer has come, and the user has not been warned of that.
};

class HostKind : public ProblemKind {
  public:
    void start(Problem& problem, Index points, Hardware& hardware, const mpi::Communicator& ranks,
               Reporter& reporter) final {
        // A worker may be large, so none is started that would never be given a point.
        hardware.threads = static_cast<int>(least<Index>(hardware.threads, divide_up(points, ranks.size())));
        std::vector<std::unique_ptr<PointScorer>> scorers(static_cast<std::size_t>(hardware.threads));
        for (auto& scorer : scorers) scorer = make_scorer(problem);
        problem.objective.batch = pool_ =
            std::make_shared<EvaluationPool>(std::move(scorers), problem, ranks, BatchWatcher(reporter));
    }

    void restore(const RunFile& file) final {
        if (file.has_state()) pool_->assume_it_has_answered();
        if (!file.has(answers_dataset)) return;
        Matrix answers = file.matrix(answers_dataset);
        if (answers.columns != pool_->log().table().columns)
            file.refuse("its unfinished answers do not match its dimensions");
        pool_->log().restore(std::move(answers));
    }

    void finish() final { pool_->finish(); }

    /// The solver does not count the answers of an iteration that was cut short.
    void complete(const Specification& specification, Solver& solver, Result& result) const final {
        ProblemKind::complete(specification, solver, result);
        result.evaluations += pool_->log().table().rows;
        result.full_evaluations += pool_->log().table().rows;
        result.failed_evaluations += pool_->log().failures();
    }

    void save(RunRecord& record, bool with_state, const mpi::Communicator& ranks) const final {
        if (with_state && pool_->log().table().rows > 0)
            record.arrays.push_back(array_of(answers_dataset, pool_->log().table(), ranks));
    }

    void warn_of(const Problem& problem, const Result& result, Reporter& reporter) const final {
        const std::string cause = pool_->trouble();
        if (result.failed_evaluations > 0) {
            reporter.warn(fmt::format("{} failed, and scored NaN{}",
                                      counted(result.failed_evaluations, "evaluation"),
                                      cause.empty() ? "" : ". In one case " + cause));
        }
        if (result.evaluations == 0 && !cause.empty())
            reporter.warn("the objective has not answered: " + cause);
        ProblemKind::warn_of(problem, result, reporter);
    }

  protected:
    static void load_common(const LoadContext& context, const char* key) {
        if (context.compute.backend == BackendKind::cuda) {
            throw KeyError("compute.backend",
                           fmt::format("compute.backend = cuda, but {} runs on the CPU; to use a GPU, "
                                       "write the objective as a file for problem.source",
                                       key));
        }
        context.compute.backend = BackendKind::cpu;
        context.problem.objective.traits = {Form::batch, 0, true};
        load_table(context);
        load_search_space(context);
    }

    virtual std::unique_ptr<PointScorer> make_scorer(const Problem& problem) const = 0;

  private:
    std::shared_ptr<EvaluationPool> pool_;
};

class LibraryKind final : public HostKind {
  public:
    void load(const LoadContext& context) override {
        constexpr const char* key = "problem.library";
        load_common(context, key);
        path_ = context.parameters.text(key);
        // The hash must come from the file that will be loaded, and not from a checkpoint.
        context.inputs.texts.erase(key);
        context.from_file(key, context.inputs.texts, digest_of_file);
    }

    std::string name(const Parameters& /*parameters*/) const override { return path_.filename(); }
    std::string user_code() const override { return "the objective " + path_.string(); }

    std::string resume_notice(const RunFile& /*file*/) const override {
        return fmt::format("loading {}, whose hash is the one saved", path_.string());
    }

  private:
    std::unique_ptr<PointScorer> make_scorer(const Problem& problem) const override {
        return load_library(path_, problem);
    }

    std::filesystem::path path_;
};

class CommandKind final : public HostKind {
  public:
    void load(const LoadContext& context) override {
        load_common(context, "problem.command");
        const Parameters& parameters = context.parameters;
        rules_ = {std::get<std::vector<std::string>>(parameters.at("problem.command")),
                  parameters.text("problem.folder"), parameters.find<double>("problem.timeout")};
    }

    std::string name(const Parameters& /*parameters*/) const override {
        return fmt::format("`{}`", fmt::join(rules_.command, " "));
    }

  private:
    std::unique_ptr<PointScorer> make_scorer(const Problem& problem) const override {
        return start_worker(rules_, problem.dimensions);
    }

    HostRules rules_;
};

}  // namespace

ProblemKindInfo library_kind() {
    return {{{"problem.library", KeyType::path, "a shared library that defines rookery_score"}, data_key()},
            make_kind<LibraryKind>};
}

ProblemKindInfo command_kind() {
    using enum KeyType;
    return {{{"problem.command", words,
              "a program that reads one point per line and answers each with `value [violation]`"},
             {"problem.folder", path, "where the command runs (the folder of the file that names it)"},
             {"problem.timeout",
              number,
              "seconds to wait for the command's answer before the point fails (no limit)",
              {},
              1e-3}},
            make_kind<CommandKind>};
}

}  // namespace rookery
