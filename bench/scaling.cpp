#include <algorithm>
#include <chrono>
#include <cmath>

#include "bench/tables.h"
#include "cistern/io.h"
#include "kernel/math/random.h"
#include "scene/shapes.h"

namespace cistern::bench {
namespace {

/// Small triangles of assorted brightness, strewn over a floor that fills the view.
Scene strewn_lights(std::uint32_t count) {
  Scene scene;
  Material matte;
  matte.metallic = 0;
  shapes::add(scene, shapes::quad({0, 0, 0}, {100, 0, 0}, {0, 0, -100}), matte);
  kernel::Random random = {count};
  for (const float radiance : {1e3F, 4e3F}) {
    Mesh lamps;
    for (std::uint32_t first = 0; first < 3 * count / 2; first += 3) {
      const Vec3 at = {100 * random.next() - 50, 0.2F + 3 * random.next(), 100 * random.next() - 50};
      lamps.positions.insert(lamps.positions.end(), {at, {at[0] + 0.01F, at[1], at[2]}, {at[0], at[1], at[2] + 0.01F}});
      lamps.triangles.push_back({first, first + 1, first + 2});
    }
    matte.emission = {radiance, radiance, radiance};
    shapes::add(scene, std::move(lamps), matte);
  }
  scene.cameras.push_back({.name = "", .transform = shapes::looking_at({0, 20, 20}, {0, 0, 0})});
  return scene;
}

/// Copies of a scene in a row along Z, each with meshes of its own.
Scene repeated(Scene scene, std::uint32_t copies, double spacing) {
  const Scene original = scene;
  for (std::uint32_t copy = 1; copy < copies; ++copy) {
    for (Instance instance : original.instances) {
      instance.mesh += std::uint32_t(scene.meshes.size());
      instance.transform[14] -= copy * spacing;
      scene.instances.push_back(instance);
    }
    scene.meshes.insert(scene.meshes.end(), original.meshes.begin(), original.meshes.end());
  }
  return scene;
}

}  // namespace

void scale_table(Lab& lab) {
  if (!lab.has("night-city")) return;
  print_head({"copies of night-city", "size", "building, s", "scene, MB", "peak, MB", "frame, ms"});
  for (const std::uint32_t copies : {1, 3, 10}) {
    const Scene scene = repeated(load_scene(lab.file_of("night-city")), copies, 300);
    const auto start = std::chrono::steady_clock::now();
    Renderer renderer(scene, lab.options().device);
    const std::chrono::duration<double> building = std::chrono::steady_clock::now() - start;
    for (const char* size : {"1920x1080", "7680x4320"}) {
      const Stats stats =
          renderer.render(lab.settings(fmt::format("--size {} --bounces 10 --warmup 4 --samples 3", size))).stats;
      print_row({std::to_string(copies), size, fmt::format("{:.2f}", building.count()),
                 fmt::format("{:.0f}", stats.scene_memory_mb), fmt::format("{:.0f}", stats.peak_memory_mb),
                 fmt::format("{:.1f}", stats.frame_ms)});
    }
  }
}

void lights_table(Lab& lab) {
  print_head({"lights", "tree, ms", "over log2 of their number", "power, ms", "uniform, ms"});
  for (std::uint32_t count = 100; count <= 1'000'000; count *= 10) {
    Renderer renderer(strewn_lights(count), lab.options().device);
    const auto choosing = [&](const std::string& proposal) {
      const auto passes =
          renderer.render(lab.settings("--method di --samples 9 --candidates 8 --lights " + proposal)).stats.passes;
      return std::ranges::find(passes, "light candidates", &PassTime::name)->milliseconds / 8;
    };
    const double tree = choosing("tree");
    print_row({std::to_string(count), fmt::format("{:.3f}", tree), fmt::format("{:.4f}", tree / std::log2(count)),
               fmt::format("{:.3f}", choosing("power")), fmt::format("{:.3f}", choosing("uniform"))});
  }
}

}  // namespace cistern::bench
