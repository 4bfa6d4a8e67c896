#include "src/problems/host/host_kind.hpp"

#include "kernels/system/wording.hpp"
#include "src/problems/constraint_report.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"

namespace rookery {
namespace {

constexpr const char* answers_dataset = "/unfinished/answers";
constexpr const char* cache_dataset = "/cache/answers";
constexpr const char* calls_attribute = "last_call";
constexpr const char* hits_attribute = "cache_hits";

/// Reports the progress of each batch to the user, since one may take hours.
class BatchWatcher {
  public:
    explicit BatchWatcher(Reporter& reporter) : reporter_(reporter) {}

    void operator()(const BatchProgress& batch) {
        constexpr double long_silence = 10;
        if (batch.calls != std::exchange(calls_, batch.calls)) reporter_.objective_has_answered();
        may_be_silent_ &= batch.done == 0;
        // The first few answers are a poor guide to the pace, since other things are still starting up.
        const Pace& pace = batch.pace;
        const bool knows_pace = pace.points > 0 && (batch.seconds > 0.25 || pace.points >= batch.points);
        if (knows_pace && !std::exchange(has_told_pace_, true)) {
            const Index side_by_side = least(batch.workers, batch.points);
            reporter_.note(fmt::format(
                "time      about {:.2g} s an iteration, from {}",
                pace.mean_seconds() * static_cast<double>(batch.points) / static_cast<double>(side_by_side),
                counted(pace.points, "point")));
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
    Index calls_ = 0;
    bool has_told_pace_ = false;
    bool may_be_silent_ = true;  ///< No answer has come, and the user has not been warned of that.
};

AnswerTable saved_answers(const RunFile& file, const char* dataset, AnswerTable table) {
    const Index columns = table.matrix.columns;
    if (file.has(dataset)) table.matrix = file.matrix(dataset);
    if (table.matrix.columns != columns)
        file.refuse(fmt::format("{} does not match its dimensions", dataset));
    return table;
}

ConstraintList listed_constraints(const Parameters& parameters) {
    ConstraintList list;
    for (Byte is_equality = 0; const char* key : {"problem.inequalities", "problem.equalities"})
        list.is_equality.insert(list.is_equality.end(),
                                static_cast<std::size_t>(parameters.find<Index>(key).value_or(0)),
                                is_equality++);
    if (list.size() == 0) refuse_idle_key(parameters, "problem.tolerance", "problem.equalities");
    load_tolerance(parameters, list);
    return list;
}

std::optional<Index> saved_count(const RunFile& file, const char* attribute) {
    const std::optional<double> count = file.number(attribute);
    if (!count) return std::nullopt;
    if (!(*count >= 0 && *count < 0x1p62)) file.refuse(fmt::format("its {} is no count", attribute));
    return static_cast<Index>(*count);
}

}  // namespace

std::vector<Key> HostKind::with_host_keys(std::vector<Key> own) {
    using enum KeyType;
    own.insert(
        own.end(),
        {data_key(),
         {"problem.inequalities",
          integer,
          "how many constraints g <= 0 a library or a command gives after its value (0)",
          {},
          0,
          1 << 16},
         {"problem.equalities",
          integer,
          "how many constraints h = 0 it gives after those (0)",
          {},
          0,
          1 << 16},
         tolerance_key(),
         {.name = "problem.concurrency",
          .type = integer,
          .meaning = "how many points a library or a command may score at once, over all ranks (one for each "
                     "thread)",
          .least = 1,
          .most = 1 << 16,
          .may_change_on_resume = true},
         {.name = "problem.cache",
          .type = flag,
          .meaning = "whether a library or a command is spared the points that it has scored (true for a "
                     "command under auto)",
          .may_change_on_resume = true},
         {.name = "output.evaluations",
          .type = path,
          .meaning = "a CSV of every point that a library or a command has scored, which a resumed run need "
                     "not score again (none)",
          .keyword = "none"}});
    return with_objective_keys(std::move(own));
}

void HostKind::load_common(const LoadContext& context, const char* key) {
    if (const auto asked = context.compute.backend; asked && asked != BackendKind::cpu) {
        throw KeyError("compute.backend",
                       fmt::format("compute.backend = {}, but {} runs on the CPU; to use a GPU, "
                                   "write the objective as a file for problem.source",
                                   name_of(*asked), key));
    }
    context.compute.backend = BackendKind::cpu;
    context.problem.objective.traits = {Form::batch, 0, true};
    context.problem.objective.constraints = listed_constraints(context.parameters);
    precision_ = context.compute.precision;
    context.problem.concurrency = context.parameters.find<Index>("problem.concurrency");
    has_cache_ = context.parameters.find<bool>("problem.cache").value_or(false);
    threads_are_given_ = context.compute.threads.has_value();
    log_path_ = context.parameters.find<std::string>("output.evaluations").value_or("none");
    load_search_space(context);
}

Index HostKind::most_workers(const Problem& problem, const Hardware& hardware,
                             const mpi::Communicator& ranks) const {
    if (!problem.concurrency) return hardware.threads;
    const Index share = even_share(*problem.concurrency, ranks.size(), ranks.rank()).count;
    return threads_are_given_ ? least<Index>(hardware.threads, share) : share;
}

void HostKind::start(Problem& problem, Index points, Hardware& hardware, const mpi::Communicator& ranks,
                     Reporter& reporter) {
    // A worker may be large, so none is started that would never be given a point.
    const Index workers = least(most_workers(problem, hardware, ranks), divide_up(points, ranks.size()));
    hardware.threads = static_cast<int>(greatest<Index>(workers, 1));
    auto dealer = std::make_unique<Dealer>(
        ranks.allgather(workers), [&](WorkerNumber worker) { return make_scorer(problem, worker); }, ranks);
    problem.objective.batch = pool_ = std::make_shared<EvaluationPool>(std::move(dealer), problem, precision_,
                                                                       has_cache_, BatchWatcher(reporter));
}

void HostKind::restore(const RunFile& file) {
    PoolRecord& record = pool_->record;
    const AnswerTable empty = record.unfinished.table().emptied();
    record.has_answered = file.has_state();
    record.calls = saved_count(file, calls_attribute).value_or(0);
    record.cache_hits = saved_count(file, hits_attribute).value_or(0);
    record.unfinished.restore(saved_answers(file, answers_dataset, empty));
    if (record.cache) record.cache->restore(saved_answers(file, cache_dataset, empty));
    if (empty.constraints() == 0) return;
    const Result saved = file.result();
    Answer best{Answer::Kind::given, saved.best_value, saved.violation};
    for (const Constraint& constraint : saved.constraints) best.constraints.push_back(constraint.value);
    if (std::ssize(best.constraints) == empty.constraints()) record.leading.add(saved.best_position, best);
}

void HostKind::open_logs(const Problem& problem, const RunStart& start, const mpi::Communicator& ranks,
                         Reporter& reporter) {
    if (log_path_ == "none") return;
    PoolRecord& record = pool_->record;
    AnswerTable unsaved(problem);
    if (ranks.is_root()) {
        unsaved = pool_->log.emplace(log_path_, problem, start, record.calls).unsaved();
        record.calls = pool_->log->last_call();
    }
    ranks.check_all_ranks();
    record.calls = ranks.allgather(record.calls).front();
    Matrix& matrix = unsaved.matrix;
    matrix.rows = ranks.allgather(matrix.rows).front();
    matrix.cells.resize(static_cast<std::size_t>(matrix.rows * matrix.columns));
    ranks.broadcast_bytes(std::as_writable_bytes(std::span(matrix.cells)), 0);
    record.unfinished.restore(unsaved);
    if (matrix.rows > 0)
        reporter.note(fmt::format("resume    with {} from {}", counted(matrix.rows, "answer"), log_path_));
}

PointValues HostKind::score(const Specification& specification, const Hardware& hardware,
                            const Matrix& point) const {
    PointValues values = ProblemKind::score(specification, hardware, point);
    pool_->end_iteration();
    return values;
}

// The solver does not count the answers of a launch that was cut short.
void HostKind::complete(const Specification& specification, Solver& solver, Result& result) const {
    ProblemKind::complete(specification, solver, result);
    const PoolRecord& record = pool_->record;
    result.constraints = reported(records_of(record.leading.constraints_at(result.best_position),
                                             specification.problem.objective.constraints));
    const AnswerTable unfinished = record.unfinished.table();
    result.evaluations += unfinished.rows();
    result.full_evaluations += unfinished.rows();
    for (Index row = 0; row < unfinished.rows(); ++row)
        result.failed_evaluations += unfinished.answer(row).kind == Answer::Kind::failed ? 1 : 0;
    if (record.cache || record.cache_hits > 0) result.cache_hits = record.cache_hits;
}

void HostKind::save(RunRecord& record, bool with_state, const mpi::Communicator& ranks) const {
    const PoolRecord& pool = pool_->record;
    record.attributes[calls_attribute] = pool.calls;
    if (record.result.cache_hits) record.attributes[hits_attribute] = Index{*record.result.cache_hits};
    being_saved_.clear();
    const auto add = [&](const char* dataset, AnswerTable table) {
        if (table.rows() > 0)
            record.arrays.push_back(
                array_of(dataset, being_saved_.emplace_back(std::move(table)).matrix, ranks));
    };
    if (with_state) add(answers_dataset, pool.unfinished.table());
    if (with_state && pool.cache) add(cache_dataset, pool.cache->table());
}

void HostKind::warn_of(const Problem& problem, const Result& result, Reporter& reporter) const {
    const std::string cause = pool_->trouble();
    if (result.failed_evaluations > 0) {
        reporter.warn(fmt::format("{} failed, and scored NaN{}",
                                  counted(result.failed_evaluations, "evaluation"),
                                  cause.empty() ? "" : ". In one case " + cause));
    }
    if (result.evaluations == 0 && !cause.empty()) reporter.warn("the objective has not answered: " + cause);
    if (pool_->log && !pool_->log->failure().empty())
        reporter.warn("output.evaluations is incomplete: " + pool_->log->failure());
    ProblemKind::warn_of(problem, result, reporter);
}

void HostKind::read_result(const RunFile& file, const LoadContext& context, Result& result) const {
    ProblemKind::read_result(file, context, result);
    result.cache_hits = saved_count(file, hits_attribute);
}

}  // namespace rookery
