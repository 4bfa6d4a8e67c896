#pragma once

#include <span>

namespace rookery::cuda {

/// What NVRTC is asked to produce for a card.
struct CompileTarget {
    int architecture = 0;  ///< 90 for compute capability 9.0.
    bool is_ptx = false;   ///< The driver then compiles it for the card.

    bool operator==(const CompileTarget&) const = default;
};

/// Machine code if NVRTC supports the card's architecture, and otherwise PTX for the newest architecture
/// before it. Throws InputError if the card is older than all of them. `supported` must not be empty.
CompileTarget choose_compile_target(int architecture, std::span<const int> supported);

}  // namespace rookery::cuda
