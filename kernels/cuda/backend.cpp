#include "kernels/cuda/backend.hpp"

#include <fmt/format.h>

namespace rookery::cuda {

std::size_t Backend::declare_kernel(KernelSpec spec, const StepSource& step, const std::string& work_type) {
    ROOKERY_ASSERT(!has_committed());
    spec.name += fmt::format("_{}", kernels_.size());
    const std::string_view step_header = step.header.substr(step.header.rfind("kernels/"));
    includes_ += fmt::format("#include \"{}\"\n#include \"{}\"\n", step_header, spec.header);
    definitions_ +=
        fmt::format("extern \"C\" __global__ void __launch_bounds__({}, {}) {}({} step, {} work) {{\n",
                    spec.threads, spec.resident_blocks, spec.name, step.type, work_type);
    for (const FixedField& field : step.constants) {
        definitions_ += fmt::format("    step.{0} = decltype(step.{0})({1});\n", field.path, field.value);
    }
    definitions_ += fmt::format("    {}(step, work);\n}}\n", spec.function);
    kernels_.push_back(std::move(spec));
    return kernels_.size() - 1;
}

std::string Backend::source() const {
    const char* alias = objective_.empty() ? "" : "using run::file::Objective;\n";
    return fmt::format("{}{}namespace rookery {{\n{}{}}}\n", includes_, objective_, alias, definitions_);
}

}  // namespace rookery::cuda
