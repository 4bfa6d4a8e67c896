#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "kernels/objective/problem_view.hpp"

namespace rookery {

/// What a kernel's step needs at run-time compilation: the header that defines it, and those of its fields
/// that never change in a run. The GPU back end compiles the fields in, so that branches on options and
/// divisions by sizes vanish.
class Constants {
  public:
    struct Field {
        std::string path;
        Index value;
    };

    explicit Constants(std::string header) : header_(std::move(header)) {}

    /// `path` names a field of the step, such as "rule.boundary".
    template <class T>
    Constants& fix(std::string path, T value) {
        static_assert(std::is_integral_v<T> || std::is_enum_v<T>);
        fields_.push_back({std::move(path), static_cast<Index>(value)});
        return *this;
    }

    /// Leaves out the islands, so that ranks with uneven shares use one compiled program.
    Constants& fix(const std::string& path, const Layout& layout) {
        return fix(path + ".dimensions", layout.dimensions)
            .fix(path + ".first", layout.first)
            .fix(path + ".width", layout.width)
            .fix(path + ".stride", layout.stride)
            .fix(path + ".population", layout.population);
    }

    template <class Real>
    Constants& fix(const std::string& path, const ProblemView<Real>& problem) {
        if (problem.transform.optimum_at == 0) fix(path + ".transform.optimum_at", 0);
        return fix(path + ".layout", problem.layout)
            .fix(path + ".bounds.lower.varies", problem.bounds.lower.varies)
            .fix(path + ".bounds.upper.varies", problem.bounds.upper.varies)
            .fix(path + ".transform.scaled", problem.transform.scaled)
            .fix(path + ".transform.starts_per_column", problem.transform.starts_per_column)
            .fix(path + ".transform.shift.varies", problem.transform.shift.varies)
            .fix(path + ".parts", problem.parts)
            .fix(path + ".slicing.sliced", problem.slicing.sliced)
            .fix(path + ".slicing.slices", problem.slicing.slices)
            .fix(path + ".sign", static_cast<int>(problem.sign))
            .fix(path + ".table_rows", problem.table_rows)
            .fix(path + ".table_columns", problem.table_columns);
    }

    const std::string& header() const { return header_; }
    const std::vector<Field>& fields() const { return fields_; }

  private:
    std::string header_;
    std::vector<Field> fields_;
};

}  // namespace rookery
