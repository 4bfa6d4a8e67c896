// Makes the table of a CEC 2013 function from the numbers that the competition published.
#pragma once

#include "kernels/objective/cec2013/table.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::cec2013 {

/// No file holds more numbers for the coordinates than this.
inline constexpr Index most_dimensions = 1000;

struct Definition {
    Base base;
    int rotated_groups = 0;
    Base base_of_the_rest = base;  ///< It serves the coordinates that no rotated group holds.
    int overlap = 0;               ///< Neighbouring groups share so many coordinates.
    bool has_conflicts = false;    ///< Each group has a shift of its own, so not all can reach 0 at once.

    constexpr Index dimensions() const { return most_dimensions - Index{overlap} * (rotated_groups - 1); }
    constexpr Index shifts() const { return has_conflicts ? most_dimensions : dimensions(); }
};

/// `function` runs from 1 to function_count.
Definition definition_of(int function);

/// The numbers in a function's files. Only the shift is needed if there are no rotated groups.
struct Published {
    std::span<const double> shift;
    std::span<const double> permutation = {};  ///< It counts from 1.
    std::span<const double> sizes = {};
    std::span<const double> weights = {};
    std::map<Index, std::span<const double>> rotations = {};  ///< Each size has one, row after row.
};

/// The published numbers must have been checked against the definition.
Matrix make_table(const Definition& definition, const Published& published);

ObjectiveCode code();

}  // namespace rookery::cec2013
