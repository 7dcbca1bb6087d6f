#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cistern/scene.h"

namespace cistern::cli {

struct Bounds {
  std::array<double, 3> low;
  std::array<double, 3> high;
};

/// What a scene amounts to, found without preparing it for a device.
struct Census {
  std::uint64_t triangles = 0;           ///< with every instance counted
  std::uint64_t emissive_triangles = 0;  ///< likewise
  std::uint64_t stored_triangles = 0;
  std::uint64_t vertices = 0;
  std::uint64_t objects = 0;
  std::uint64_t texels = 0;
  std::optional<Bounds> bounds;  ///< of the triangles, if there are any
  double scene_memory_mb = 0;    ///< an estimate, in units of 10^6 bytes
};

Census take_census(const Scene& scene);

/// The most that a frame's buffers take under the default settings.
double frame_memory_mb(std::uint32_t width, std::uint32_t height);

}  // namespace cistern::cli
