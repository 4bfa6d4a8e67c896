// This kind of problem is an objective file, which is compiled at run time into the same kernels as a
// built-in function. A formula builds on it.
#pragma once

#include "kernels/objective_code/objective_file.hpp"
#include "src/problems/fit/fit_statistics.hpp"
#include "src/problems/problem_kind.hpp"

namespace rookery {

/// Returns the keys of this kind that do not name its files.
std::vector<Key> objective_file_keys();

class SourceKind : public ProblemKind {
  public:
    void load(const LoadContext& context) override;
    std::string name(const Parameters& parameters) const override;
    std::string describe(const Problem& problem, const Parameters& parameters,
                         const Inputs& inputs) const override;
    std::string user_code() const override;
    std::string resume_notice(const RunFile& file) const override;
    void compile(Specification& specification, const Hardware& hardware, Reporter& reporter) override;
    void complete(const Specification& specification, Solver& solver, Result& result) const override;
    void save(RunRecord& record, bool with_state, const mpi::Communicator& ranks) const override;
    void warn_of(const Problem& problem, const Result& result, Reporter& reporter) const override;
    void read_result(const RunFile& file, const LoadContext& context, Result& result) const override;

  protected:
    void load_saved_box(const LoadContext& context) const override;

    /// Reads the keys of a fit, and declares them and the tables' names to the objective.
    void load_declarations(const LoadContext& context);

    FitRules& fit_rules() { return fit_rules_; }
    const Matrix& table() const { return *table_; }

  private:
    std::filesystem::path path_;
    Parameters parameters_;
    FitRules fit_rules_;
    std::shared_ptr<const Matrix> table_;  ///< It is null if the run has no problem.data.
    bool is_scored_by_rows_ = false;
    bool may_differentiate_ = true;
    std::unique_ptr<ConstraintLister> lister_;
};

}  // namespace rookery
