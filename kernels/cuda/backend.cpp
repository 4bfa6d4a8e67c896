#include "kernels/cuda/backend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "kernels/cuda/nvrtc.hpp"
#include "kernels/cuda/ordering.hpp"

namespace rookery::cuda {

/// A mix has dozens of kernels, which compile sooner as several programs at once. Each program parses the
/// headers again, so they are not made smaller than this.
constexpr int most_kernels_in_program = 8;

std::size_t Backend::declare_kernel(KernelSpec spec, const StepSource& step, const ArgumentType& work_type) {
    ROOKERY_ASSERT(!has_committed());
    std::string definition =
        fmt::format("({} step, {} work) {{\n{}", step.type.name, work_type.name, kernel_prologue());
    for (const FixedField& field : step.constants)
        definition += fmt::format("    step.{0} = decltype(step.{0})({1});\n", field.path, field.value);
    definition += fmt::format("    {}(step, work);\n}}\n", spec.function);
    const auto same = std::ranges::find_if(kernels_, [&](const DeclaredKernel& other) {
        return other.definition == definition && other.spec.threads == spec.threads &&
               other.spec.shared_bytes == spec.shared_bytes &&
               other.spec.resident_blocks == spec.resident_blocks;
    });
    if (same != kernels_.end()) return static_cast<std::size_t>(same - kernels_.begin());

    const int load = spec.is_slow_to_compile ? most_kernels_in_program : 1;
    auto program = std::ranges::find_if(programs_, [&](const Program& other) {
        return other.own_objective == spec.own_objective && other.load + load <= most_kernels_in_program;
    });
    if (program == programs_.end()) program = programs_.insert(program, {spec.own_objective});
    program->load += load;
    spec.name += fmt::format("_{}", kernels_.size());
    const std::string_view step_header = step.header.substr(step.header.rfind("kernels/"));
    program->includes += fmt::format("#include \"{}\"\n#include \"{}\"\n", step_header, spec.header);
    program->definitions += fmt::format("extern \"C\" __global__ void __launch_bounds__({}, {}) {}{}",
                                        spec.threads, spec.resident_blocks, spec.name, definition);
    kernels_.push_back({std::move(spec), static_cast<std::size_t>(program - programs_.begin()), definition,
                        step.type.bytes, work_type.bytes});
    return kernels_.size() - 1;
}

Backend::QueueScan Backend::declare_scan(Index length) {
    return
        [this, length](Word64* numbers, Index segments) { queue_scan(numbers, segments, length, stream()); };
}

Backend::QueueSort Backend::declare_sort(Index most_segments, Index length) {
    const Buffer<Byte> scratch(*this, sort_scratch_bytes(most_segments * length));
    return [this, length, scratch](SortKey* from, SortKey* to, Index segments) {
        queue_sort(from, to, segments, length, scratch.bytes(), stream());
    };
}

std::vector<std::string> Backend::sources() const {
    std::vector<std::string> sources;
    for (const Program& program : programs_) {
        const std::string& objective = program.own_objective.empty() ? objective_ : program.own_objective;
        const char* alias = objective.empty() ? "" : "using run::file::Objective;\n";
        sources.push_back(fmt::format("{}{}namespace rookery {{\n{}{}}}\n", program.includes, objective,
                                      alias, program.definitions));
    }
    return sources;
}

std::string Backend::compile_program(std::size_t /*program*/, const std::string& source) const {
    return compile(source, gpu_.architecture);
}

std::vector<std::string> Backend::compile_programs() const {
    std::vector<std::future<std::string>> pending;
    for (std::string& source : sources()) {
        pending.push_back(std::async(std::launch::async, &Backend::compile_program, this, pending.size(),
                                     std::move(source)));
    }
    std::vector<std::string> codes;
    codes.reserve(pending.size());
    for (std::future<std::string>& code : pending) codes.push_back(code.get());
    return codes;
}

}  // namespace rookery::cuda
