// Stands in for Random123's header of this name under NVRTC, where its system headers are absent.
#pragma once

using uint32_t = unsigned int;
using uint64_t = unsigned long long;

#define R123_CUDA_DEVICE __device__
#define R123_STATIC_INLINE static inline
#define R123_FORCE_INLINE(declaration) declaration
#define R123_ASSERT(condition)
#define R123_STATIC_ASSERT(condition, message) static_assert(condition, message)
#define R123_METAL_THREAD_ADDRESS_SPACE
#define R123_METAL_CONSTANT_ADDRESS_SPACE
#define R123_USE_64BIT 1
#define R123_USE_PHILOX_64BIT 0
#define R123_USE_MULHILO32_ASM 0
// A 64-bit product would cost an idle addition after each multiplication.
#define R123_USE_MULHILO32_MULHI_INTRIN 1
#define R123_MULHILO32_MULHI_INTRIN __umulhi
