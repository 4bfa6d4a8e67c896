// Stands in for Random123's header of this name under NVRTC, where its system headers are absent.
#pragma once

struct r123array1x32 {
    uint32_t v[1];
};

struct r123array2x32 {
    uint32_t v[2];
};

struct r123array4x32 {
    uint32_t v[4];
};
