// This kind of problem is a built-in function. Each suite of functions has a class of its own.
#pragma once

#include "kernels/objective_code/builtins.hpp"
#include "src/problems/problem_kind.hpp"

namespace rookery {

class BuiltinKind : public ProblemKind {
  public:
    explicit BuiltinKind(const Builtin& function) : builtin_(function) {}

    void load(const LoadContext& context) final;
    std::string name(const Parameters& /*parameters*/) const final { return std::string(builtin_.name); }

    /// The table of a suite's function is not the user's data, so the plan leaves it out.
    std::string describe(const Problem& problem, const Parameters& parameters,
                         const Inputs& /*inputs*/) const override {
        return problem_line(problem, name(parameters), parameters);
    }

    /// The bounds are part of a built-in function, so an answer on a bound gets no warning.
    void warn_of(const Problem& /*problem*/, const Result& /*result*/, Reporter& /*reporter*/) const final {}

  protected:
    const Builtin& builtin() const { return builtin_; }
    void set_usual_bounds(Parameters& parameters) const;

  private:
    /// Returns whether the suite takes problem.instance, problem.objectives or problem.data.
    virtual bool takes(std::string_view /*key*/) const { return false; }

    /// Fills in the problem, once the keys that the suite does not take have been refused.
    virtual void load_function(const LoadContext& context) = 0;

    const Builtin& builtin_;
};

/// Each of these is defined beside its class. The classic functions are those that belong to no suite.
std::unique_ptr<ProblemKind> make_classic_kind(const Builtin& function);
std::unique_ptr<ProblemKind> make_bbob_kind(const Builtin& function);
std::unique_ptr<ProblemKind> make_cec2013_kind(const Builtin& function);
std::unique_ptr<ProblemKind> make_tradeoff_kind(const Builtin& function);

}  // namespace rookery
