// The HDF5 file of a run: its result and its checkpoint in one. docs/file-format.md describes it.
#pragma once

#include "rookery/rookery.hpp"
#include "src/config/inputs.hpp"
#include "src/store/output_file.hpp"
#include "src/store/shared_array.hpp"

namespace rookery {

inline constexpr Index format_version = 1;

inline constexpr const char* answers_dataset = "/unfinished/answers";

/// It refers to the matrix, which every rank holds.
DistributedArray array_of(std::string path, const Matrix& matrix, const mpi::Communicator& ranks);

struct Snapshot {
    Result result;  ///< Its position and its score are among the arrays.
    std::string config;
    std::string build;
    std::string hardware;
    Inputs inputs;
    std::vector<DistributedArray> arrays;
};

/// Collective; only rank 0 has the output. Returns, on every rank, why it failed, or nothing.
std::optional<std::string> write_run(const Snapshot& snapshot, const mpi::Communicator& ranks,
                                     OutputFile* output);

/// Throws InputError if the file is damaged, foreign or of a newer format.
class RunFile {
  public:
    explicit RunFile(const std::filesystem::path& path);

    static void require_readable(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    std::string config() const;
    Result result() const;
    Inputs inputs() const;
    bool has(const std::string& path) const;
    bool has_state() const { return has("/state"); }

    /// This rank's part of a dataset, which must have the array's shape and type.
    void read(const DistributedArray& array) const;

    /// A dataset with one axis, of Index or double.
    template <class T>
    std::vector<T> list(const std::string& path, std::optional<Index> length = std::nullopt) const;

    Matrix matrix(const std::string& path) const;

    [[noreturn]] void refuse(const std::string& cause) const;

    /// Hands over the best position in pieces, however long it is.
    void each_piece_of_position(const std::function<void(std::span<const double>)>& take) const;

  private:
    std::vector<std::string> lines_in(const std::string& attribute) const;
    Packing packing() const;

    std::filesystem::path path_;
    hdf5::File file_;
};

/// What a run that ended so exits with.
Status status_of(const Result& result);

}  // namespace rookery
