#pragma once

// The vector types and functions that Slang has built in, for g++ and nvcc.

#include "kernel/math/platform.h"

namespace cistern::kernel {

struct int2 {
  int x, y;
};

struct uint2 {
  uint x, y;
};

struct float2 {
  float x, y;
  float2() = default;
  HD float2(float x, float y) : x(x), y(y) {}
};

struct float3 {
  float x, y, z;
  float3() = default;
  HD explicit float3(float all) : x(all), y(all), z(all) {}
  HD float3(float x, float y, float z) : x(x), y(y), z(z) {}
};

HD float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }
HD float2 operator-(float2 a, float2 b) { return {a.x - b.x, a.y - b.y}; }
HD float2 operator*(float2 a, float b) { return {a.x * b, a.y * b}; }
HD float2 lerp(float2 a, float2 b, float t) { return a + (b - a) * t; }

HD float3 operator-(float3 a) { return {-a.x, -a.y, -a.z}; }
HD float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HD float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HD float3 operator*(float3 a, float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HD float3 operator/(float3 a, float3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
HD float3 operator*(float3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
HD float3 operator/(float3 a, float b) { return a * (1 / b); }
HD void operator+=(float3& a, float3 b) { a = a + b; }
HD void operator*=(float3& a, float3 b) { a = a * b; }
HD void operator*=(float3& a, float b) { a = a * b; }

HD float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HD float3 cross(float3 a, float3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
HD float length(float3 a) { return sqrt(dot(a, a)); }
HD float3 normalize(float3 a) { return a * rsqrt(dot(a, a)); }
HD float3 abs(float3 a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HD float3 sqrt(float3 a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }
HD float3 exp(float3 a) { return {exp(a.x), exp(a.y), exp(a.z)}; }
HD float3 min(float3 a, float3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
HD float3 max(float3 a, float3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
HD float3 lerp(float3 a, float3 b, float t) { return a + (b - a) * t; }

}  // namespace cistern::kernel
