// COCO's bbob functions.
#include <cmath>

#include "kernels/cpu/processor.hpp"
#include "kernels/objective/bbob/definition.hpp"
#include "kernels/objective_code/bbob_instance.hpp"
#include "src/problems/builtin_kind.hpp"
#include "src/problems/search_space.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

Index bbob_instance_number(Parameters& parameters) {
    constexpr double last = 1e9;
    parameters.set_default("problem.instance", "1");
    const std::string& text = parameters.text("problem.instance");
    const double number = parse_number(text).value_or(0);
    if (number >= 1 && number <= last && number == std::floor(number)) return static_cast<Index>(number);
    throw KeyError(
        "problem.instance",
        fmt::format("problem.instance = {} is no instance of {}; give a whole number from 1 to {:.0f}",
                    in_quotes(text), parameters.text("problem.name"), last));
}

/// The solver checks its memory too, but only once the tables have been made, which can take hours.
void check_bbob_size(const bbob::InstanceId& id, const std::string& name) {
    if (id.dimensions < 2) {
        throw KeyError(
            "problem.dimensions",
            fmt::format("problem.dimensions = {}, but {} is defined from 2 on", id.dimensions, name));
    }
    const double needed = bbob::bytes_to_make(id);
    const auto available = static_cast<double>(cpu::available_memory());
    if (needed <= available) return;
    throw KeyError(
        "problem.dimensions",
        fmt::format("the tables of {} in {} dimensions need {:.3g} bytes of memory on each rank, and "
                    "{:.3g} are free; lower problem.dimensions",
                    name, id.dimensions, needed, available));
}

class BbobKind final : public BuiltinKind {
  public:
    using BuiltinKind::BuiltinKind;

    /// These are the errors by which COCO measures a run.
    Targets targets(const Problem& problem) const override {
        if (!problem.optimum) return {};
        Targets found{*problem.optimum};
        for (int k = 0; k < bbob::target_count; ++k) found.errors.push_back(std::pow(10, (10 - k) / 5.0));
        return found;
    }

    std::string describe(const Problem& problem, const Parameters& parameters,
                         const Inputs& /*inputs*/) const override {
        return problem_line(
            problem, fmt::format("{}, instance {},", builtin().name, parameters.text("problem.instance")),
            parameters);
    }

    void save(RunRecord& record, bool /*with_state*/, const mpi::Communicator& ranks) const override {
        const auto& hits = record.result.target_evaluations;
        if (!hits.empty())
            record.arrays.push_back(
                DistributedArray::common(hits_path, ranks, std::vector<Index>(hits.begin(), hits.end())));
    }

    void read_result(const RunFile& file, const LoadContext& context, Result& result) const override {
        ProblemKind::read_result(file, context, result);
        if (!file.has(hits_path)) return;
        const std::vector<Index> hits = file.list<Index>(hits_path);
        result.target_evaluations.assign(hits.begin(), hits.end());
    }

  private:
    bool takes(std::string_view key) const override { return key == "problem.instance"; }

    void load_function(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        Problem& problem = context.problem;
        if (parameters.has("problem.shift")) {
            throw KeyError("problem.shift",
                           "problem.shift does not apply to a bbob function, whose optimum is placed by "
                           "problem.instance");
        }
        set_usual_bounds(parameters);
        load_search_space(context);
        const bbob::InstanceId id{builtin().number_in_suite, bbob_instance_number(parameters),
                                  problem.dimensions};
        check_bbob_size(id, parameters.text("problem.name"));

        bbob::Instance instance = bbob::make_instance(id, context.check_stop);
        problem.objective = bbob::code_of(id);
        problem.table = std::move(instance.table);
        if (!problem.maximize && can_land_on(instance.optimum_position, problem))
            problem.optimum = instance.optimum;
    }

    static constexpr const char* hits_path = "/best/target_evaluations";
};

}  // namespace

std::unique_ptr<ProblemKind> make_bbob_kind(const Builtin& function) {
    return std::make_unique<BbobKind>(function);
}

}  // namespace rookery
