#include "scene/compiled_scene.h"

#include "scene/tables.h"

namespace cistern {

CompiledScene compile(const Scene& scene) {
  CompiledScene compiled;
  compiled.srgb_table = srgb_table();
  compile_materials(scene, compiled);
  compiled.albedo_table = albedo_table(compiled.has_extras);
  compile_geometry(scene, compiled);
  compile_lights(scene, compiled);
  return compiled;
}

}  // namespace cistern
