// Between them, these settings reach every GPU kernel and each of its branches, on awkward sizes.
#pragma once

#include <string>
#include <vector>

namespace rookery::test {

struct Variant {
    std::string name;
    std::string settings;
    std::string kernel;  ///< It is a part of the source that an H100 compiles for these settings.
};

const std::vector<Variant>& kernel_variants();

}  // namespace rookery::test
