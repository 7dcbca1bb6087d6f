#include "render/plan.h"

#include <algorithm>
#include <utility>

// The defaults here were chosen by measurement; docs/tuning.md has the figures.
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
    case ShiftMap::kHybrid: return {.roughness_before = 0.2F, .roughness_after = 0, .distance = 0, .footprint = 2e-6F};
    case ShiftMap::kHybrid2022:
      return {.roughness_before = 0.2F, .roughness_after = 0.2F, .distance = 0.02F, .footprint = 0};
    case ShiftMap::kReplay: return {.roughness_before = 2, .roughness_after = 0, .distance = 0, .footprint = 0};
    default: return {};
  }
}

struct Defaults {
  float cap;
  uint rounds;
  float radii_in_height;
  float indirect_rate;
};

/// A real-time frame should be short, and good by itself. Frames that are averaged, by a still or by the denoiser,
/// should be unlike each other, which takes a shorter memory and a new path in every pixel.
Defaults defaults_for(const Settings& settings) {
  if (settings.warmup == 0) return {3, settings.height > 540 ? 5U : 4U, 540, 1};
  return settings.active_denoiser() == Denoiser::kRealTime ? Defaults{3, 1, 72, 1} : Defaults{20, 1, 216, 0.5F};
}

uint default_candidates(const Settings& settings, const kernel::World& world) {
  if (settings.method == Method::kReference) return 1;
  if (settings.lights != LightProposal::kTree) return 32;
  if (settings.method == Method::kPt && world.distant_lights == 0 && world.local_lights <= 16) return 1;
  return world.local_lights > 1024 ? 2 : 4;  // a deep tree makes each one dearer
}

TechniquePlan technique_plan(const Settings& settings, const DeviceScene& scene, const Device& device, uint neighbours,
                             bool shadows, kernel::Target target) {
  const bool shifts_trace = shadows && settings.mis != Mis::kGeometric;
  const Defaults defaults = defaults_for(settings);
  neighbours = settings.neighbours.value_or(neighbours);
  const ReusePlan reuse = {
      .weighting = weighting_of(settings.mis),
      .temporal = settings.temporal,
      .world_moves = scene.world_moves(),
      .cap = settings.cap.value_or(defaults.cap),
      .history_before_spatial = settings.history == History::kBeforeSpatial,
      .duplication_map = settings.duplication_map,
      .rounds = neighbours > 0 ? settings.rounds.value_or(defaults.rounds) : 0,
      .neighbours = neighbours,
      .radius = settings.radius.value_or(
          std::clamp(float(settings.height) / defaults.radii_in_height, settings.warmup == 0 ? 2.0F : 3.0F, 120.0F)),
      .spread = settings.spread,
      .pairing = settings.pairing,
      .rgb_weights = settings.rgb_weights,
      .compaction = settings.compaction && device.is_gpu() && settings.method == Method::kPt,
  };
  return {reuse, {shadows ? 1U : 0U, target}, {shifts_trace ? 1U : 0U, target}};
}

DenoisePlan denoise_plan(const Settings& settings, const ReusePlan& reuse) {
  // A moment's own frames take the place of earlier ones.
  const auto samples = float(settings.samples.value_or(UINT32_MAX));
  const bool reuses_frames = settings.method != Method::kReference && reuse.temporal;
  return {std::max(32 - samples, 0.0F), std::max(12 - samples, 0.0F), reuses_frames ? 1 + reuse.cap / 3 : 1};
}

Plan plan_of(const Settings& settings, const DeviceScene& scene, const Device& device) {
  const bool pt = settings.method == Method::kPt;
  const bool gi = settings.method == Method::kGi;
  const auto target = pt ? kernel::Target::kFull : kernel::Target(settings.target);
  const auto visibility = settings.visibility.value_or(Visibility::kReuse);
  const uint candidates = settings.candidates.value_or(default_candidates(settings, scene.world()));
  const bool is_basic =
      settings.lights == LightProposal::kTree && kernel::LightSampling{{}, {}, candidates}.candidates_at(2) == 1;
  return {
      .method = settings.method,
      .tier = is_basic ? kernel::Tier::kBasic : kernel::Tier::kStandard,
      .grid = {settings.width, settings.height},
      .view = settings.view,
      .warmup = settings.warmup,
      .lead_in = 0,
      .last_world = settings.last_world,
      .denoise = {},
      .probe = settings.probe,
      .transparent = settings.transparent,
      .layers = settings.layers || settings.active_denoiser() == Denoiser::kOidn,
      .bounces = settings.bounces,
      .roulette = settings.roulette.value_or(1),
      .proposal = kernel::Proposal(settings.lights),
      .candidates = candidates,
      .ray_roughness = gi ? 1 : settings.bsdf_rays.value_or(scene.has_large_lights() ? 1 : 0.2F),
      .first_survival =
          gi || pt ? settings.indirect_rate.value_or(defaults_for(settings).indirect_rate / (gi ? 2.0F : 1.0F)) : 1,
      .test = test_of(settings.shift),
      .direct = technique_plan(settings, scene, device, gi ? 1 : 2, visibility == Visibility::kReuse, target),
      .paths = technique_plan(settings, scene, device, gi ? 2 : 3, true, target),
  };
}

}  // namespace

Plan make_plan(const Settings& asked, const DeviceScene& scene, const Device& device, Purpose purpose) {
  // A film warms up by itself, so that its first frame is as clean as the rest. One of few samples is real time.
  Settings settings = asked;
  const bool warms_itself = purpose.film && asked.warmup == 0;
  if (warms_itself && asked.samples.value_or(UINT32_MAX) <= 8) settings.warmup = 32;
  Plan plan = plan_of(settings, scene, device);
  plan.paths.reuse.sorts = device.is_gpu() && plan.first_survival < 1;
  if (warms_itself) plan.warmup = std::max(plan.warmup, 4U);

  if (purpose.plainly) plan.direct_only = std::exchange(plan.method, Method::kReference) == Method::kDi;
  if (!purpose.plainly && settings.active_denoiser() == Denoiser::kRealTime)
    plan.denoise = denoise_plan(settings, plan.paths.reuse);
  if (warms_itself && plan.denoise) plan.warmup = std::max(plan.warmup, uint(plan.denoise->light_frames));
  if (plan.method == Method::kReference && !plan.denoise) plan.warmup = 0;
  // The denoiser forgets exponentially. After three times its memory, what is left is less than a frame's own change.
  plan.lead_in = std::max(plan.warmup, warms_itself && plan.denoise ? 3 * uint(plan.denoise->light_frames) : 0);
  if (!purpose.film) plan.direct.reuse.world_moves = plan.paths.reuse.world_moves = false;
  return plan;
}

}  // namespace cistern
