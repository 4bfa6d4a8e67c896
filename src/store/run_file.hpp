// The HDF5 file of a run: its result and its checkpoint in one. docs/file-format.md describes it.
#pragma once

#include "rookery/rookery.hpp"
#include "src/store/output_file.hpp"
#include "src/store/shared_array.hpp"

namespace rookery {

inline constexpr Index format_version = 1;

struct Snapshot {
    Result result;  ///< Its position and its score are among the arrays.
    std::string config;
    std::string build;
    std::string hardware;
    std::vector<SharedArray> arrays;
};

/// Collective; only rank 0 has the output. Returns, on every rank, why it failed, or nothing.
std::optional<std::string> write_run(const Snapshot& snapshot, const mpi::Ranks& ranks, OutputFile* output);

/// Throws InputError if the file is damaged, foreign or of a newer format.
class RunFile {
  public:
    explicit RunFile(const std::filesystem::path& path);

    std::string config() const;
    Result result() const;

    /// Hands over the best position in pieces, however long it is.
    void each_piece_of_position(const std::function<void(std::span<const double>)>& take) const;

  private:
    std::filesystem::path path_;
    hdf5::File file_;
};

/// What a run that ended so exits with.
Status status_of(const Result& result);

}  // namespace rookery
