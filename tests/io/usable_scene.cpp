#include "usable_scene.h"

namespace cistern::test {
namespace {

void expect_in_range(const Transform& transform) {
  EXPECT_TRUE(std::ranges::all_of(transform, [](double value) { return std::abs(value) <= 1e12; }));
}

void expect_usable_deformer(const Deformer& deformer, const Shape& shape, const Mesh& mesh) {
  const std::size_t vertices = mesh.positions.size();
  EXPECT_EQ(deformer.rest.positions.size(), vertices);
  EXPECT_EQ(deformer.rest.tangents.size(), mesh.tangents.size());
  EXPECT_EQ(deformer.targets.size(), shape.weights.size());
  for (const MorphTarget& target : deformer.targets) expect_attribute(target.positions, vertices);
  EXPECT_EQ(deformer.influences.size() % vertices, 0);
  for (const Influence& influence : deformer.influences) EXPECT_LT(influence.joint, shape.joints.size());
  std::ranges::for_each(shape.joints, expect_in_range);
}

void expect_usable_pose(const Scene& scene, const Pose& pose) {
  EXPECT_EQ(pose.instances.size(), scene.animation->instances.size());
  std::ranges::for_each(pose.instances, expect_in_range);
  for (std::size_t index = 0; index < pose.deformers.size(); ++index) {
    const Deformer& deformer = scene.animation->deformers.at(index);
    expect_usable_deformer(deformer, pose.deformers[index], scene.meshes.at(deformer.mesh));
  }
  for (const Light& light : pose.lights) {
    expect_in_range(light.transform);
    EXPECT_TRUE(light.intensity[0] >= 0 && light.intensity[0] <= 1e12F);
  }
  for (const Camera& camera : pose.cameras) EXPECT_GT(camera.vertical_fov, 0);
  for (const Material& material : pose.materials) EXPECT_LE(material.emission[0], 1e12F);
}

}  // namespace

void expect_usable(const Scene& scene) {
  for (const Mesh& mesh : scene.meshes) {
    const std::size_t vertices = mesh.positions.size();
    EXPECT_LT(mesh.material, scene.materials.size());
    for (const Triangle& triangle : mesh.triangles) EXPECT_LT(std::ranges::max(triangle), vertices);
    expect_attribute(mesh.positions, vertices);
    expect_attribute(mesh.normals, vertices);
    expect_attribute(mesh.tangents, vertices);
    expect_attribute(mesh.colours, vertices);
    for (const auto& uvs : mesh.uvs) expect_attribute(uvs, vertices);
  }
  for (const Instance& instance : scene.instances) {
    EXPECT_LT(instance.mesh, scene.meshes.size());
    EXPECT_TRUE(std::ranges::all_of(instance.transform, [](double value) { return std::isfinite(value); }));
  }
  for (const Material& material : scene.materials) {
    EXPECT_TRUE(material.roughness >= 0 && material.roughness <= 1 && material.ior >= 1);
    for (const auto& texture : {material.base_colour_texture, material.normal_texture, material.emission_texture}) {
      EXPECT_TRUE(!texture || (texture->bitmap < scene.bitmaps.size() && texture->uv_set < 2));
    }
  }
  for (const Bitmap& bitmap : scene.bitmaps) EXPECT_EQ(bitmap.texels.size(), std::size_t{bitmap.width} * bitmap.height);
  if (!scene.animation) return;
  for (const double time : {-1.0, 0.3, 0.9, 1e9})
    EXPECT_NO_THROW(expect_usable_pose(scene, scene.animation->pose_at(time)));
}

}  // namespace cistern::test
