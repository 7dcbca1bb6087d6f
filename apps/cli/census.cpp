#include "cli/census.h"

#include <algorithm>
#include <cmath>

namespace cistern::cli {
namespace {

// Bytes on a GPU. The first includes a triangle's share of the tree, and the light's its share of the light tree.
constexpr std::uint64_t kTriangleBytes = 100;
constexpr std::uint64_t kLightBytes = 130;
constexpr std::uint64_t kStoredTriangleBytes = 12;
constexpr std::uint64_t kVertexBytes = 32;
constexpr std::uint64_t kInstanceBytes = 64;
constexpr std::uint64_t kTexelBytes = 4;
constexpr std::uint64_t kPixelBytes = 400;

double megabytes(std::uint64_t bytes) { return double(bytes) / 1e6; }

/// Every vertex is placed, since the box around a turned box is too large.
Bounds bounds_of(const Scene& scene) {
  Bounds bounds = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
  for (const Instance& instance : scene.instances) {
    const Transform& matrix = instance.transform;
    for (const auto& [x, y, z] : scene.meshes[instance.mesh].positions) {
      for (std::size_t row = 0; row < 3; ++row) {
        const double placed = matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row];
        bounds.low[row] = std::min(bounds.low[row], placed);
        bounds.high[row] = std::max(bounds.high[row], placed);
      }
    }
  }
  return bounds;
}

bool emits(const Material& material) {
  return std::ranges::max(material.unlit ? material.base_colour : material.emission) > 0;
}

}  // namespace

Census take_census(const Scene& scene) {
  Census census;
  for (const Bitmap& bitmap : scene.bitmaps) census.texels += bitmap.texels.size();
  for (const Mesh& mesh : scene.meshes) {
    census.stored_triangles += mesh.triangles.size();
    census.vertices += mesh.positions.size();
  }
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshes[instance.mesh];
    census.triangles += mesh.triangles.size();
    if (emits(scene.materials[mesh.material])) census.emissive_triangles += mesh.triangles.size();
    census.objects = std::max<std::uint64_t>(census.objects, instance.object);
  }
  if (census.triangles > 0) census.bounds = bounds_of(scene);
  census.scene_memory_mb =
      megabytes(kTriangleBytes * census.triangles + kStoredTriangleBytes * census.stored_triangles +
                kVertexBytes * census.vertices + kInstanceBytes * scene.instances.size() + kTexelBytes * census.texels +
                kLightBytes * (census.emissive_triangles + scene.lights.size()));
  return census;
}

double frame_memory_mb(std::uint32_t width, std::uint32_t height) { return megabytes(kPixelBytes * width * height); }

}  // namespace cistern::cli
