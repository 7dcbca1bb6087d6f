#include <tbb/parallel_for.h>

#include <algorithm>

#include "kernel/world/tree_nodes.h"
#include "scene/compiled_scene.h"
#include "scene/convert.h"
#include "scene/tables.h"

namespace cistern {
namespace {

using kernel::float3;
using kernel::uint;

std::vector<MeshPlace> lay_out(const Scene& scene, CompiledScene& compiled) {
  std::vector<MeshPlace> places;
  size_t corners = 0;
  size_t triangles = 0;
  for (const Mesh& mesh : scene.meshes) {
    MeshPlace& place = places.emplace_back(MeshPlace{uint(corners), uint(triangles)});
    corners += mesh.positions.size();
    triangles += mesh.triangles.size();
    if (mesh.triangles.empty()) continue;
    place.low = place.high = mesh.positions[mesh.triangles[0][0]];
    for (const auto& triangle : mesh.triangles) {
      for (size_t i = 0; i < 9; ++i) {
        place.low[i % 3] = std::min(place.low[i % 3], mesh.positions[triangle[i / 3]][i % 3]);
        place.high[i % 3] = std::max(place.high[i % 3], mesh.positions[triangle[i / 3]][i % 3]);
      }
    }
  }
  compiled.corners.resize(corners);
  compiled.triangles.resize(triangles);
  const auto uses_second = [](const kernel::Texture& texture) {
    return (texture.flags & kernel::kTextureSecondUv) != 0;
  };
  if (std::ranges::any_of(compiled.textures, uses_second)) compiled.second_uvs.resize(corners);
  return places;
}

Sphere bounds_of(const Scene& scene, const std::vector<MeshPlace>& places) {
  std::array<double, 3> low = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  std::array<double, 3> high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Instance& instance : scene.instances) {
    if (scene.meshes[instance.mesh].triangles.empty()) continue;
    const MeshPlace& place = places[instance.mesh];
    for (size_t row = 0; row < 3; ++row) {
      double least = instance.transform[12 + row];
      double most = least;
      for (size_t axis = 0; axis < 3; ++axis) {
        const double scale = instance.transform[4 * axis + row];
        least += std::min(scale * place.low[axis], scale * place.high[axis]);
        most += std::max(scale * place.low[axis], scale * place.high[axis]);
      }
      low[row] = std::min(low[row], least);
      high[row] = std::max(high[row], most);
    }
  }
  if (low[0] > high[0]) return {};
  return {{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2},
          std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]) / 2};
}

/// Rounding errors are reckoned from the coordinates that result, so they must not come from larger ones that cancel.
/// A mesh or scene that lies far from its own origin is therefore moved there.
bool is_far_out(double distance, double radius) { return distance > 8 * radius; }

Vec3 pivot_of(const MeshPlace& place) {
  const auto centre = (to_kernel(place.low) + to_kernel(place.high)) / 2;
  if (!is_far_out(safe_length(centre), safe_length(to_kernel(place.high) - centre))) return {};
  return {centre.x, centre.y, centre.z};
}

uint pack_colour(const Vec4& colour) {
  const auto& table = srgb_table();
  uint packed = uint(std::lround(std::clamp(colour[3], 0.0F, 1.0F) * 255)) << 24;
  for (uint i = 0; i < 3; ++i) {
    const auto above = std::lower_bound(table.begin() + 1, table.end() - 1, colour[i]);
    const auto nearest = colour[i] - above[-1] < *above - colour[i] ? above - 1 : above;
    packed |= uint(nearest - table.begin()) << 8 * i;
  }
  return packed;
}

kernel::Corner corner_of(const Mesh& mesh, size_t vertex, const Vec3& pivot) {
  kernel::Corner corner = {to_kernel(mesh.positions[vertex]) - to_kernel(pivot), 0, {0, 0}, 0, 0xffffffff};
  if (!mesh.normals.empty()) corner.normal = pack_direction(to_kernel(mesh.normals[vertex]));
  if (!mesh.uvs[0].empty()) corner.uv = {mesh.uvs[0][vertex][0], mesh.uvs[0][vertex][1]};
  if (!mesh.colours.empty()) corner.colour = pack_colour(mesh.colours[vertex]);
  if (!mesh.tangents.empty()) {
    const Vec4& tangent = mesh.tangents[vertex];
    const uint packed = pack_direction(float3(tangent[0], tangent[1], tangent[2]));
    if (packed != 0) corner.tangent = (packed & ~1U) | (tangent[3] < 0 ? 1 : 0);
  }
  return corner;
}

void copy_mesh(const Mesh& mesh, const MeshPlace& place, CompiledScene& compiled) {
  const uint first = place.first_corner;
  tbb::parallel_for(size_t{0}, mesh.positions.size(), [&](size_t vertex) {
    compiled.corners[first + vertex] = corner_of(mesh, vertex, place.pivot);
    if (compiled.second_uvs.empty() || mesh.uvs[1].empty()) return;
    compiled.second_uvs[first + vertex] = {mesh.uvs[1][vertex][0], mesh.uvs[1][vertex][1]};
  });
  std::ranges::transform(mesh.triangles, compiled.triangles.begin() + place.first_triangle, [&](const auto& corners) {
    return kernel::Triangle{first + corners[0], first + corners[1], first + corners[2]};
  });
}

void flatten(const Scene& scene, CompiledScene& compiled) {
  auto moves = compiled.changeable.instances;
  std::vector<bool> deforms(scene.meshes.size());
  for (size_t i = 0; scene.animation && i < scene.animation->deformers.size(); ++i)
    deforms[scene.animation->deformers[i].mesh] = true;

  std::vector<size_t> first_faces;
  std::array<size_t, 2> counts = {};
  for (size_t i = 0; i < scene.instances.size(); ++i) {
    moves[i] = moves[i] || deforms[scene.instances[i].mesh];
    first_faces.push_back(counts[moves[i] ? 1 : 0]);
    counts[moves[i] ? 1 : 0] += scene.meshes[scene.instances[i].mesh].triangles.size();
  }
  compiled.faces.resize(counts[0]);
  compiled.moving_faces.resize(counts[1]);
  const auto world = compiled.host_world();
  tbb::parallel_for(0U, uint(scene.instances.size()), [&](uint instance) {
    const uint mesh = scene.instances[instance].mesh;
    auto* faces = (moves[instance] ? compiled.moving_faces : compiled.faces).data() + first_faces[instance];
    tbb::parallel_for(0U, uint(scene.meshes[mesh].triangles.size()),
                      [&](uint i) { faces[i] = face_of(world, instance, compiled.places[mesh].first_triangle + i); });
  });
}

}  // namespace

void place_instance(kernel::Instance& instance, const Transform& transform, const Vec3& pivot,
                    const std::array<double, 3>& shift) {
  instance.axes = axes_of(transform);
  instance.origin = placed(transform, pivot, shift);
  instance.handedness = instance.axes.handedness();
}

void compile_geometry(const Scene& scene, CompiledScene& compiled) {
  auto& places = compiled.places = lay_out(scene, compiled);
  compiled.bounds = bounds_of(scene, places);
  const auto& centre = compiled.bounds.centre;
  if (is_far_out(std::hypot(centre[0], centre[1], centre[2]), compiled.bounds.radius)) {
    compiled.shift = centre;
    for (MeshPlace& place : places) place.pivot = pivot_of(place);
  }
  tbb::parallel_for(size_t{0}, places.size(), [&](size_t i) { copy_mesh(scene.meshes[i], places[i], compiled); });

  for (const Instance& source : scene.instances) {
    kernel::Instance& instance = compiled.instances.emplace_back();
    instance.material = scene.meshes[source.mesh].material;
    instance.object = source.object;
    place_instance(instance, source.transform, places[source.mesh].pivot, compiled.shift);
  }
  flatten(scene, compiled);
}

}  // namespace cistern
