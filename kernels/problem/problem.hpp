// A problem as the host holds it. It has been checked, is in natural units, and is the same on every rank.
#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernels/objective/traits.hpp"
#include "kernels/problem/batch_objective.hpp"
#include "kernels/problem/cpu_scorers.hpp"
#include "kernels/problem/gpu_objective.hpp"

namespace rookery {

/// A number for each coordinate. It may be computed on demand, so that no rank stores 10^8 of them.
class Coordinates {
  public:
    Coordinates() = default;
    explicit Coordinates(double uniform) : uniform_(uniform) {}
    explicit Coordinates(std::function<double(Index)> at) : at_(std::move(at)) {}
    explicit Coordinates(std::vector<double> values)
        : at_([shared = std::make_shared<std::vector<double>>(std::move(values))](Index i) {
              return (*shared)[static_cast<std::size_t>(i)];
          }) {}

    bool varies() const { return static_cast<bool>(at_); }
    double operator[](Index i) const { return at_ ? at_(i) : uniform_; }

  private:
    double uniform_ = 0;
    std::function<double(Index)> at_;
};

/// The cells are stored row after row.
struct Matrix {
    Index rows = 0;
    Index columns = 0;
    std::vector<double> cells;

    double operator()(Index row, Index column) const {
        return cells[static_cast<std::size_t>(row * columns + column)];
    }

    std::span<const double> row(Index which) const {
        return {cells.data() + which * columns, static_cast<std::size_t>(columns)};
    }
};

/// A table beside the main one. Its cells follow that one's in Problem::table.
struct FurtherTable {
    std::string name;
    Index first_cell;
    Index rows;
    Index columns;
};

struct SourceFile {
    std::string name;
    std::string text;
};

/// How a local search gets an objective's gradient.
struct Derivatives {
    enum class Source { none, differences, automatic, given };

    Source source = Source::differences;
    cpu::Differentiators on_cpu = {};
    bool wants_exact = false;  ///< An objective file is then differentiated when it is compiled.

    bool are_exact() const { return source == Source::automatic || source == Source::given; }
};

/// The constraints that an objective gives one by one. See objective/constraints.hpp.
struct ConstraintList {
    std::vector<Byte> is_equality = {};
    double tolerance = 1e-6;

    Index size() const { return std::ssize(is_equality); }
};

/// An objective in the form that each back end takes. The GPU takes source, and the CPU takes machine code or
/// a batch objective.
struct ObjectiveCode {
    SourceFile source;  ///< The user's own headers have already been pasted into it.
    ObjectiveTraits traits{};
    cpu::Scorers scorers;
    std::map<std::string, double> constants = {};
    Index parts = 0;
    std::shared_ptr<BatchObjective> batch = {};
    GpuObjective* on_gpu = nullptr;
    Derivatives derivatives = {};
    ConstraintList constraints = {};
    std::vector<std::string> late_constants = {};  ///< See late_constants.hpp.
    Index copied_coordinates = 0;  ///< It is the dimension if the source may ask for x.data(), and else 0.
    /// The C++ that comes before the file: the names of columns and tables, and the settings of a fit.
    std::string declarations = {};
    Index measurements = 0;  ///< The most residuals that a fit gave when it was tried.
    /// Names a class template in the source with which a GPU's warp can score a point together, if there is
    /// one. See score_by_warps() in cuda/device/sweep.cuh.
    std::string team_formula = {};
    bool has_few_dimensions = false;  ///< The code then serves no more than `few_dimensions`.

    /// Returns whether each gradient comes with the normal equations, which Levenberg-Marquardt needs.
    bool gives_normal_equations(Index dimensions) const {
        constexpr Index most_parameters = 32;  // Each has a thread of a warp.
        return traits.is_fit && !traits.constrained && dimensions <= most_parameters &&
               derivatives.source == Derivatives::Source::automatic;
    }
};

/// One of several objectives.
struct NamedObjective {
    std::string name;
    bool maximize = false;

    /// Turns a value into what the kernels minimise, and back.
    double signed_value(double value) const { return (maximize ? -value : value) + 0.0; }
};

struct Problem {
    ObjectiveCode objective;
    Index dimensions = 0;
    bool maximize = false;
    Coordinates lower;
    Coordinates upper;
    Coordinates start_lower;
    Coordinates start_upper;
    std::optional<Coordinates> shift;
    double optimum_at = 0;
    std::optional<double> optimum;  ///< The best possible value, if it is known.
    Matrix starts;                  ///< Each row is one given point.
    Matrix table;
    std::vector<FurtherTable> further_tables;
    std::vector<Index> integers;     ///< The integer coordinates, in rising order.
    std::vector<Index> logarithmic;  ///< The coordinates on a log scale, in rising order.
    std::vector<double> feet;        ///< It is empty, or holds Scale::foot for each coordinate.
    std::vector<std::string> names;

    /// The coordinates with choices or a step are among the integers, and their bounds and starts above are
    /// levels. Only the objective and the user see their values.
    std::map<Index, Levels> levels;
    std::vector<double> choices;                      ///< Each coordinate's list is in rising order.
    std::map<Index, std::vector<std::string>> words;  ///< The value of such a coordinate is a word's place.

    std::optional<Index> concurrency;  ///< The user can score so many points of a batch objective at once.

    /// What an algorithm for one kind of problem reads in place of the objective, such as a knapsack's items.
    std::any details;

    /// It is empty unless there are several. The run's one value is then the hypervolume of its front, and so
    /// `maximize` is true.
    std::vector<NamedObjective> objectives;
    std::vector<double> reference;  ///< The point that bounds the hypervolume, if the user has given one.

    bool has_front() const { return !objectives.empty(); }
    bool has_batch_objective() const { return objective.traits.form == Form::batch; }
    bool is_scaled() const { return !integers.empty() || has_log_scales(); }
    bool has_log_scales() const { return !logarithmic.empty() || !feet.empty(); }
    Scale<double> scale(Index i) const;

    /// Converts a value of coordinate i from natural to stored units.
    double stored(Index i, double natural) const;

    /// Converts it back, and neither rounds nor clamps it.
    double natural(Index i, double stored) const;

    /// These convert between a level and its value, and change no other coordinate. The second finds the
    /// nearest level.
    double value_at_level(Index i, double level) const;
    double level_of(Index i, double value) const;

    /// Returns the lower (-1) or upper (+1) side of a box in stored units. The result refers to this object.
    Coordinates stored_side(const Coordinates& side, int direction) const;

    /// Returns the number of terms in one evaluation of a term objective, which is at least 1.
    Index term_count() const { return greatest<Index>(dimensions - objective.traits.reach, 1); }

    /// Estimates the work of making and scoring one candidate. The unit is about the time that one row of a
    /// table takes.
    Index rough_cost() const;

    /// Turns a value into what the kernels minimise, and back.
    double signed_value(double value) const { return (maximize ? -value : value) + 0.0; }
};

}  // namespace rookery
