#include "scene/compiled_scene.h"

#include <algorithm>

#include "scene/tables.h"

namespace cistern {
namespace {

kernel::Tier tier_of(const CompiledScene& compiled) {
  using namespace kernel;
  const auto has_extras = [](const kernel::Material& material) { return (material.flags & kHasExtras) != 0; };
  const auto is_basic_material = [](const kernel::Material& material) {
    return (material.flags & kVertexColours) == 0 && largest(material.absorption) == 0 &&
           std::min({material.metallic_roughness_texture, material.normal_texture, material.specular_texture,
                     material.specular_colour_texture, material.transmission_texture}) == kNone;
  };
  const auto is_basic_light = [](const kernel::Light& light) {
    return light.kind() == LightKind::kTriangle && !light.is(kLightTextured | kLightSeeThrough);
  };
  if (std::ranges::any_of(compiled.materials, has_extras)) return Tier::kFull;
  const bool basic = std::ranges::all_of(compiled.materials, is_basic_material) &&
                     std::ranges::all_of(compiled.lights, is_basic_light);
  return basic ? Tier::kBasic : Tier::kStandard;
}

}  // namespace

CompiledScene compile(const Scene& scene) {
  CompiledScene compiled;
  compiled.srgb_table = srgb_table();
  compile_materials(scene, compiled);
  const auto has_sheen = [](const kernel::MaterialExtras& extras) { return largest(extras.sheen_colour) > 0; };
  compiled.albedo_table = albedo_table(std::ranges::any_of(compiled.extras, has_sheen));
  compile_geometry(scene, compiled);
  compile_lights(scene, compiled);
  compiled.tier = tier_of(compiled);
  return compiled;
}

}  // namespace cistern
