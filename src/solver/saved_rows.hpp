#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/islands/archipelago.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

/// Up to so many rows, in memory of a fixed size, so that they can be saved and restored as one array. The
/// rows that are not in use are infinite.
class SavedRows {
  public:
    SavedRows(Index capacity, Index columns)
        : all_{capacity, columns, std::vector(static_cast<std::size_t>(capacity * columns), HUGE_VAL)} {}

    Index capacity() const { return all_.rows; }

    Matrix get() const {
        const Index rows = used_rows();
        return {rows, all_.columns, {all_.cells.begin(), all_.cells.begin() + rows * all_.columns}};
    }

    void set(const Matrix& rows) {
        ROOKERY_ASSERT(rows.rows <= all_.rows && rows.columns == all_.columns);
        std::fill_n(all_.cells.begin(), used_rows() * all_.columns, HUGE_VAL);
        std::ranges::copy(rows.cells, all_.cells.begin());
    }

    StateArray array(std::string name) {
        return StateArray::rows(std::move(name), all_.cells.data(), all_.rows, all_.columns);
    }

  private:
    Index used_rows() const {
        Index rows = 0;
        while (rows < all_.rows && std::isfinite(all_(rows, 0))) ++rows;
        return rows;
    }

    Matrix all_;
};

}  // namespace rookery
