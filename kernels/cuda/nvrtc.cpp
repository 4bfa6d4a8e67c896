#include "kernels/cuda/nvrtc.hpp"

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <vector>

#include "kernels/core/error.hpp"
#include "kernels/cuda/compile_target.hpp"
#include "kernels/cuda/device_headers.hpp"
#include "kernels/cuda/nvrtc_library.hpp"
#include "kernels/problem/late_constants.hpp"
#include "kernels/system/code_cache.hpp"

namespace rookery::cuda {
namespace {

void check(nvrtcResult status, const char* call) {
    if (status != NVRTC_SUCCESS) {
        throw std::runtime_error(
            fmt::format("{} failed: {}", call, ROOKERY_NVRTC(nvrtcGetErrorString)(status)));
    }
}

struct DestroyProgram {
    void operator()(nvrtcProgram program) const { ROOKERY_NVRTC(nvrtcDestroyProgram)(&program); }
};
using Program = std::unique_ptr<std::remove_pointer_t<nvrtcProgram>, DestroyProgram>;

Program create_program(const std::string& source) {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    // Both views cover whole literals, so they end in a null.
    for (const EmbeddedFile& file : device_headers()) {
        names.push_back(file.name.data());
        texts.push_back(file.text.data());
    }
    nvrtcProgram program = nullptr;
    check(ROOKERY_NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "kernels.cu",
                                            static_cast<int>(names.size()), texts.data(), names.data()),
          "nvrtcCreateProgram");
    return Program(program);
}

std::string log_of(const Program& program) {
    std::size_t size = 0;
    check(ROOKERY_NVRTC(nvrtcGetProgramLogSize)(program.get(), &size), "nvrtcGetProgramLogSize");
    std::string log(size, '\0');
    check(ROOKERY_NVRTC(nvrtcGetProgramLog)(program.get(), log.data()), "nvrtcGetProgramLog");
    return log.substr(0, log.find('\0'));
}

/// NVRTC writes "file(12): " where editors and other compilers have "file:12: ".
std::string with_usual_locations(std::string log) {
    for (std::size_t end = 0; (end = log.find("): ", end + 1)) != std::string::npos;) {
        const std::size_t start = log.find_last_not_of("0123456789", end - 1);
        if (start == std::string::npos || start + 1 == end || log[start] != '(') continue;
        log[start] = ':';
        log.erase(end, 1);
    }
    return log;
}

std::vector<int> supported_architectures() {
    int count = 0;
    check(ROOKERY_NVRTC(nvrtcGetNumSupportedArchs)(&count), "nvrtcGetNumSupportedArchs");
    std::vector<int> architectures(static_cast<std::size_t>(count));
    check(ROOKERY_NVRTC(nvrtcGetSupportedArchs)(architectures.data()), "nvrtcGetSupportedArchs");
    return architectures;
}

std::string ptx_of(const Program& program) {
    std::size_t size = 0;
    check(ROOKERY_NVRTC(nvrtcGetPTXSize)(program.get(), &size), "nvrtcGetPTXSize");
    std::string ptx(size, '\0');
    check(ROOKERY_NVRTC(nvrtcGetPTX)(program.get(), ptx.data()), "nvrtcGetPTX");
    return ptx;
}

std::string cubin_of(const Program& program) {
    std::size_t size = 0;
    check(ROOKERY_NVRTC(nvrtcGetCUBINSize)(program.get(), &size), "nvrtcGetCUBINSize");
    std::string cubin(size, '\0');
    check(ROOKERY_NVRTC(nvrtcGetCUBIN)(program.get(), cubin.data()), "nvrtcGetCUBIN");
    return cubin;
}

Program compile_now(const std::string& source, const std::vector<const char*>& options) {
    Program program = create_program(source);
    const nvrtcResult status =
        ROOKERY_NVRTC(nvrtcCompileProgram)(program.get(), static_cast<int>(options.size()), options.data());
    if (status == NVRTC_ERROR_COMPILATION) {
        throw CompileError(with_usual_locations(log_of(program)));
    }
    if (status != NVRTC_SUCCESS) {
        throw std::runtime_error(fmt::format("NVRTC failed ({}):\n{}",
                                             ROOKERY_NVRTC(nvrtcGetErrorString)(status), log_of(program)));
    }
    return program;
}

}  // namespace

std::string compile(const std::string& source, int architecture) {
    const CompileTarget chosen = choose_compile_target(architecture, supported_architectures());
    const std::string target =
        fmt::format("--gpu-architecture={}_{}", chosen.is_ptx ? "compute" : "sm", chosen.architecture);
    // Contraction is off, because it would round a formula one way inside a thread and another way across a
    // shuffle.
    const std::vector<const char*> options{target.c_str(), "--std=c++20", "--fmad=false",
                                           "--device-as-default-execution-space", "--no-source-include"};
    int major = 0;
    int minor = 0;
    check(ROOKERY_NVRTC(nvrtcVersion)(&major, &minor), "nvrtcVersion");

    Digest key = digest_of_headers().add(fmt::format("NVRTC {}.{}", major, minor));
    for (const char* option : options) key.add(option);
    const auto code_of = [&](const std::string& text) {
        return cached(key.add(text), [&] {
            const Program program = compile_now(text, options);
            return chosen.is_ptx ? ptx_of(program) : cubin_of(program);
        });
    };
    // PTX is text, which the driver compiles again for each value.
    return chosen.is_ptx ? code_of(source) : compile_for_any_values(source, code_of);
}

}  // namespace rookery::cuda
