#include "scene/compiled_scene.h"

#include <algorithm>

#include "scene/tables.h"

namespace cistern {

CompiledScene compile(const Scene& scene) {
  CompiledScene compiled;
  compiled.srgb_table = srgb_table();
  compile_materials(scene, compiled);
  const auto has_sheen = [](const kernel::MaterialExtras& extras) { return largest(extras.sheen_colour) > 0; };
  compiled.albedo_table = albedo_table(std::ranges::any_of(compiled.extras, has_sheen));
  compile_geometry(scene, compiled);
  compile_lights(scene, compiled);
  return compiled;
}

}  // namespace cistern
