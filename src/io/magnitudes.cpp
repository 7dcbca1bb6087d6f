#include "io/magnitudes.h"

#include <algorithm>
#include <cmath>

#include "io/failure.h"

namespace cistern::io {
namespace {

double largest_coordinate(const Mesh& mesh) {
  float largest = 0;
  for (const Vec3& position : mesh.positions) {
    largest = std::max({largest, std::abs(position[0]), std::abs(position[1]), std::abs(position[2])});
  }
  return largest;
}

}  // namespace

std::vector<double> extents_of(const std::vector<Mesh>& meshes) {
  std::vector<double> extents(meshes.size());
  std::ranges::transform(meshes, extents.begin(), largest_coordinate);
  return extents;
}

void check_reach(const Transform& matrix, double extent, std::string_view what) {
  for (std::size_t row = 0; row < 3; ++row) {
    const double stretch = std::abs(matrix[row]) + std::abs(matrix[4 + row]) + std::abs(matrix[8 + row]);
    check_distance(std::max(stretch, 1.0) * extent + std::abs(matrix[12 + row]), what);
  }
}

void check_distance(double distance, std::string_view what) {
  if (!(distance <= kFarthest)) fail("{} reaches beyond the limit of {:g} units from the origin", what, kFarthest);
}

void check_brightness(const Rgb& colour, std::string_view what) {
  if (std::ranges::max(colour) > kBrightest) fail("{} is beyond the limit of {:g}", what, kBrightest);
}

void check_magnitudes(const Scene& scene) {
  const std::vector<double> extents = extents_of(scene.meshes);
  for (const Instance& instance : scene.instances) check_reach(instance.transform, extents[instance.mesh], "a mesh");
  for (const Camera& camera : scene.cameras) {
    check_reach(camera.transform, 0, "a camera");
    check_reach(kIdentity, std::max(camera.near, camera.half_height), "a camera's view");
  }
  for (const Light& light : scene.lights) {
    if (light.type != LightType::kDirectional) check_reach(light.transform, 0, "a light");
    check_brightness(light.intensity, "a light's intensity");
  }
  for (const Material& material : scene.materials) check_brightness(material.emission, "a material's emission");
}

}  // namespace cistern::io
