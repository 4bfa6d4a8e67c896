// The front of a run with several objectives, as its file holds it.
#pragma once

#include "src/store/run_file.hpp"

namespace rookery {

/// Writes the objectives' names and goals as attributes.
void write_front_names(const Front& front, hdf5::File& file);

/// Writes the datasets under /front. This call is collective.
void write_front(const Front& front, const mpi::Communicator& ranks, const OnRoot& on_root);

/// Returns nothing if the run had one objective. It leaves out the words, which follow from the
/// configuration.
std::optional<Front> read_front(const RunFile& file, Index dimensions);

}  // namespace rookery
