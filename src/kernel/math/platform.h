#pragma once

// What the kernels ask of a device, for g++ and nvcc. `device/webgpu/prelude.slang` is the same for Slang.

#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define HD __device__ __forceinline__
#define HD_SHARED inline __device__ __noinline__
#elif defined(CISTERN_TIER)
// A tier's functions differ from those of the same name elsewhere, so the linker must never be given a copy of one.
#define HD inline __attribute__((always_inline))
#define HD_SHARED HD
#else
#define HD inline
/// For long functions that are called from many places, where a GPU would run out of instruction cache.
#define HD_SHARED inline
#endif

namespace cistern::kernel {

using uint = std::uint32_t;

/// An array in device memory. It does not know its length, and takes 8 bytes even where a pointer has 4.
template <typename T>
struct alignas(8) Span {
  const T* data;
  HD const T& operator[](uint index) const { return data[index]; }
};

template <typename T>
struct alignas(8) MutableSpan {
  T* data;
  HD const T& operator[](uint index) const { return data[index]; }
  HD void store(uint index, const T& value) const { data[index] = value; }
};

/// Numbers that threads can count up together.
struct alignas(8) Counters {
  uint* data;
  HD uint read(uint index) const { return data[index]; }
  HD uint fetch_and_increment(uint index) const {
#ifdef __CUDACC__
    return atomicAdd(data + index, 1U);
#else
    return std::atomic_ref(data[index]).fetch_add(1, std::memory_order_relaxed);
#endif
  }
};

/// Whatever the device's own ray tracer needs, where it has one.
using NativeScene = const void*;

#ifdef __CUDACC__
HD uint asuint(float x) { return __float_as_uint(x); }
HD float asfloat(uint x) { return __uint_as_float(x); }
HD uint reversebits(uint x) { return __brev(x); }
HD float rsqrt(float x) { return rsqrtf(x); }
HD float min(float a, float b) { return fminf(a, b); }
HD float max(float a, float b) { return fmaxf(a, b); }
HD float mad(float a, float b, float c) { return __fmaf_rn(a, b, c); }
HD float unfused_product(float a, float b) { return __fmul_rn(a, b); }
HD uint active_lanes() { return __popc(__activemask()); }
HD bool many_wait(uint lanes) { return 4 * active_lanes() < 3 * lanes; }
// Hopper compares three integers in one instruction, and floats that are not negative order as integers do.
HD float latest_or_zero(float a, float b, float c) {
  return __int_as_float(__vimax3_s32_relu(__float_as_int(a), __float_as_int(b), __float_as_int(c)));
}
HD float earliest(float a, float b, float c) {
  return __int_as_float(__vimin3_s32(__float_as_int(a), __float_as_int(b), __float_as_int(c)));
}
#else
HD uint asuint(float x) { return std::bit_cast<uint>(x); }
HD float asfloat(uint x) { return std::bit_cast<float>(x); }
HD uint reversebits(uint x) {
  x = __builtin_bswap32(x);
  x = (x >> 4 & 0x0f0f0f0fU) | (x & 0x0f0f0f0fU) << 4;
  x = (x >> 2 & 0x33333333U) | (x & 0x33333333U) << 2;
  return (x >> 1 & 0x55555555U) | (x & 0x55555555U) << 1;
}
HD float rsqrt(float x) { return 1 / std::sqrt(x); }
HD float min(float a, float b) { return a < b ? a : b; }
HD float max(float a, float b) { return a > b ? a : b; }
HD float mad(float a, float b, float c) { return std::fma(a, b, c); }
/// A product that is rounded before anything is added to it.
HD float unfused_product(float a, float b) { return std::fma(a, b, 0.0F); }
/// How many threads are running this line together.
HD uint active_lanes() { return 1; }
/// Whether a quarter of the `lanes` that began a loop may have left it.
HD bool many_wait(uint /*lanes*/) { return false; }
HD float latest_or_zero(float a, float b, float c) { return max(max(a, b), max(c, 0.0F)); }
/// The least, or if that is negative, any that is.
HD float earliest(float a, float b, float c) { return min(min(a, b), c); }
#endif

HD uint min(uint a, uint b) { return a < b ? a : b; }
HD uint max(uint a, uint b) { return a > b ? a : b; }
HD float abs(float x) { return fabsf(x); }
HD float floor(float x) { return floorf(x); }
HD float sqrt(float x) { return sqrtf(x); }
HD float exp(float x) { return expf(x); }
HD float log2(float x) { return log2f(x); }
HD float pow(float x, float y) { return powf(x, y); }
HD float sin(float x) { return sinf(x); }
HD float cos(float x) { return cosf(x); }
HD float acos(float x) { return acosf(x); }
HD float atan2(float y, float x) { return atan2f(y, x); }
HD float clamp(float x, float low, float high) { return min(max(x, low), high); }
HD float saturate(float x) { return clamp(x, 0, 1); }
HD float lerp(float a, float b, float t) { return a + (b - a) * t; }

}  // namespace cistern::kernel
