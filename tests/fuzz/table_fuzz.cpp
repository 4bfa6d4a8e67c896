// Any bytes are either refused, or make a table of the size that it claims.
#include <cstdint>
#include <cstdlib>

#include "kernels/core/error.hpp"
#include "src/readers/table.hpp"
#include "src/readers/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    const rookery::Matrix table =
        rookery::parse_table(rookery::decode_text({data, data + size}, "fuzz"), "fuzz").numbers;
    if (table.rows < 1 || table.columns < 1 || std::ssize(table.cells) != table.rows * table.columns)
        std::abort();
    return 0;
} catch (const rookery::InputError&) {
    return 0;
}
