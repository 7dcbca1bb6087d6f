#pragma once

#include "kernel/resampling/neighbours.h"

// What the denoiser's passes hand to each other, for each pixel.
namespace cistern::kernel {

/// The light that one kind of lobe reflects, over its albedo.
struct alignas(16) Shine {
  float3 light;
  float variance;  ///< of its brightness; negative where the surface has no such lobe

  HD bool exists() const { return variance >= 0; }
};

struct Signal {
  Shine diffuse;
  Shine glossy;
};

struct Albedos {
  float3 diffuse;
  float3 glossy;
};

/// A primary hit, as far as it decides which neighbours see the same light.
struct alignas(16) Spot {
  float3 position;
  float depth;  ///< 0 for a miss
  float3 normal;
  float roughness;
};

/// Where a pixel's point was last frame.
struct alignas(16) Flow {
  float2 offset;  ///< in pixels
  float depth;
  float nearness;  ///< 1 / its depth now
};

/// From 1 for a neighbour on the same plane, to 0 for one on another surface. `reach` is how far away, over the depth,
/// a neighbour in a plane that faces the camera would be.
HD float kinship(const Spot& own, const Spot& other, float reach) {
  const float height = abs(dot(other.position - own.position, own.normal)) / (own.depth * reach);
  const float agreement = saturate(dot(own.normal, other.normal));
  return other.depth > 0 ? saturate(1 - height) * square(square(agreement)) : 0.0F;
}

}  // namespace cistern::kernel
