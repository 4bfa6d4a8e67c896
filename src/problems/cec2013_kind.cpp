// The CEC 2013 functions, whose published numbers are in the folder that problem.data names.
#include <cmath>
#include <numeric>
#include <set>

#include "kernels/objective_code/cec2013_function.hpp"
#include "src/problems/builtin_kind.hpp"
#include "src/problems/search_space.hpp"
#include "src/readers/table/table.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Reads the files of one function, or takes their numbers from a saved run.
class Cec2013Files {
  public:
    Cec2013Files(int function, const LoadContext& context) : function_(function), context_(context) {}

    cec2013::Published read(const cec2013::Definition& definition) const {
        cec2013::Published published{numbers("xopt", definition.shifts())};
        if (definition.rotated_groups == 0) return published;
        published.permutation = numbers("p", definition.dimensions());
        published.sizes = numbers("s", definition.rotated_groups);
        published.weights = numbers("w", definition.rotated_groups);
        check_permutation(published.permutation);
        check_sizes(published.sizes, definition);
        for (const double size : published.sizes) {
            const auto whole = static_cast<Index>(size);
            published.rotations[whole] = numbers(fmt::format("R{}", whole), whole * whole);
        }
        return published;
    }

  private:
    std::filesystem::path path_of(std::string_view part) const {
        return std::filesystem::path(context_.parameters.text("problem.data")) /
               fmt::format("F{}-{}.txt", function_, part);
    }

    KeyError fault(std::string_view part, const std::string& cause) const {
        return {"problem.data", fmt::format("problem.data: {} {}", path_of(part).string(), cause)};
    }

    /// The shift is held under problem.data itself, and the other files under names that derive from it.
    std::span<const double> numbers(const std::string& part, Index count) const {
        auto& held = context_.inputs.numbers;
        const std::string key = part == "xopt" ? "problem.data" : "problem.data." + part;
        if (!held.contains(key)) held[key] = std::make_shared<const Matrix>(read_file(path_of(part)));
        const std::vector<double>& cells = held.at(key)->cells;
        if (std::ssize(cells) != count)
            throw fault(part, fmt::format("has {} numbers, but it must have {}", cells.size(), count));
        if (!std::ranges::all_of(cells, [](double cell) { return std::isfinite(cell); }))
            throw fault(part, "has a number that is missing or not finite");
        return cells;
    }

    static Matrix read_file(const std::filesystem::path& path) try {
        return parse_table(read_text(path), path.string(), {}).numbers;
    } catch (const InputError& error) {
        throw KeyError("problem.data",
                       fmt::format("problem.data must be the folder of CEC 2013's files: {}", error.what()));
    }

    void check_permutation(std::span<const double> permutation) const {
        std::vector<double> wanted(permutation.size());
        std::iota(wanted.begin(), wanted.end(), 1);
        if (std::set(permutation.begin(), permutation.end()) != std::set(wanted.begin(), wanted.end()))
            throw fault("p", fmt::format("must hold each number from 1 to {} once", wanted.size()));
    }

    void check_sizes(std::span<const double> sizes, const cec2013::Definition& definition) const {
        const auto fits = [&](double size) {
            return size == std::floor(size) && size > definition.overlap && size <= cec2013::piece_size;
        };
        if (std::ranges::all_of(sizes, fits) &&
            std::accumulate(sizes.begin(), sizes.end(), 0.0) <= cec2013::most_dimensions)
            return;
        throw fault("s", fmt::format("must hold whole numbers from {} to {}, which add up to {} at most",
                                     definition.overlap + 1, cec2013::piece_size, cec2013::most_dimensions));
    }

    int function_;
    const LoadContext& context_;
};

class Cec2013Kind final : public BuiltinKind {
  public:
    using BuiltinKind::BuiltinKind;

  private:
    bool takes(std::string_view key) const override { return key == "problem.data"; }

    void load_function(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        Problem& problem = context.problem;
        const int function = builtin().number_in_suite;
        const cec2013::Definition definition = cec2013::definition_of(function);
        if (!parameters.has("problem.data")) {
            throw KeyError(
                "problem.name",
                fmt::format("{} needs problem.data, the folder that holds the competition's F{}-xopt.txt",
                            builtin().name, function));
        }
        if (parameters.has("problem.shift"))
            throw KeyError(
                "problem.shift",
                fmt::format("problem.shift does not apply to {}, whose files shift it", builtin().name));
        parameters.set_default("problem.dimensions", definition.dimensions());
        if (const Index given = parameters.integer("problem.dimensions"); given != definition.dimensions()) {
            throw KeyError("problem.dimensions",
                           fmt::format("problem.dimensions = {}, but {} has {}; leave it out", given,
                                       builtin().name, definition.dimensions()));
        }
        set_usual_bounds(parameters);
        load_search_space(context);

        const cec2013::Published published = Cec2013Files(function, context).read(definition);
        problem.objective = cec2013::code();
        problem.table = cec2013::make_table(definition, published);
        std::vector<double> optimum(published.shift.begin(), published.shift.end());
        for (double& x : optimum) x += definition.base == cec2013::Base::rosenbrock ? 1 : 0;
        if (!definition.has_conflicts && !problem.maximize && can_land_on(optimum, problem))
            problem.optimum = 0;
    }
};

}  // namespace

std::unique_ptr<ProblemKind> make_cec2013_kind(const Builtin& function) {
    return std::make_unique<Cec2013Kind>(function);
}

}  // namespace rookery
