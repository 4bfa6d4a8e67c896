// The views that an objective receives. A view checks its indices only if it has a Fault to report to. It has
// one during an inspection, but not during a run.
#pragma once

#include "kernels/objective/coordinate_transform.hpp"

namespace rookery {

/// The most coordinates after its own that a term may read.
inline constexpr int max_reach = 64;

/// x.data() may need a copy of the point on a thread's stack, which can hold so many coordinates.
inline constexpr Index most_contiguous = 4096;

template <class Number>
struct PlainType {
    using Type = Number;
};

template <class Number>
requires requires { typename Number::Plain; }
struct PlainType<Number> {
    using Type = typename Number::Plain;
};

/// While a file is being differentiated, its `real` is a dual number, but its data stay of this type.
template <class Number>
using PlainOf = typename PlainType<Number>::Type;

/// The first index that an objective used out of range.
struct Fault {
    enum class In { nothing, vector, window, table, pointer, values };

    In in;
    Index index;
    Index column;  ///< The column, if the index was into a table.
    int table;     ///< That table's number. See TablePlace.

    ROOKERY_FN bool catches(bool in_range, In where, Index at, Index at_column = 0, int in_table = 0) {
        if (!in_range && in == In::nothing) *this = {where, at, at_column, in_table};
        return !in_range;
    }
};

/// Gives a term objective coordinate i and the few after it.
template <class Real>
class BasicWindow {
  public:
    ROOKERY_FN BasicWindow(const Real* values, Index dimensions, Index reach = 0, Fault* fault = nullptr)
        : values_(values), dimensions_(dimensions), reach_(reach), fault_(fault) {}

    ROOKERY_FN Real operator[](Index offset) const {
        if (fault_ != nullptr && fault_->catches(offset >= 0 && offset <= reach_, Fault::In::window, offset))
            return 0;
        return values_[offset];
    }

    ROOKERY_FN Index dimensions() const { return dimensions_; }
    ROOKERY_FN Index size() const { return dimensions_; }

  private:
    const Real* values_;
    Index dimensions_;
    Index reach_;
    Fault* fault_;
};

/// Stored values that replace some of a row's coordinates.
template <class Real>
struct Overlay {
    Range coordinates;
    const Real* values;
};

/// Gives a whole objective the full point.
template <class Real>
class BasicVector {
  public:
    /// If there is a transform, the values are in stored units, and each is transformed when it is read.
    ROOKERY_FN BasicVector(const Real* values, Index size,
                           const CoordinateTransform<Real>* transform = nullptr, Fault* fault = nullptr,
                           const Overlay<Real>* overlay = nullptr)
        : values_(values), size_(size), transform_(transform), fault_(fault), overlay_(overlay) {}

    ROOKERY_FN Real operator[](Index i) const {
        if (fault_ != nullptr && fault_->catches(i >= 0 && i < size_, Fault::In::vector, i)) return 0;
        const bool replaced = overlay_ != nullptr && overlay_->coordinates.contains(i);
        const Real stored = replaced ? overlay_->values[i - overlay_->coordinates.first] : values_[i];
        return transform_ == nullptr ? stored : (*transform_)(stored, i);
    }

    ROOKERY_FN Index size() const { return size_; }
    ROOKERY_FN Index dimensions() const { return size_; }
    ROOKERY_FN Fault* fault() const { return fault_; }

    /// Returns all coordinates as one array, whose indices are never checked. It follows make_contiguous().
    ROOKERY_FN const Real* data() const {
        if (fault_ != nullptr) fault_->catches(size_ <= most_contiguous, Fault::In::pointer, size_);
        return values_;
    }

    ROOKERY_FN void make_contiguous(Real* room) {
        if (overlay_ == nullptr && (transform_ == nullptr || !transform_->alters())) return;
        for (Index i = 0; i < size_; ++i) room[i] = (*this)[i];
        *this = {room, size_, nullptr, fault_};
    }

  private:
    const Real* values_;
    Index size_;
    const CoordinateTransform<Real>* transform_;
    Fault* fault_;
    const Overlay<Real>* overlay_;
};

/// Numbers that an objective file writes, such as its own gradient. An index out of range changes nothing.
template <class Real>
class BasicValues {
  public:
    ROOKERY_FN BasicValues(Real* values, Index size, Fault* fault = nullptr)
        : values_(values), size_(size), fault_(fault) {}

    ROOKERY_FN Real& operator[](Index i) {
        const bool in_range = i >= 0 && i < size_;
        if (fault_ != nullptr && !fault_->catches(in_range, Fault::In::values, i))
            used_ = greatest(used_, i + 1);
        return in_range ? values_[i] : spare_;
    }

    ROOKERY_FN Index size() const { return size_; }

    /// Returns one more than the highest index so far. It counts only while indices are checked.
    ROOKERY_FN Index used() const { return used_; }

  private:
    Real* values_;
    Index size_;
    Fault* fault_;
    Index used_ = 0;
    Real spare_ = 0;
};

/// Where a table lies among the cells of all. Number 0 is problem.data, and the further tables follow it.
struct TablePlace {
    int number;
    Index first_cell;
    Index rows;
    Index columns;
};

/// The user's table of data, row after row. The run declares the names that its templates take, which are
/// column::NAME and table::NAME, together with the functions that find their places.
template <class Real>
class BasicTable {
  public:
    ROOKERY_FN BasicTable(const Real* cells, Index rows, Index columns, Fault* fault)
        : cells_(cells), rows_(rows), columns_(columns), fault_(fault) {}

    ROOKERY_FN Real operator()(Index row, Index column) const {
        if (fault_ != nullptr && fault_->catches(row >= 0 && row < rows_ && column >= 0 && column < columns_,
                                                 Fault::In::table, row, column, number_)) {
            return 0;
        }
        return cells_[row * columns_ + column];
    }

    template <class Name>
    requires requires(Name name) { rookery_place_in(name, 0); }
    ROOKERY_FN Real operator()(Index row, Name name) const {
        return (*this)(row, rookery_place_in(name, number_));
    }

    template <class Name>
    ROOKERY_FN BasicTable table(Name name) const {
        const TablePlace place = rookery_place_of(name);
        BasicTable other(cells_ - first_cell_ + place.first_cell, place.rows, place.columns, fault_);
        other.number_ = place.number;
        other.first_cell_ = place.first_cell;
        return other;
    }

    ROOKERY_FN Index rows() const { return rows_; }
    ROOKERY_FN Index columns() const { return columns_; }

    /// All rows as one array, whose indices are never checked.
    ROOKERY_FN const Real* cells() const { return cells_; }

  private:
    const Real* cells_;
    Index rows_;
    Index columns_;
    Fault* fault_;
    int number_ = 0;
    Index first_cell_ = 0;
};

}  // namespace rookery
