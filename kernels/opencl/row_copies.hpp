// Copies between rows in a device's memory, and the same rows without gaps on the host. Both calls wait.
#pragma once

#include "kernels/opencl/queue.hpp"

namespace rookery::opencl {

void upload_rows(Queue& queue, const void* from, const Strided& to);
void download_rows(Queue& queue, const Strided& from, void* to);

}  // namespace rookery::opencl
