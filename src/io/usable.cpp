#include "io/usable.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/failure.h"
#include "io/tangents.h"
#include "io/vertices.h"

namespace cistern::io {
namespace {

constexpr float kLargest = std::numeric_limits<float>::max();

template <std::size_t Size>
void clamp_each(std::array<float, Size>& values, float lowest, float highest) {
  for (float& value : values) value = std::clamp(value, lowest, highest);
}

/// Scales the first three components to unit length, unless they are all zero.
template <std::size_t Size>
void normalise(std::array<float, Size>& direction) {
  const double x = direction[0];
  const double y = direction[1];
  const double z = direction[2];
  const double squared_length = x * x + y * y + z * z;
  constexpr double kRoundingError = 1e-6;
  if (squared_length == 0 || std::abs(squared_length - 1) < kRoundingError) return;
  const double length = std::sqrt(squared_length);
  for (std::size_t axis = 0; axis < 3; ++axis) direction[axis] = static_cast<float>(direction[axis] / length);
}

bool has_no_direction(const Vec4& tangent) { return tangent[0] == 0 && tangent[1] == 0 && tangent[2] == 0; }

void check_mesh(Mesh& mesh) {
  for (const auto& triangle : mesh.triangles) check_vertex_index(std::ranges::max(triangle), mesh.positions.size());
  for_each_attribute(mesh, [](const auto& attribute) {
    for (const auto& element : attribute) {
      for (const float value : element) {
        if (!std::isfinite(value)) fail("a vertex has a value that is not finite");
      }
    }
  });
}

}  // namespace

float finite_float(double value, std::string_view what) {
  if (!(std::abs(value) <= kLargest)) fail("{} is not finite in single precision", what);
  return static_cast<float>(value);
}

void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count > limit) fail("it has more than the limit of {} {}", limit, what);
}

void check_vertex_index(std::uint32_t index, std::size_t vertex_count) {
  if (index >= vertex_count) fail("index {} is out of range for {} vertices", index, vertex_count);
}

void clamp_factors(Material& material) {
  constexpr float kInfiniteIor = 10'000;  // reflects 99.96% head-on, and leaves the formulas finite
  for (float* fraction :
       {&material.alpha, &material.metallic, &material.roughness, &material.specular, &material.transmission,
        &material.clearcoat, &material.clearcoat_roughness, &material.sheen_roughness, &material.anisotropy,
        &material.diffuse_transmission, &material.iridescence}) {
    *fraction = std::clamp(*fraction, 0.0F, 1.0F);
  }
  for (Rgb* colour : {&material.base_colour, &material.attenuation_colour, &material.sheen_colour,
                      &material.diffuse_transmission_colour}) {
    clamp_each(*colour, 0, 1);
  }
  for (float* size : {&material.alpha_cutoff, &material.iridescence_thinnest, &material.iridescence_thickest}) {
    *size = std::max(*size, 0.0F);
  }
  clamp_each(material.emission, 0, kLargest);
  clamp_each(material.specular_colour, 0, kLargest);
  material.iridescence_ior = std::clamp(material.iridescence_ior, 1.0F, kInfiniteIor);
  material.ior = material.ior == 0 ? kInfiniteIor : std::clamp(material.ior, 1.0F, kInfiniteIor);
}

std::vector<std::uint32_t> finish_mesh(Mesh& mesh, const Material& material) {
  check_mesh(mesh);
  std::vector<std::uint32_t> sources = drop_unused_vertices(mesh);
  for (Vec3& normal : mesh.normals) normalise(normal);
  for (Vec4& colour : mesh.colours) clamp_each(colour, 0, 1);
  for (Vec4& tangent : mesh.tangents) {
    normalise(tangent);
    tangent[3] = tangent[3] < 0 ? -1 : 1;
  }
  if (std::ranges::any_of(mesh.tangents, has_no_direction)) mesh.tangents.clear();
  if (const auto guide = tangent_guide(material); guide && mesh.tangents.empty()) {
    const std::vector<std::uint32_t> split = generate_tangents(mesh, *guide);
    if (!split.empty()) select_elements(sources, split);
  }
  return sources;
}

}  // namespace cistern::io
