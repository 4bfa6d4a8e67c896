#pragma once

#include <vector>

#include "kernels/system/embedded.hpp"

namespace rookery::cuda {

/// Returns all that device code may include: the embedded headers, and stand-ins for the standard library's.
inline std::vector<EmbeddedFile> device_headers() {
    std::vector<EmbeddedFile> headers(embedded_files().begin(), embedded_files().end());
    for (const char* name : {"cmath", "math.h", "cstdint", "stdint.h", "cstddef", "stddef.h", "cstdlib",
                             "stdlib.h", "algorithm", "limits", "array"}) {
        headers.push_back({name, "#include \"standard.h\"\n"});
    }
    for (const char* name : {"cfloat", "float.h", "climits", "limits.h"})
        headers.push_back({name, "#include \"number_macros.h\"\n"});
    return headers;
}

}  // namespace rookery::cuda
