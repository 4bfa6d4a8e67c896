// Stands in for libOpenCL.so.1. It only lists devices, of which the first two cannot run our kernels.
#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

static char old_card[] = "Old card", plain_board[] = "Plain board", new_card[] = "New card";

static cl_int give(void* answer, const void* value, size_t bytes) {
    memcpy(answer, value, bytes);
    return CL_SUCCESS;
}

static cl_int give_text(void* answer, const char* text) { return give(answer, text, strlen(text) + 1); }

cl_int clGetPlatformIDs(cl_uint most, cl_platform_id* platforms, cl_uint* count) {
    platforms[0] = NULL;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info question, size_t room, void* answer,
                         size_t* size) {
    return give_text(answer, "Stub");
}

cl_int clGetDeviceIDs(cl_platform_id id, cl_device_type type, cl_uint most, cl_device_id* devices,
                      cl_uint* count) {
    devices[0] = (cl_device_id)old_card;
    devices[1] = (cl_device_id)plain_board;
    devices[2] = (cl_device_id)new_card;
    *count = 3;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info question, size_t room, void* answer, size_t* size) {
    const char* name = (const char*)id;
    if (question == CL_DEVICE_NAME) return give_text(answer, name);
    if (question == CL_DEVICE_VERSION) return give_text(answer, "OpenCL 2.1");
    if (question == CL_DEVICE_IL_VERSION) return give_text(answer, "SPIR-V_1.0 SPIR-V_1.2");
    if (question == CL_DEVICE_ADDRESS_BITS) return give(answer, &(cl_uint){64}, room);
    if (name == plain_board) return CL_INVALID_VALUE;

    const cl_device_info nvidia_major_version = 0x4000;
    if (question == nvidia_major_version) return give(answer, &(cl_uint){name == old_card ? 6 : 9}, room);
    const cl_device_info device_uuid = 0x106A;
    const char* own_card = getenv("STUB_CARD_OF_EACH_RANK") ? getenv("OMPI_COMM_WORLD_RANK") : "shared";
    if (question == device_uuid) return give_text(answer, own_card);
    if (question == CL_DEVICE_MAX_COMPUTE_UNITS) return give(answer, &(cl_uint){100}, room);
    if (question == CL_DEVICE_LOCAL_MEM_SIZE) return give(answer, &(cl_ulong){48 << 10}, room);
    if (question == CL_DEVICE_GLOBAL_MEM_SIZE) return give(answer, &(cl_ulong){1 << 30}, room);
    if (question == CL_DEVICE_SVM_CAPABILITIES)
        return give(answer, &(cl_bitfield){CL_DEVICE_SVM_COARSE_GRAIN_BUFFER}, room);
    return CL_INVALID_VALUE;
}
