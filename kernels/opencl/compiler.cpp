#include "kernels/opencl/compiler.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "kernels/core/error.hpp"
#include "kernels/cuda/device_headers.hpp"
#include "kernels/system/code_cache.hpp"
#include "kernels/system/process.hpp"
#include "kernels/system/temporary_folder.hpp"

namespace rookery::opencl {
namespace {

using Words = std::vector<std::string>;

constexpr int newest_llvm = 24;
constexpr int oldest_llvm = 16;

/// One of LLVM's programs.
struct Tool {
    std::string program;
    std::string version;  ///< All that --version prints.

    /// Returns the number of its LLVM, or the newest that is known if it does not say.
    int release() const {
        constexpr std::string_view label = "version ";
        int number = newest_llvm;
        if (const auto place = version.find(label); place != std::string::npos)
            std::from_chars(version.data() + place + label.size(), version.data() + version.size(), number);
        return number;
    }
};

/// Returns the program that the variable names, if it is set. Distributions often install only a name with a
/// version, such as clang-16, so those come next, from `newest` down, and then the plain name.
Tool find_tool(const std::string& name, const char* variable, int newest = newest_llvm) {
    Words candidates;
    if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen != '\0') {
        // The program runs in another folder, where a relative path would mean something else.
        const std::filesystem::path path = chosen;
        candidates = {path.has_parent_path() ? std::filesystem::absolute(path) : path};
    } else {
        for (int version = newest; version >= oldest_llvm; --version)
            candidates.push_back(fmt::format("{}-{}", name, version));
        candidates.push_back(name);
    }
    std::string cause;
    for (const std::string& program : candidates) {
        try {
            return {program, run_to_end({program, "--version"}, "/").output};
        } catch (const std::system_error& error) {
            cause = error.code().message();
        }
    }
    throw InputError(
        fmt::format("the opencl back end needs {} {} or later, and {} cannot be started: {}; "
                    "install it, or name it in {}",
                    name, oldest_llvm, candidates.back(), cause, variable));
}

/// Contraction is off, as it is for every other back end.
constexpr const char* language =
    "-std=c++20 --cuda-device-only -nogpuinc -nostdinc -I. -include kernels/opencl/device/dialect.cuh "
    "-ffp-contract=off -Wno-everything -Werror=return-type ";

/// A step's constants and arrays stay in registers only if all that it calls is inlined.
constexpr const char* inlined = "-O3 -fgpu-inline-threshold=100000 ";

constexpr const char* to_bitcode = "-xhip --offload=spirv64 -nogpulib -emit-llvm -c ";
constexpr const char* as_written = "-O2 -Xclang -disable-llvm-passes ";
constexpr const char* to_spirv = "--spirv-max-version=1.2 ";

/// Holds the source and the headers, for tools that each read one file and write another.
class SourceFolder {
  public:
    explicit SourceFolder(const std::string& source) {
        for (const EmbeddedFile& file : cuda::device_headers()) folder_.write(file.name, file.text);
        folder_.write("kernels.cu", source);
    }

    /// Returns the output. Throws CompileError with what the tool has printed if it fails.
    std::string run(const Tool& tool, const std::string& options, const char* input,
                    const char* output) const {
        Words command{tool.program};
        std::istringstream words(options);
        for (std::string word; words >> word;) command.push_back(word);
        command.insert(command.end(), {input, "-o", output});
        const ProcessResult result = run_to_end(command, folder_.path());
        std::string code = result.succeeded ? folder_.read(output) : "";
        if (!code.empty()) return code;
        throw CompileError(fmt::format("{} has failed{}{}", tool.program,
                                       result.output.empty() ? " without a message" : ":\n", result.output));
    }

  private:
    TemporaryFolder folder_;
};

/// Clang's optimiser can make integers of widths that SPIR-V lacks, so optimising is best left to the driver.
/// But SPIR-V also has no pointers to functions, such as the one in Residuals, and only inlining removes
/// those.
std::string spirv_of(const SourceFolder& folder, const Tool& clang, const Tool& translator) {
    folder.run(clang, std::string(language) + to_bitcode + as_written, "kernels.cu", "kernels.bc");
    try {
        return folder.run(translator, to_spirv, "kernels.bc", "kernels.spv");
    } catch (const CompileError&) {
        folder.run(clang, std::string(language) + to_bitcode + inlined, "kernels.cu", "kernels.bc");
        return folder.run(translator, to_spirv, "kernels.bc", "kernels.spv");
    }
}

}  // namespace

std::string compile(const std::string& source, CodeFormat format) {
    Digest key = digest_of_headers().add(source).add(language).add(inlined);
    if (format == CodeFormat::ptx) {
        static const Tool clang = find_tool("clang", "ROOKERY_CLANG");
        const std::string to_ptx = fmt::format("-xcuda --cuda-gpu-arch=sm_{} -S ", ptx_architecture);
        return cached(key.add(clang.version).add(to_ptx), [&] {
            return SourceFolder(source).run(clang, language + to_ptx + inlined, "kernels.cu", "kernels.ptx");
        });
    }
    static const Tool translator = find_tool("llvm-spirv", "ROOKERY_LLVM_SPIRV");
    // The translator cannot read what a newer clang writes.
    static const Tool clang = find_tool("clang", "ROOKERY_CLANG", translator.release());
    key.add(clang.version).add(translator.version);
    return cached(key.add(to_bitcode).add(as_written).add(to_spirv),
                  [&] { return spirv_of(SourceFolder(source), clang, translator); });
}

}  // namespace rookery::opencl
