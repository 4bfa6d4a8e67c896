#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "kernels/objective/landscape.hpp"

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
    Constants& fix(const std::string& path, const Landscape<Real>& land) {
        if (land.lens.optimum_at == 0) fix(path + ".lens.optimum_at", 0);
        return fix(path + ".layout", land.layout)
            .fix(path + ".bounds.lower.varies", land.bounds.lower.varies)
            .fix(path + ".bounds.upper.varies", land.bounds.upper.varies)
            .fix(path + ".lens.scaled", land.lens.scaled)
            .fix(path + ".lens.anchors_per_column", land.lens.anchors_per_column)
            .fix(path + ".lens.shift.varies", land.lens.shift.varies)
            .fix(path + ".parts", land.parts)
            .fix(path + ".slicing.sliced", land.slicing.sliced)
            .fix(path + ".slicing.slices", land.slicing.slices)
            .fix(path + ".sign", static_cast<int>(land.sign))
            .fix(path + ".table_rows", land.table_rows)
            .fix(path + ".table_columns", land.table_columns);
    }

    const std::string& header() const { return header_; }
    const std::vector<Field>& fields() const { return fields_; }

  private:
    std::string header_;
    std::vector<Field> fields_;
};

}  // namespace rookery
