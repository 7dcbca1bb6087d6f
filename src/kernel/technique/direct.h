#pragma once

#include "kernel/technique/walk.h"

namespace cistern::kernel {

struct DirectSample {
  LightSample light;
  uint seed;  ///< of its `Sequence`, for alpha
};

struct DirectState {
  Draw<DirectSample> draw;
  Walk walk;
  float3 throughput;
};

/// ReSTIR DI (Bitterli et al. 2020): light that reaches the primary hit's rough lobes straight from its source. A sample
/// is a point of a light, so the shift is the identity.
///
/// A BSDF ray finds only points that the pixel can see. It is therefore a candidate only where targets have shadows.
/// Otherwise it is added to the pixel as it is, and the reservoirs hold the rest of the MIS split.
struct DirectLight {
  using Sample = DirectSample;
  using State = DirectState;

  Frame frame;
  Evaluation evaluation;
  float ray_roughness;  ///< lobes up to this roughness get a BSDF ray
  uint rays_are_candidates;
  uint follows_smooth;  ///< whether a plain path carries smooth lobes on to the first rough bounce
  uint unused;

  /// The pdf of BSDF rays: `total_pdf`, less the lobes that get none.
  HD float ray_pdf(const Bsdf& bsdf, float3 light, float total_pdf) const {
    if (ray_roughness >= 1) return total_pdf;
    return bsdf.roughness(kReflectionLobe) <= ray_roughness ? max(total_pdf - bsdf.diffuse_pdf(light), 0.0F) : 0.0F;
  }

  HD float light_share(const Bsdf& bsdf, const LightEnding& ending) const {
    return power_heuristic(ending.density, ray_pdf(bsdf, ending.incident.direction, ending.response.total_pdf));
  }

  /// Without shadows.
  HD Shift evaluate(const Bsdf& bsdf, const LightEnding& ending) const {
    const auto light = ending.light * (rays_are_candidates != 0 ? 1.0F : light_share(bsdf, ending));
    return gain_towards(bsdf, ending.incident.direction, evaluation.target).apply(light, brightness(light));
  }

  HD State begin(uint pixel) const {
    State state = {};
    state.walk = begin_walk(frame, pixel, frame.sequence(pixel));
    state.throughput = float3(1);
    state.draw.candidates.selection.random = state.walk.sequence.random(Use::kResampling, 0);
    return state;
  }

  HD void offer(State& state, const LightSample& light, const Shift& value, float weight) const {
    if (!state.draw.candidates.offer(value.integrand, value.target, weight)) return;
    state.draw.candidates.held.sample.light = light;
    state.draw.candidates.held.sample.seed = state.walk.sequence.seed;
  }

  HD bool step(State& state) const {
    if (!state.walk.has_hit()) return false;
    const bool first = state.walk.bounce == 1;
    const auto here = state.walk.arrive(frame.world);
    const auto bsdf = here.surface.bsdf;
    state.throughput *= here.attenuation;

    const auto ending = state.walk.sample_light(frame, here.surface);
    const auto value = evaluate(bsdf, ending);
    const float share = rays_are_candidates != 0 ? light_share(bsdf, ending) : 1.0F;
    const auto scatter = state.walk.scatter(here.surface, false);
    const bool smooth = scatter.total_pdf == 0;
    const float pdf = first ? ray_pdf(bsdf, scatter.direction, scatter.total_pdf) : scatter.total_pdf;
    const float target = gain_towards(bsdf, scatter.direction, evaluation.target).target;
    const bool has_ray = smooth ? follows_smooth != 0 : !first || (bsdf.roughness(scatter.lobe) <= ray_roughness && pdf > 0);

    bool lit = true;
    if (!first || evaluation.shadows != 0) lit = state.walk.reaches(frame.world, here.surface.site, ending);
    if (lit && first) offer(state, ending.sample, value, share * ending.weight);
    if (lit && !first) state.draw.unreused += state.throughput * ending.value() * (ending.weight / state.walk.survival);

    if (!has_ray || !state.walk.survives(frame, bsdf, scatter)) return false;
    state.throughput *= scatter.weight;
    state.walk.follow(frame.world, here.surface, scatter.direction);
    const auto found = state.walk.emission(frame);
    if (found.exists() && first && !smooth && rays_are_candidates != 0) {
      const Gain gain = {scatter.weight * scatter.total_pdf, target};
      const auto light = found.radiance * found.geometry;
      offer(state, found.sample, gain.apply(light, brightness(light)),
            power_heuristic(pdf, found.density) / max(pdf * found.geometry, kTiny));
    } else {
      const float scale = smooth ? 1.0F : scatter.total_pdf / pdf;
      state.draw.unreused += state.throughput * found.value(pdf) * (scale / state.walk.survival);
    }
    return smooth && state.walk.can_go_on(frame);
  }

  HD Shift shift(const Sample& sample, uint pixel) const {
    const Shift failed = {};
    const auto surface = frame.primary_surface(pixel);
    const LightCandidate candidate = {sample.light, 1};
    const auto ending = join_light(frame, surface, candidate, 1);
    if (ending.weight == 0) return failed;
    const auto value = evaluate(surface.bsdf, ending);
    if (evaluation.shadows == 0) return value;
    const Sequence sequence = {frame.run, sample.seed};
    if (!is_lit(frame.world, surface.site, sample.light, ending.incident, alpha_seed(sequence, 1))) return failed;
    return value;
  }

  static HD Sample moved(const Sample& sample, uint /*pixel*/, float /*jacobian*/) { return sample; }
  static HD bool is_costly(const Sample& /*sample*/) { return false; }
  static HD uint origin(const Sample& sample) { return sample.seed; }
};

}  // namespace cistern::kernel
