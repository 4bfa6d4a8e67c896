// A run's HDF5 file is both its result and its checkpoint. docs/file-format.md describes it.
#pragma once

#include "rookery/types.hpp"
#include "src/store/array_io.hpp"
#include "src/store/inputs.hpp"
#include "src/store/output_file.hpp"

namespace rookery {

/// This is the newest version. A file that needs nothing of it names version 1, so that older programs read
/// it.
inline constexpr Index format_version = 2;

/// Returns a view of a matrix that every rank holds. The matrix must outlive it.
DistributedArray array_of(std::string path, const Matrix& matrix, const mpi::Communicator& ranks);

/// Makes a dataset of rows that every rank has.
DistributedArray common_rows(std::string path, const mpi::Communicator& ranks,
                             const std::vector<std::vector<double>>& rows);

/// Holds everything that goes into a run's file.
struct RunRecord {
    Result result;  ///< Its position and its score are not written from here, but from `arrays`.
    Inputs inputs;
    std::map<std::string, hdf5::Attribute> attributes;  ///< These are written beside those of the result.
    std::vector<DistributedArray> arrays;
};

/// Writes the part of the record that passes through rank 0 and HDF5. This call is collective.
void write_all_but_contiguous_arrays(const RunRecord& record, const mpi::Communicator& ranks,
                                     const OnRoot& on_root);

/// Its functions throw InputError if the file is damaged, is not Rookery's, or has a newer format.
class RunFile {
  public:
    explicit RunFile(const std::filesystem::path& path);

    static void require_readable(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    std::string config() const;
    Inputs inputs() const;

    /// Leaves out what only one kind of problem has. See ProblemKind::read_result().
    Result result() const;

    bool has(const std::string& path) const;
    bool has_state() const { return has("/state"); }

    /// Returns an attribute of the root, if it is there.
    std::optional<double> number(const std::string& name) const { return attribute<double>(name); }

    /// Does the same for an Index, a double or a string.
    template <class T>
    std::optional<T> attribute(const std::string& name) const;

    /// Reads this rank's part of a dataset, which must have the array's shape and type.
    void read(const DistributedArray& array) const;

    /// Does the same for the arrays under /state, whose checksums may span the ranks. This call is
    /// collective.
    void read_state(const std::vector<DistributedArray>& state, const mpi::Communicator& ranks) const;

    /// Reads a dataset with one axis. Its type is Index or double.
    template <class T>
    std::vector<T> list(const std::string& path, std::optional<Index> length = std::nullopt) const;

    Matrix matrix(const std::string& path) const;

    /// Reads a matrix that must have so many columns.
    std::vector<std::vector<double>> rows(const std::string& path, Index columns) const;

    /// Passes the best position to `take` in pieces, so that it may be of any length.
    void each_piece_of_position(const std::function<void(std::span<const double>)>& take) const;

    [[noreturn]] void refuse(const std::string& cause) const;

  private:
    std::filesystem::path path_;
    hdf5::File file_;
};

}  // namespace rookery
