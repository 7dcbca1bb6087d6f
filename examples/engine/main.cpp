// Builds a scene, edits it between frames, and saves the last one.

#include <cistern/io.h>
#include <cistern/viewport.h>

#include <cmath>
#include <print>

namespace {

cistern::Transform moved_to(double x, double y, double z) { return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}; }

/// A pyramid on a floor, and three lights.
cistern::Scene build_scene() {
  cistern::Scene scene;
  scene.materials.resize(2);
  scene.materials[0].metallic = scene.materials[1].metallic = 0;
  scene.meshes.resize(2);
  scene.meshes[0].positions = {{-9, 0, 9}, {9, 0, 9}, {9, 0, -9}, {-9, 0, -9}};
  scene.meshes[0].triangles = {{0, 1, 2}, {0, 2, 3}};
  scene.meshes[1].positions = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1.5F, 0}};
  scene.meshes[1].triangles = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};
  scene.meshes[1].material = 1;
  scene.instances = {{.mesh = 0}, {.mesh = 1}};
  scene.lights = {{.intensity = {9, 3, 1}}, {.intensity = {1, 4, 9}}, {.intensity = {6, 6, 6}}};
  scene.cameras = {{.name = "front", .transform = moved_to(0, 1.2, 6)}};
  return scene;
}

void run(const char* output) {
  cistern::Renderer renderer(build_scene());
  cistern::Settings settings;
  settings.width = 320;
  settings.height = 180;
  settings.denoise = true;
  cistern::Viewport viewport(renderer, settings);

  cistern::Material gloss = renderer.scene().materials[1];
  gloss.roughness = 0.3F;
  renderer.set_material(1, gloss);

  std::vector<cistern::Vec3> positions(3);
  for (int frame = 0; frame < 24; ++frame) {
    for (int i = 0; i < 3; ++i) {
      const float angle = 0.03F * float(frame) + 2.1F * float(i);
      positions[i] = {2.5F * std::cos(angle), 2, 2.5F * std::sin(angle)};
    }
    renderer.move_lights(positions);
    renderer.set_transform(1, moved_to(0.01 * frame, 0, 0));
    viewport.step();
  }
  cistern::save_image(viewport.image(), output);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc > 1 ? argv[1] : "engine.png");
  } catch (const cistern::Error& error) {
    std::println(stderr, "{}", error.what());
    return 1;
  }
}
