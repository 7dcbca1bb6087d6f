#include "scene/shapes.h"

#include "scene/convert.h"

namespace cistern::shapes {
namespace {

using kernel::float3;
using kernel::kPi;

Vec3 to_public(float3 a) { return {a.x, a.y, a.z}; }

Transform transform_of(float3 x, float3 y, float3 z, const Vec3& origin) {
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin[0], origin[1], origin[2], 1};
}

void add_quad(Mesh& mesh, float3 centre, float3 across, float3 up) {
  const auto first = std::uint32_t(mesh.positions.size());
  const auto tangent = unit_or(across, float3(0));
  for (const Vec2& uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
    mesh.positions.push_back(to_public(centre + across * (2 * uv[0] - 1) + up * (1 - 2 * uv[1])));
    mesh.uvs[0].push_back(uv);
    mesh.tangents.push_back({tangent.x, tangent.y, tangent.z, 1});
  }
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

}  // namespace

Mesh quad(const Vec3& centre, const Vec3& across, const Vec3& up) {
  Mesh mesh;
  add_quad(mesh, to_kernel(centre), to_kernel(across), to_kernel(up));
  return mesh;
}

Mesh box(const Vec3& low, const Vec3& high) {
  const auto half = (to_kernel(high) - to_kernel(low)) / 2;
  const std::array<float3, 3> axes = {{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
  Mesh mesh;
  for (size_t axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      add_quad(mesh, to_kernel(low) + half + axes[axis] * side, axes[(axis + 1) % 3] * side, axes[(axis + 2) % 3]);
    }
  }
  return mesh;
}

Mesh lathe(const std::vector<Vec2>& profile, std::uint32_t sides, bool smooth) {
  Mesh mesh;
  const auto rings = std::uint32_t(profile.size());
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    const auto [radius, height] = profile[ring];
    const Vec2& below = profile[std::max(ring, 1U) - 1];
    const Vec2& above = profile[std::min(ring + 1, rings - 1)];
    for (std::uint32_t side = 0; side < sides; ++side) {
      const float angle = 2 * kPi * float(side) / float(sides);
      const float3 out = {std::sin(angle), 0, std::cos(angle)};
      mesh.positions.push_back(to_public(out * radius + float3(0, height, 0)));
      const auto normal = out * (radius > 0 ? above[1] - below[1] : 0) + float3(0, below[0] - above[0], 0);
      if (smooth) mesh.normals.push_back(to_public(normalize(normal)));
      if (ring + 1 == rings) continue;
      const std::uint32_t here = ring * sides + side;
      const std::uint32_t next = ring * sides + (side + 1) % sides;
      if (radius > 0) mesh.triangles.push_back({here, next, next + sides});
      if (above[0] > 0) mesh.triangles.push_back({here, next + sides, here + sides});
    }
  }
  return mesh;
}

Mesh sphere(std::uint32_t sides) {
  const std::uint32_t bands = sides / 2;
  std::vector<Vec2> profile = {{0, -1}};
  for (std::uint32_t ring = 1; ring < bands; ++ring) {
    const float angle = kPi * float(ring) / float(bands);
    profile.push_back({std::sin(angle), -std::cos(angle)});
  }
  profile.push_back({0, 1});
  return lathe(profile, sides, true);
}

Transform placement(const Vec3& position, float scale, float turn) {
  const float sine = std::sin(turn) * scale;
  const float cosine = std::cos(turn) * scale;
  return transform_of({cosine, 0, -sine}, {0, scale, 0}, {sine, 0, cosine}, position);
}

Transform looking_at(const Vec3& from, const Vec3& target) {
  const auto axes = axes_looking(unit_or(to_kernel(target) - to_kernel(from), {0, 0, -1}), {0, 1, 0});
  return transform_of(axes.x, axes.y, axes.z, from);
}

void add(Scene& scene, Mesh mesh, const Material& material, const std::vector<Transform>& transforms) {
  mesh.material = std::uint32_t(scene.materials.size());
  for (const Transform& transform : transforms)
    scene.instances.push_back({std::uint32_t(scene.meshes.size()), transform});
  scene.materials.push_back(material);
  scene.meshes.push_back(std::move(mesh));
}

}  // namespace cistern::shapes
