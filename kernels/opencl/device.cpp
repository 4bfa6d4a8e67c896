#include "kernels/opencl/device.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "kernels/opencl/compiler.hpp"
#include "kernels/opencl/library.hpp"

namespace rookery::opencl {
namespace {

/// These belong to the extension cl_nv_device_attribute_query, which only NVIDIA's own driver answers.
constexpr cl_device_info nvidia_major_version = 0x4000;
constexpr cl_device_info nvidia_minor_version = 0x4001;

/// OpenCL 3.0 made this feature optional, and older headers lack the question.
constexpr cl_device_info generic_address_space_support = 0x1069;

/// This belongs to the extension cl_khr_device_uuid.
constexpr cl_device_info device_uuid = 0x106A;

/// So much of a block's shared memory is left for the driver's own use.
constexpr Index driver_shared_bytes = 1024;

/// A driver that does not know a question leaves the answer at zero, which means that it lacks the feature.
template <class T>
T answer_of(cl_device_id id, cl_device_info question) {
    T answer{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): one answer is a pointer
    ROOKERY_CL(clGetDeviceInfo)(id, question, sizeof(T), &answer, nullptr);
    return answer;
}

using Text = std::array<char, 1 << 14>;

std::string text_of(cl_device_id id, cl_device_info question) { return answer_of<Text>(id, question).data(); }

std::string platform_of(cl_device_id id) {
    Text name{};
    ROOKERY_CL_CALL(clGetPlatformInfo, answer_of<cl_platform_id>(id, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME,
                    name.size(), name.data(), nullptr);
    return name.data();
}

/// Tells the ranks of a node which of them share a device. Its number serves only if the driver has no UUID,
/// since a launcher may show each rank a card of its own, as number 0.
std::string uuid_of(cl_device_id id, int number) {
    using Uuid = std::array<Byte, 16>;
    const auto uuid = answer_of<Uuid>(id, device_uuid);
    return uuid == Uuid{} ? fmt::format("OpenCL {}", number) : fmt::format("{:02x}", fmt::join(uuid, ""));
}

std::string lacks_of(cl_device_id id, int architecture) {
    std::vector<std::string> missing;
    const auto need = [&](bool is_there, const char* feature) {
        if (!is_there) missing.emplace_back(feature);
    };
    const auto sharing = answer_of<cl_device_svm_capabilities>(id, CL_DEVICE_SVM_CAPABILITIES);
    need((sharing & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0, "shared virtual memory");
    if (architecture > 0) {
        // PTX has all the rest, whatever the driver offers to OpenCL C.
        need(architecture >= ptx_architecture, "compute capability 7.0");
    } else {
        constexpr cl_device_fp_config exact =
            CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
        const std::string extensions = text_of(id, CL_DEVICE_EXTENSIONS);
        const auto has = [&](const char* extension) {
            return extensions.find(extension) != std::string::npos;
        };
        need(text_of(id, CL_DEVICE_IL_VERSION).find("SPIR-V_1.2") != std::string::npos, "SPIR-V 1.2");
        need(answer_of<cl_uint>(id, CL_DEVICE_ADDRESS_BITS) == 64, "64-bit addresses");
        need(text_of(id, CL_DEVICE_VERSION).starts_with("OpenCL 2.") ||
                 answer_of<cl_bool>(id, generic_address_space_support) == CL_TRUE,
             "the generic address space");
        need(has("cl_khr_fp64"), "double precision");
        need(has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics"), "64-bit atomics");
        need((answer_of<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) & exact) == exact,
             "IEEE 754 rounding in single precision");
    }
    return fmt::format("{}", fmt::join(missing, ", "));
}

Device describe(cl_device_id id, int number) {
    const auto architecture = static_cast<int>(10 * answer_of<cl_uint>(id, nvidia_major_version) +
                                               answer_of<cl_uint>(id, nvidia_minor_version));
    const auto bytes_of = [&](cl_device_info memory) {
        return static_cast<Index>(answer_of<cl_ulong>(id, memory));
    };
    return {{.ordinal = number,
             .name = text_of(id, CL_DEVICE_NAME),
             .uuid = uuid_of(id, number),
             .architecture = architecture,
             .multiprocessors = static_cast<int>(answer_of<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS)),
             .shared_bytes_per_block = bytes_of(CL_DEVICE_LOCAL_MEM_SIZE) - driver_shared_bytes,
             .memory_bytes = bytes_of(CL_DEVICE_GLOBAL_MEM_SIZE),
             .warp_size = architecture > 0 ? 32 : 1,
             .has_cooperative_launch = false},
            platform_of(id),
            (answer_of<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
            lacks_of(id, architecture)};
}

}  // namespace

DeviceList find_devices() {
    DeviceList list{{}, why_no_library()};
    if (!list.why_none.empty()) return list;
    for (cl_device_id id : device_ids())
        list.devices.push_back(describe(id, static_cast<int>(list.devices.size())));
    if (list.devices.empty())
        list.why_none = "no driver in /etc/OpenCL/vendors, or in OCL_ICD_VENDORS, offers one";
    return list;
}

}  // namespace rookery::opencl
