#include "render/plan.h"

#include <algorithm>

// The defaults here were chosen by measurement; docs/performance.md has the figures.
namespace cistern {
namespace {

using kernel::uint;

kernel::Weighting weighting_of(Mis mis) {
  switch (mis) {
    case Mis::kBalance: return kernel::Weighting::kBalance;
    case Mis::kSupport: return kernel::Weighting::kSupport;
    case Mis::kBiased: return kernel::Weighting::kConfidence;
    default: return kernel::Weighting::kPairwise;
  }
}

kernel::ReconnectionTest test_of(ShiftMap shift) {
  switch (shift) {
    case ShiftMap::kHybrid:
      return {.roughness_before = 0.2F, .roughness_after = 0, .distance = 0, .footprint = 0.0002F};
    case ShiftMap::kHybrid2022:
      return {.roughness_before = 0.2F, .roughness_after = 0.2F, .distance = 0.02F, .footprint = 0};
    case ShiftMap::kReplay: return {.roughness_before = 2, .roughness_after = 0, .distance = 0, .footprint = 0};
    default: return {};
  }
}

/// A real-time frame should be short. A still should have the least error for its time, which takes longer paths and
/// more reuse in each frame, and a shorter memory.
bool is_real_time(const Settings& settings) { return settings.warmup > 0; }

uint default_candidates(const Settings& settings, const kernel::World& world) {
  if (settings.method == Method::kReference) return 1;
  if (settings.lights != LightProposal::kTree) return 32;
  return world.local_lights > 1024 ? 2 : 4;  // a deep tree makes each one dearer
}

TechniquePlan technique_plan(const Settings& settings, const Device& device, uint neighbours, bool shadows,
                             kernel::Target target) {
  const bool shifts_trace = shadows && settings.mis != Mis::kGeometric;
  neighbours = settings.neighbours.value_or(neighbours);
  const ReusePlan reuse = {
      .weighting = weighting_of(settings.mis),
      .temporal = settings.temporal,
      .cap = settings.cap.value_or(is_real_time(settings) ? 20 : 3),
      .history_before_spatial = settings.history == History::kBeforeSpatial,
      .duplication_map = settings.duplication_map,
      .rounds = neighbours > 0 ? settings.rounds.value_or(is_real_time(settings) ? 1 : 4) : 0,
      .neighbours = neighbours,
      .radius =
          settings.radius.value_or(std::max(float(settings.height) / (is_real_time(settings) ? 216.0F : 360.0F), 3.0F)),
      .spread = settings.spread,
      .pairing = settings.pairing,
      .rgb_weights = settings.rgb_weights,
      .compaction = settings.compaction && device.is_gpu() && shifts_trace,
      .has_costly_shifts = settings.method == Method::kPt,
  };
  return {reuse, {shadows ? 1U : 0U, target}, {shifts_trace ? 1U : 0U, target}};
}

}  // namespace

Plan make_plan(const Settings& settings, const DeviceScene& scene, const Device& device) {
  const bool pt = settings.method == Method::kPt;
  const bool gi = settings.method == Method::kGi;
  const auto target = pt ? kernel::Target::kFull : kernel::Target(settings.target);
  const auto visibility = settings.visibility.value_or(Visibility::kReuse);
  const uint candidates = settings.candidates.value_or(default_candidates(settings, scene.world()));
  const bool is_basic =
      settings.lights == LightProposal::kTree && kernel::LightSampling{{}, {}, candidates}.candidates_at(2) == 1;
  return {
      .method = settings.method,
      .tier = is_basic ? scene.tier() : std::max(scene.tier(), kernel::Tier::kStandard),
      .grid = {settings.width, settings.height},
      .camera = scene.cameras().camera(settings.view, float(settings.width) / float(settings.height)),
      .probe = settings.probe,
      .transparent = settings.transparent,
      .layers = settings.layers,
      .bounces = settings.bounces,
      .roulette =
          settings.roulette.value_or(is_real_time(settings) && settings.method != Method::kReference ? 2.0F : 1),
      .proposal = kernel::Proposal(settings.lights),
      .candidates = candidates,
      .ray_roughness = gi ? 1 : settings.bsdf_rays.value_or(scene.has_large_lights() ? 1 : 0.2F),
      .first_survival = gi ? settings.indirect_rate : 1,
      .test = test_of(settings.shift),
      .direct = technique_plan(settings, device, gi ? 1 : 2, visibility == Visibility::kReuse, target),
      .paths = technique_plan(settings, device, gi ? 2 : 3, true, target),
  };
}

}  // namespace cistern
