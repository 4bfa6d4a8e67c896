// COCO's 24 noiseless functions (Hansen, Finck, Ros and Auger, "Real-parameter black-box optimization
// benchmarking 2009: noiseless functions definitions", INRIA report 6829). All are cases of
//
//     y = scale T_asy(T_osz(A (x - centre))) + offset,    z = B y,    f = shape(z) + penalty(x) + f_opt
//
// with some of the steps left out. A Definition names a function's steps, and a table holds their numbers.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery::bbob {

inline constexpr int function_count = 24;

/// COCO's targets are the errors 10^2, 10^1.8, ... 10^-8.
inline constexpr int target_count = 51;

enum class BaseFunction {
    squares,  ///< They are weighted, so it is also the ellipsoid, the discus and the bent cigar.
    rastrigin,
    bueche_rastrigin,
    slope,
    sector,
    step_ellipsoid,
    rosenbrock,
    ridge,
    powers,
    weierstrass,
    schaffers,
    griewank_rosenbrock,
    schwefel,
    gallagher,
    katsuura,
    lunacek,
};

/// The steps that a function may have, as flags.
enum Step { first_matrix = 1, oscillation = 2, second_matrix = 4 };

struct Definition {
    BaseFunction shape;
    int steps = 0;
    double asymmetry = 0;  ///< The beta of T_asy.
    double offset = 0;
    double penalty = 0;  ///< The weight of the squared distance from the box.
    int peaks = 0;       ///< The distances from y to Gallagher's peaks take the place of B y.

    constexpr bool has(Step step) const { return (steps & step) != 0; }
};

/// `function` runs from 1 to function_count.
constexpr Definition definition_of(int function) {
    constexpr int both_matrices = first_matrix | second_matrix;
    // clang-format off
    switch (function) {
        case 1:  return {.shape = BaseFunction::squares};
        case 2:  return {.shape = BaseFunction::squares, .steps = oscillation};
        case 3:  return {.shape = BaseFunction::rastrigin, .steps = oscillation, .asymmetry = 0.2};
        case 4:  return {.shape = BaseFunction::bueche_rastrigin, .steps = oscillation, .penalty = 100};
        case 5:  return {.shape = BaseFunction::slope};
        case 6:  return {.shape = BaseFunction::sector, .steps = first_matrix};
        case 7:  return {.shape = BaseFunction::step_ellipsoid, .steps = both_matrices, .penalty = 1};
        case 8:  return {.shape = BaseFunction::rosenbrock, .offset = 1};
        case 9:  return {.shape = BaseFunction::rosenbrock, .steps = first_matrix, .offset = 0.5};
        case 10:
        case 11: return {.shape = BaseFunction::squares, .steps = first_matrix | oscillation};
        case 12: return {.shape = BaseFunction::squares, .steps = both_matrices, .asymmetry = 0.5};
        case 13: return {.shape = BaseFunction::ridge, .steps = first_matrix};
        case 14: return {.shape = BaseFunction::powers, .steps = first_matrix};
        case 15: return {.shape = BaseFunction::rastrigin, .steps = both_matrices | oscillation, .asymmetry = 0.2};
        case 16: return {.shape = BaseFunction::weierstrass, .steps = both_matrices | oscillation, .penalty = 10};
        case 17:
        case 18: return {.shape = BaseFunction::schaffers, .steps = both_matrices, .asymmetry = 0.5, .penalty = 10};
        case 19: return {.shape = BaseFunction::griewank_rosenbrock, .steps = first_matrix, .offset = 0.5};
        case 20: return {.shape = BaseFunction::schwefel};
        case 21: return {.shape = BaseFunction::gallagher, .steps = first_matrix, .penalty = 1, .peaks = 101};
        case 22: return {.shape = BaseFunction::gallagher, .steps = first_matrix, .penalty = 1, .peaks = 21};
        case 23: return {.shape = BaseFunction::katsuura, .steps = first_matrix, .penalty = 1};
        default: return {.shape = BaseFunction::lunacek, .steps = first_matrix, .penalty = 1e4};
    }
    // clang-format on
}

inline constexpr double half_width = 5;  ///< The box runs from minus this to this.
inline constexpr double schwefel_optimum = 4.2096874637;
inline constexpr double lunacek_optimum = 2.5;

/// Where an instance's numbers lie among the cells of its table. Every run of numbers is padded with
/// zeros to whole blocks, so that no loop over a block needs a tail.
struct Places {
    static constexpr int widest_block = 8;
    static constexpr Index function = 0;
    static constexpr Index optimum = 1;

    constexpr Places(const Definition& definition, Index dimensions)
        : width(round_up(dimensions, widest_block)),
          outputs(definition.peaks > 0 ? definition.peaks : dimensions),
          output_width(round_up(outputs, widest_block)),
          scale(centre + width),
          weight(scale + width),
          ramp(weight + output_width),
          first_matrix(ramp + width),
          second_matrix(first_matrix + (definition.has(Step::first_matrix) ? width * width : 0)),
          peak_centres(second_matrix + (definition.has(Step::second_matrix) || definition.peaks > 0
                                            ? width * output_width
                                            : 0)),
          size(peak_centres + (definition.peaks > 0 ? width * output_width : 0)) {}

    Index width;    ///< The padded length of x and y.
    Index outputs;  ///< The length of z.
    Index output_width;

    Index centre = widest_block;
    Index scale;
    Index weight;  ///< A number for each coordinate of z, whose meaning depends on the shape.
    Index ramp;    ///< i / (dimensions - 1)

    // The matrices lie column after column. A peak's row of the second holds its curvatures.
    Index first_matrix;
    Index second_matrix;
    Index peak_centres;
    Index size;
};

}  // namespace rookery::bbob
