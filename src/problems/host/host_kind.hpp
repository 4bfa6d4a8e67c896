// A host objective is a shared library, a command, or a function of the program that embeds Rookery. It
// scores points on the CPU, outside our kernels.
#pragma once

#include "src/problems/host/evaluation_pool.hpp"
#include "src/problems/problem_kind.hpp"

namespace rookery {

class HostKind : public ProblemKind {
  public:
    void start(Problem& problem, Index points, Hardware& hardware, const mpi::Communicator& ranks,
               Reporter& reporter) final;
    void restore(const RunFile& file) final;
    void open_logs(const Problem& problem, const RunStart& start, const mpi::Communicator& ranks,
                   Reporter& reporter) final;
    PointValues score(const Specification& specification, const Hardware& hardware,
                      const Matrix& point) const final;
    void finish() final { pool_->finish(); }
    void complete(const Specification& specification, Solver& solver, Result& result) const final;
    void save(RunRecord& record, bool with_state, const mpi::Communicator& ranks) const final;
    void warn_of(const Problem& problem, const Result& result, Reporter& reporter) const final;
    void read_result(const RunFile& file, const LoadContext& context, Result& result) const final;

    /// Returns a kind's own keys, followed by those that every host objective takes.
    static std::vector<Key> with_host_keys(std::vector<Key> own);

  protected:
    /// `key` is the one that has chosen this kind.
    void load_common(const LoadContext& context, const char* key);

    /// Returns how many scorers this rank could use.
    virtual Index most_workers(const Problem& problem, const Hardware& hardware,
                               const mpi::Communicator& ranks) const;

    virtual std::unique_ptr<PointScorer> make_scorer(const Problem& problem, WorkerNumber worker) = 0;

  private:
    Precision precision_ = Precision::double_;
    bool has_cache_ = false;
    bool threads_are_given_ = false;
    std::string log_path_;
    std::shared_ptr<EvaluationPool> pool_;
    mutable std::deque<AnswerTable> being_saved_;  ///< A record only refers to its arrays.
};

}  // namespace rookery
