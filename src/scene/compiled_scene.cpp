#include "scene/compiled_scene.h"

#include <algorithm>

#include "scene/tables.h"

namespace cistern {
namespace {

kernel::Tier tier_of(const CompiledScene& compiled) {
  using namespace kernel;
  const auto is_basic = [](const kernel::Light& light) {
    return light.kind() == LightKind::kTriangle && !light.is(kLightTextured | kLightSeeThrough);
  };
  auto tier = std::ranges::all_of(compiled.lights, is_basic) ? Tier::kBasic : Tier::kStandard;
  for (const kernel::Material& material : compiled.materials) tier = std::max(tier, cistern::tier_of(material));
  return tier;
}

}  // namespace

kernel::Tier tier_of(const kernel::Material& material) {
  using namespace kernel;
  if ((material.flags & kHasExtras) != 0) return Tier::kFull;
  const bool basic = (material.flags & kVertexColours) == 0 && largest(material.absorption) == 0 &&
                     std::min({material.metallic_roughness_texture, material.normal_texture, material.specular_texture,
                               material.specular_colour_texture, material.transmission_texture}) == kNone;
  return basic ? Tier::kBasic : Tier::kStandard;
}

std::vector<bool> animated(const Scene& scene, std::vector<std::uint32_t> Animation::* list, size_t count) {
  std::vector<bool> marks(count);
  if (!scene.animation) return marks;
  for (const std::uint32_t index : (*scene.animation).*list) marks[index] = true;
  return marks;
}

Changeable animated_parts(const Scene& scene) {
  return {animated(scene, &Animation::instances, scene.instances.size()),
          animated(scene, &Animation::lights, scene.lights.size()),
          animated(scene, &Animation::materials, scene.materials.size()),
          animated(scene, &Animation::emitters, scene.materials.size())};
}

CompiledScene compile(const Scene& scene, const Changeable& changeable) {
  CompiledScene compiled;
  compiled.changeable = changeable;
  compiled.srgb_table = srgb_table();
  compile_materials(scene, compiled);
  const auto has_sheen = [](const kernel::MaterialExtras& extras) { return largest(extras.sheen_colour) > 0; };
  const bool may_gain_sheen = std::ranges::contains(changeable.materials, true);
  compiled.albedo_table = albedo_table(may_gain_sheen || std::ranges::any_of(compiled.extras, has_sheen));
  compile_geometry(scene, compiled);
  compile_lights(scene, compiled);
  compiled.tier = tier_of(compiled);
  return compiled;
}

}  // namespace cistern
