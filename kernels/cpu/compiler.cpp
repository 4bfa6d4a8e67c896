#include "kernels/cpu/compiler.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernels/core/error.hpp"
#include "kernels/cpu/differentiator.hpp"
#include "kernels/cpu/residual_writer.hpp"
#include "kernels/cpu/scorer.hpp"
#include "kernels/problem/late_constants.hpp"
#include "kernels/problem/wrapping.hpp"
#include "kernels/system/code_cache.hpp"
#include "kernels/system/embedded.hpp"
#include "kernels/system/process.hpp"
#include "kernels/system/temporary_folder.hpp"

namespace rookery::cpu {
namespace {

namespace fs = std::filesystem;

/// Returns $ROOKERY_CXX if it is set, else the compiler that built Rookery if it exists, else c++.
std::string compiler_name() {
    if (const char* chosen = std::getenv("ROOKERY_CXX"); chosen != nullptr && *chosen != '\0') return chosen;
    return access(ROOKERY_BUILD_COMPILER, X_OK) == 0 ? ROOKERY_BUILD_COMPILER : "c++";
}

std::vector<std::string> command_for(Simd simd) {
    // The floating-point flags must match those of Rookery's own build.
    std::vector<std::string> words{
        compiler_name(),
        "-std=c++20",
        "-O3",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        "-ffp-contract=off",
        "-fno-math-errno",
        "-fno-trapping-math",
        "-fstack-clash-protection",  // A huge local array then faults, and corrupts nothing.
        "-Werror=return-type",
        "-Wl,-z,defs",
        "-DROOKERY_ONE_WIDTH"};
    if (simd >= Simd::avx2) words.insert(words.end(), {"-mavx2", "-mfma"});
    if (simd == Simd::avx512) {
        words.insert(words.end(),
                     {"-mavx512f", "-mavx512dq", "-mavx512vl", "-mavx512bw", "-mprefer-vector-width=512"});
    }
    return words;
}

ProcessResult run_compiler(const std::vector<std::string>& words, const fs::path& folder = {}) {
    try {
        return run_to_end(words, folder);
    } catch (const std::system_error& error) {
        throw InputError(
            fmt::format("an objective file needs a C++ compiler on the CPU back end, and {} cannot be "
                        "started: {}; name one in ROOKERY_CXX",
                        words.front(), error.code().message()));
    }
}

std::string compile_now(std::vector<std::string> words, const std::string& source) {
    const TemporaryFolder folder;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name.starts_with("kernels/")) folder.write(file.name, file.text);
    }
    folder.write("objective.cpp", source);
    words.insert(words.end(), {"-I.", "objective.cpp", "-o", "objective.so"});
    const ProcessResult compiler = run_compiler(words, folder.path());
    if (!compiler.succeeded) throw CompileError(compiler.output);
    return folder.read("objective.so");
}

/// A shared library that is loaded from memory, so that it works even where no writable folder allows
/// execution.
class Module {
  public:
    explicit Module(const std::string& bytes) : file_(memfd_create("objective", MFD_CLOEXEC)) {
        const std::string path = fmt::format("/proc/self/fd/{}", file_.get());
        if (write(file_.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
            throw std::system_error(errno, std::generic_category(), "cannot load the objective");
        }
        handle_ = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle_ == nullptr)
            throw std::runtime_error(fmt::format("cannot load the objective: {}", dlerror()));
    }
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    ~Module() { dlclose(handle_); }

    const void* object() const {
        return reinterpret_cast<const void* (*)()>(dlsym(handle_, "rookery_object"))();
    }

  private:
    Descriptor file_;  ///< It stays open, because the loader identifies the library by this number.
    void* handle_;
};

/// Compiles `definitions`, and returns the one object of a type in them that derives from `Code`.
template <template <class Real> class Code>
ByPrecision<Code> load(const std::string& definitions, std::string_view type, bool single, Simd simd) {
    const std::string source = fmt::format(R"({}
static const rookery::cpu::{} rookery_instance{{}};
extern "C" [[gnu::visibility("default")]] const void* rookery_object() {{ return &rookery_instance; }}
)",
                                           definitions, type);
    const std::vector<std::string> words = command_for(simd);
    Digest key = digest_of_headers().add(run_compiler({words.front(), "--version"}).output);
    for (const std::string& word : words) key.add(word);

    const auto module = std::make_shared<Module>(compile_for_any_values(source, [&](const std::string& text) {
        return cached(key.add(text), [&] { return compile_now(words, text); });
    }));
    if (single) return {{module, static_cast<const Code<float>*>(module->object())}, {}};
    return {{}, {module, static_cast<const Code<double>*>(module->object())}};
}

}  // namespace

Scorers compile_scorers(const ObjectiveCode& code, bool single, Simd simd) {
    return load<Scorer>(
        "#include \"kernels/cpu/compiled_scorer.hpp\"\n" + wrap_objective(code, single ? "float" : "double"),
        "CompiledScorer<rookery::run::file::Objective>", single, simd);
}

Differentiators compile_differentiators(const ObjectiveCode& code, Index dimensions, bool single, Simd simd) {
    return load<Differentiator>("#include \"kernels/cpu/compiled_differentiator.hpp\"\n" +
                                    wrap_derivatives(code, single ? "float" : "double", dimensions, 1),
                                "CompiledDifferentiator<rookery::run::Differentiable>", single, simd);
}

ByPrecision<ResidualWriter> compile_residual_writer(const std::string& source, bool single, Simd simd) {
    return load<ResidualWriter>("#include \"kernels/cpu/residual_writer.hpp\"\n" + source,
                                "CompiledResidualWriter<rookery::run::file::Objective>", single, simd);
}

}  // namespace rookery::cpu
