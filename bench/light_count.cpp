#include <algorithm>
#include <cmath>

#include "bench/tables.h"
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

}  // namespace

void lights_table(Lab& lab) {
  print_head({"lights", "tree, ms", "over log2 of their number", "power, ms", "uniform, ms"});
  for (std::uint32_t count = 100; count <= 1'000'000; count *= 10) {
    Renderer renderer(strewn_lights(count), lab.options().device);
    const auto choosing = [&](const std::string& proposal) {
      const auto passes = renderer.render(lab.settings("--method di --samples 9 --candidates 8 --lights " + proposal)).stats.passes;
      return std::ranges::find(passes, "light candidates", &PassTime::name)->milliseconds / 8;
    };
    const double tree = choosing("tree");
    print_row({std::to_string(count), fmt::format("{:.3f}", tree), fmt::format("{:.4f}", tree / std::log2(count)),
               fmt::format("{:.3f}", choosing("power")), fmt::format("{:.3f}", choosing("uniform"))});
  }
}

}  // namespace cistern::bench
