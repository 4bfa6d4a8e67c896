#pragma once

#include <fmt/format.h>
#include <mpi.h>

#include <array>
#include <stdexcept>

namespace rookery::mpi {

inline void check(int status, const char* call, const char* file, int line) {
    if (status == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(status, text.data(), &length);
    throw std::runtime_error(fmt::format("{} failed at {}:{}: {}", call, file, line, text.data()));
}

}  // namespace rookery::mpi

#define ROOKERY_MPI_CHECK(call) ::rookery::mpi::check(call, #call, __FILE__, __LINE__)
