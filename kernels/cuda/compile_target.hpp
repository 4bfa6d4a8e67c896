#pragma once

#include <span>

namespace rookery::cuda {

/// What NVRTC is asked to produce for a card.
struct CompileTarget {
    int architecture = 0;  ///< It is 90 for compute capability 9.0.
    bool is_ptx = false;   ///< The driver compiles PTX for the card when it is loaded.

    bool operator==(const CompileTarget&) const = default;
};

/// Chooses machine code if NVRTC supports the card's architecture, and otherwise PTX for the newest earlier
/// architecture. Throws InputError if the card is older than all of them. `supported` must not be empty.
CompileTarget choose_compile_target(int architecture, std::span<const int> supported);

}  // namespace rookery::cuda
