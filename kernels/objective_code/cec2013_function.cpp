#include "kernels/objective_code/cec2013_function.hpp"

#include <array>

#include "kernels/core/logarithm.hpp"
#include "kernels/cpu/scorer.hpp"

namespace rookery::cec2013 {
namespace {

struct Group {
    Base base;
    Range places;  ///< These are places in the permutation.
    double weight = 1;
    bool is_rotated = false;
    Index first_own_shift = 0;
};

std::vector<Group> groups_of(const Definition& definition, const Published& published) {
    std::vector<Group> groups;
    Index sum_of_sizes = 0;
    for (std::size_t k = 0; k < published.sizes.size(); ++k) {
        const Range places{sum_of_sizes - std::ssize(groups) * definition.overlap,
                           static_cast<Index>(published.sizes[k])};
        groups.push_back({definition.base, places, published.weights[k], true, sum_of_sizes});
        sum_of_sizes += places.count;
    }
    const Index end = groups.empty() ? 0 : groups.back().places.end();
    if (end < definition.dimensions())
        groups.push_back({definition.base_of_the_rest, {end, definition.dimensions() - end}});
    return groups;
}

/// The exponential is our own, so that the table is the same on every machine.
double factor_at(Base base, double ramp) {
    const double decades = base == Base::elliptic ? 6 : base == Base::schwefel ? 0 : 0.5;
    return math::exp(decades * ramp * math::clamped_log(10.0));
}

void append_lists(const Group& group, const Definition& definition, const Published& published,
                  std::vector<double>& cells) {
    const auto append = [&](auto number) {
        for (Index i = 0; i < group.places.count; ++i) cells.push_back(static_cast<double>(number(i)));
    };
    const auto column = [&](Index i) {
        const auto place = static_cast<std::size_t>(group.places.first + i);
        return published.permutation.empty() ? place
                                             : static_cast<std::size_t>(published.permutation[place] - 1);
    };
    const auto ramp = [&](Index i) {
        return static_cast<double>(i) / static_cast<double>(greatest<Index>(group.places.count - 1, 1));
    };
    append(column);
    append([&](Index i) {
        return published.shift[definition.has_conflicts ? static_cast<std::size_t>(group.first_own_shift + i)
                                                        : column(i)];
    });
    append(ramp);
    append([&](Index i) { return factor_at(group.base, ramp(i)); });
}

/// Returns the cell where the rotation begins.
Index append_rotation(Index size, std::span<const double> rows, std::vector<double>& cells) {
    const Index first = round_up(std::ssize(cells), rotation_block);
    const Index pitch = round_up(size, rotation_block);
    cells.resize(static_cast<std::size_t>(first + size * pitch));
    for (Index k = 0; k < size * size; ++k)
        cells[static_cast<std::size_t>(first + k % size * pitch + k / size)] =
            rows[static_cast<std::size_t>(k)];
    return first;
}

}  // namespace

Definition definition_of(int function) {
    using enum Base;
    constexpr std::array<Definition, function_count> all{{{elliptic},
                                                          {rastrigin},
                                                          {ackley},
                                                          {elliptic, 7},
                                                          {rastrigin, 7},
                                                          {ackley, 7},
                                                          {schwefel, 7, sphere},
                                                          {elliptic, 20},
                                                          {rastrigin, 20},
                                                          {ackley, 20},
                                                          {schwefel, 20},
                                                          {rosenbrock},
                                                          {schwefel, 20, schwefel, 5},
                                                          {schwefel, 20, schwefel, 5, true},
                                                          {schwefel}}};
    return all.at(static_cast<std::size_t>(function - 1));
}

Matrix make_table(const Definition& definition, const Published& published) {
    const std::vector<Group> groups = groups_of(definition, published);
    std::vector<double> cells(static_cast<std::size_t>(cell_of(std::ssize(groups), Field::base)));
    cells[0] = static_cast<double>(groups.size());
    std::map<Index, Index> rotation_at;
    for (const auto& [size, rows] : published.rotations)
        rotation_at[size] = append_rotation(size, rows, cells);
    for (Index k = 0; const Group& group : groups) {
        const auto set = [&](Field field, auto number) {
            cells[static_cast<std::size_t>(cell_of(k, field))] = static_cast<double>(number);
        };
        set(Field::base, group.base);
        set(Field::size, group.places.count);
        set(Field::weight, group.weight);
        set(Field::rotation, group.is_rotated ? rotation_at.at(group.places.count) : 0);
        set(Field::lists, cells.size());
        append_lists(group, definition, published, cells);
        ++k;
    }
    return {std::ssize(cells), 1, std::move(cells)};
}

ObjectiveCode code() {
    const cpu::Scorers scorers = cpu::builtin_scorers("cec2013");
    return {.source = {"cec2013", R"(#include <kernels/objective/cec2013/formula.hpp>
ROOKERY_FN real objective(Vector x, Table data) { return cec2013::Formula<real>::value(x, data); }
)"},
            .traits = scorers.in<double>()->traits(),
            .scorers = scorers,
            .team_formula = "cec2013::Formula"};
}

}  // namespace rookery::cec2013
