#include "kernels/cpu/processor.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>

#include "kernels/core/error.hpp"

namespace rookery::cpu {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> simd_names{"baseline", "avx2", "avx512"};

Simd supported_simd() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
        return Simd::avx512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return Simd::avx2;
#endif
    return Simd::baseline;
}

/// Returns the text after `label` on the first line of the file that contains it.
std::optional<std::string> text_after(const fs::path& path, std::string_view label) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (const auto at = line.find(label); at != std::string::npos) return line.substr(at + label.size());
    }
    return std::nullopt;
}

/// Returns this process's control group and those above it, because any of them may set a limit.
std::vector<fs::path> control_groups(const std::string& controller) {
    fs::path folder = "/sys/fs/cgroup";
    auto own = text_after("/proc/self/cgroup", ":" + controller + ":");
    if (own) {
        folder /= controller;
    } else {
        own = text_after("/proc/self/cgroup", "0::");
    }
    std::vector<fs::path> groups{folder};
    for (const fs::path& part : fs::path(own.value_or("")).relative_path()) groups.push_back(folder /= part);
    return groups;
}

}  // namespace

Simd widest_simd() {
    const char* wanted = std::getenv("ROOKERY_SIMD");
    if (wanted == nullptr || *wanted == '\0') return supported_simd();
    for (const Simd simd : {Simd::baseline, Simd::avx2, Simd::avx512}) {
        if (name_of(simd) == wanted) return least(simd, supported_simd());
    }
    throw InputError(std::string("ROOKERY_SIMD = ") + wanted + " is not one of baseline, avx2, avx512");
}

std::string_view name_of(Simd simd) { return simd_names.at(static_cast<std::size_t>(simd)); }

std::string processor_name() { return text_after("/proc/cpuinfo", "model name\t: ").value_or("CPU"); }

std::vector<int> allowed_cores() {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof(set), &set) != 0) return {0};
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &set)) cores.push_back(core);
    }
    return cores;
}

int core_quota() {
    Index cores = 0;
    for (const fs::path& group : control_groups("cpu")) {
        Index quota = 0;
        Index period = 0;
        if (std::ifstream(group / "cpu.max") >> quota >> period && quota > 0 && period > 0) {
            const Index here = divide_up(quota, period);
            cores = cores == 0 ? here : least(cores, here);
        }
    }
    return static_cast<int>(cores);
}

Index available_memory() {
    Index bytes = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
    if (const auto kilobytes = text_after("/proc/meminfo", "MemAvailable:"))
        bytes = std::stoll(*kilobytes) * 1024;
    for (const fs::path& group : control_groups("memory")) {
        for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
            if (Index limit = 0; std::ifstream(group / name) >> limit) bytes = least(bytes, limit);
        }
    }
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(bytes)) {
        bytes = static_cast<Index>(limit.rlim_cur);
    }
    return bytes;
}

}  // namespace rookery::cpu
