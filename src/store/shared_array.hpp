// An array that is spread over the ranks, and streams to or from a file one chunk at a time.
#pragma once

#include <cstring>
#include <functional>
#include <optional>

#include "mpi/communicator.hpp"
#include "src/store/hdf5.hpp"

namespace rookery {

/// Rows and columns, numbered globally.
struct Patch {
    Range rows;
    Range columns;

    Index size() const { return rows.count * columns.count; }
};

struct DistributedArray {
    std::string path;
    Element element;
    hdf5::Shape row_axes;          ///< The rows are numbered through these.
    std::optional<Index> columns;  ///< A last axis, if there is one.
    Patch mine;
    bool supplies;  ///< Of the ranks that hold a number, exactly one supplies it to the file.

    /// Copy part of `mine` out or in, row after row. Only what a resume needs can be put.
    std::function<void(const Patch& part, std::byte* out)> get;
    std::function<void(const Patch& part, std::byte* in)> put = {};

    hdf5::Shape shape() const;

    /// A list of which this rank holds `values`, from index `first` on.
    template <class T>
    static DistributedArray list(std::string path, Index length, Index first, bool supplies,
                                 std::vector<T> values) {
        const Patch mine{{first, std::ssize(values)}, {0, 1}};
        return {std::move(path),
                element_of<T>,
                {length},
                {},
                mine,
                supplies,
                [first, values = std::move(values)](const Patch& part, std::byte* out) {
                    std::memcpy(out, values.data() + (part.rows.first - first),
                                static_cast<std::size_t>(part.size()) * sizeof(T));
                }};
    }

    /// A list that every rank has.
    template <class T>
    static DistributedArray common(std::string path, const mpi::Communicator& ranks, std::vector<T> values) {
        const Index length = std::ssize(values);
        return list(std::move(path), length, 0, ranks.is_root(), std::move(values));
    }

    template <class T>
    static DistributedArray scalar(std::string path, const mpi::Communicator& ranks, T value) {
        DistributedArray array = common(std::move(path), ranks, std::vector{value});
        array.row_axes.clear();
        return array;
    }
};

/// Runs a step of writing on rank 0, unless an earlier step has failed. It must not throw.
using OnRoot = std::function<void(const std::function<void(hdf5::File&)>& step)>;

/// Collective. The ranks see it through even if the file fails, so that none is left waiting.
void write_shared(const DistributedArray& array, const mpi::Communicator& ranks, const OnRoot& on_root);

/// Each rank reads its own part. Throws hdf5::Failure if the dataset has another shape or type.
void read_shared(const DistributedArray& array, const hdf5::File& file);

}  // namespace rookery
