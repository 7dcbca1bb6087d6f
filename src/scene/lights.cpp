#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "scene/compiled_scene.h"
#include "scene/convert.h"
#include "scene/environment.h"
#include "scene/light_tree.h"
#include "scene/tables.h"

namespace cistern {
namespace {

using kernel::float3;
using kernel::kPi;
using kernel::LightKind;
using kernel::uint;

/// What sampling needs to know of the lights, beside their records.
struct Survey {
  std::vector<bool> changes;    ///< by light
  std::vector<double> weights;  ///< a distant one's irradiance, or a local one's power
};

kernel::Light record(LightKind kind, float3 position, float3 first, float3 second, float3 emission) {
  return {position, uint(kind), first, 0, second, kernel::kNone, emission, kernel::kNone};
}

void add_environment(const Scene& scene, CompiledScene& compiled, Survey& survey) {
  const double integral = scene.environment ? compile_environment(*scene.environment, compiled) : 0;
  if (integral <= 0) {
    compiled.scalars.environment_width = 0;
    return;
  }
  const float3 turn = {std::cos(scene.environment_rotation), std::sin(scene.environment_rotation), 0};
  compiled.lights.push_back(record(LightKind::kEnvironment, float3(0), {float(1 / integral), 0, 0}, turn, float3(0)));
  survey.changes.push_back(false);
  survey.weights.push_back(integral / 2);
  compiled.has_large_lights = true;
}

void add_punctual_lights(const Scene& scene, bool distant, CompiledScene& compiled, Survey& survey) {
  const auto& changes = compiled.changeable.lights;
  for (size_t i = 0; i < scene.lights.size(); ++i) {
    const auto light = light_record(scene.lights[i], compiled.shift);
    if ((light.kind() == LightKind::kDirectional) != distant || (largest(light.emission) <= 0 && !changes[i])) continue;
    compiled.light_places[i] = uint(compiled.lights.size());
    compiled.lights.push_back(light);
    survey.changes.push_back(changes[i]);
    survey.weights.push_back(brightness(light.emission));
  }
}

void add_triangle_lights(bool moving, CompiledScene& compiled, Survey& survey) {
  const auto& changes = compiled.changeable.emitters;
  for (const kernel::TreeTriangle& face : moving ? compiled.moving_faces : compiled.faces) {
    if ((face.flags & kernel::kEmits) == 0) continue;
    kernel::Instance& instance = compiled.instances[face.instance];
    instance.light_offset = uint(compiled.lights.size()) - face.triangle;
    compiled.lights.push_back(triangle_light(face, compiled.materials[instance.material]));
    survey.changes.push_back(moving || changes[instance.material]);
  }
}

std::vector<LightLeaf> survey_local_lights(CompiledScene& compiled, Survey& survey) {
  const auto world = compiled.host_world();
  std::vector<LightLeaf> leaves(world.local_lights);
  survey.weights.resize(compiled.lights.size());
  tbb::parallel_for(0U, world.local_lights, [&](uint i) {
    const kernel::Light& light = compiled.lights[world.distant_lights + i];
    leaves[i] = {bound_of(world, light), i};
    const float cone = (light.kind() == LightKind::kPoint ? 2 * kPi : kPi) * (1 - leaves[i].bound.cosine);
    survey.weights[world.distant_lights + i] = cone * leaves[i].bound.intensity;
  });
  for (const LightLeaf& leaf : leaves) compiled.has_large_lights |= leaf.bound.radius > compiled.bounds.radius / 200;
  return leaves;
}

/// Makes the distribution of `count` lights from `first` on, which get `share` of all samples. It stays as it is when
/// they change, so one that may grow brighter gets a fair chance from the start.
void distribute(Survey& survey, size_t first, size_t count, float share, CompiledScene& compiled) {
  const auto weights = std::span(survey.weights).subspan(first, count);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (size_t i = 0; i < count; ++i) {
    if (survey.changes[first + i]) weights[i] = std::max(weights[i], total / double(count) / 2);
  }
  write_distribution(weights, compiled.light_totals.data() + first);
  for (size_t i = first; i < first + count; ++i) {
    const uint width = compiled.light_totals[i] - (i > first ? compiled.light_totals[i - 1] : 0);
    compiled.lights[i].chance = share * float(width) / float(kernel::kDistributionTotal);
  }
}

float variance_of(const std::vector<LightLeaf>& lights) {
  kernel::LightBound all = {};
  for (const LightLeaf& light : lights) all = bound_around(all, light.bound);
  double sum = 0;
  for (const auto& [light, index] : lights)
    sum += double{light.intensity} * kernel::square(length(light.centre - all.centre));
  return all.intensity > 0 ? float(sum / all.intensity) : 0;
}

/// Where some lights change and some do not, the first fork parts them.
void build_trees(const std::vector<LightLeaf>& leaves, const Survey& survey, CompiledScene& compiled) {
  std::array<std::vector<LightLeaf>, 2> kinds;
  for (const LightLeaf& leaf : leaves)
    kinds[survey.changes[compiled.scalars.distant_lights + leaf.index] ? 1 : 0].push_back(leaf);
  auto& tree = compiled.light_tree = build_light_tree(std::move(kinds[0]));
  if (kinds[1].empty()) return;
  if (!tree.empty()) {
    const auto root = tree[0];
    tree[0].link = uint(tree.size());
    tree.push_back(root);
  }
  compiled.moving_light_root = uint(tree.size());
  const auto moving = rooted_at(compiled.moving_light_root, build_light_tree(std::move(kinds[1])));
  tree.insert(tree.end(), moving.begin(), moving.end());
}

}  // namespace

kernel::Light light_record(const Light& light, const std::array<double, 3>& shift) {
  const auto emission = max(to_kernel(light.intensity), float3(0));
  if (light.type == LightType::kDirectional)
    return record(LightKind::kDirectional, float3(0), -forward_of(light.transform), float3(0), emission);
  const auto position = placed(light.transform, {}, shift);
  if (light.type == LightType::kPoint)
    return record(LightKind::kPoint, position, float3(0), {1, 1 / light.range, 0}, emission);
  const float edge = std::cos(light.outer_angle);
  const float ramp = 1 / std::max(std::cos(light.inner_angle) - edge, 1e-3F);
  const float3 falloff = {-edge * ramp, 1 / light.range, 0};
  return record(LightKind::kPoint, position, forward_of(light.transform) * ramp, falloff, emission);
}

void compile_lights(const Scene& scene, CompiledScene& compiled) {
  Survey survey;
  kernel::World& world = compiled.scalars;
  compiled.light_places.assign(scene.lights.size(), kernel::kNone);
  add_environment(scene, compiled, survey);
  add_punctual_lights(scene, true, compiled, survey);
  world.distant_lights = uint(compiled.lights.size());
  // The environment needs a fair chance too, for when a sun goes out.
  if (std::ranges::contains(survey.changes, true)) survey.changes[0] = survey.changes[0] || world.environment_width > 0;
  add_punctual_lights(scene, false, compiled, survey);
  for (const bool moving : {false, true}) add_triangle_lights(moving, compiled, survey);
  world.local_lights = uint(compiled.lights.size()) - world.distant_lights;
  const auto leaves = survey_local_lights(compiled, survey);

  world.distant_share = world.local_lights == 0 ? 1 : world.distant_lights == 0 ? 0 : 0.5F;
  world.light_variance = variance_of(leaves);
  compiled.light_totals.resize(compiled.lights.size());
  distribute(survey, 0, world.distant_lights, world.distant_share, compiled);
  distribute(survey, world.distant_lights, world.local_lights, 1 - world.distant_share, compiled);
  build_trees(leaves, survey, compiled);
}

}  // namespace cistern
