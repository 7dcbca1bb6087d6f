#pragma once

#include "kernel/technique/walk.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

struct DirectSample {
  LightSample light;
  uint seed;  ///< of its `Sequence`, for alpha
};

struct DirectState {
  Draw<DirectSample> draw;
  Walk walk;
  float3 throughput;
  bool first;  ///< whether the rays below start at the primary hit
  // The shadow ray's.
  LightSample light;
  Shift value;
  float weight;
  // The onward ray's.
  float pdf;     ///< 0 for a smooth lobe
  float target;  ///< as in `Gain`
};

struct DirectCarry {
  DirectSample sample;
  float jacobian;
};

/// ReSTIR DI (Bitterli et al. 2020): light that reaches the primary hit's rough lobes straight from its source. A
/// sample is a point of a light, so the shift is the identity.
///
/// A BSDF ray finds only points that the pixel can see. It is therefore a candidate only where targets have shadows.
/// Otherwise it is added to the pixel as it is, and the reservoirs hold the rest of the MIS split.
struct DirectLight {
  using Sample = DirectSample;
  using State = DirectState;
  using Detour = NoDetour;
  using Carry = DirectCarry;

  Frame frame;
  Evaluation evaluation;
  float ray_roughness;  ///< lobes up to this roughness get a BSDF ray
  uint rays_are_candidates;
  /// Whether it traces BSDF rays, and carries smooth lobes on to the first rough bounce. Under GI, its paths do both.
  uint traces_rays;
  uint unused;

  /// The pdf of BSDF rays: `total_pdf`, less the lobes that get none.
  HD float ray_pdf(const Bsdf& bsdf, float3 light, float total_pdf) const {
    if (ray_roughness >= 1) return total_pdf;
    const uint lobes = bsdf.lobes_up_to(ray_roughness) & bsdf.chances.present();
    if (lobes == 0) return 0;
    return bsdf.evaluate(light, lobes).pdf;
  }

  HD float light_share(const Bsdf& bsdf, const LightEnding& ending) const {
    return power_heuristic(ending.density, ray_pdf(bsdf, ending.incident.direction, ending.response.total_pdf));
  }

  /// Without shadows.
  HD Shift evaluate(const Bsdf& bsdf, const LightEnding& ending) const {
    const auto light = ending.light * (rays_are_candidates != 0 ? 1.0F : light_share(bsdf, ending));
    return gain_towards(bsdf, ending.incident.direction, evaluation.target).apply(light);
  }

  HD bool has_domain(uint pixel) const { return frame.has_hit(pixel); }
  HD bool is_brief(uint pixel) const { return frame.ends_at_once(pixel); }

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

  HD void sample_light(State& state, const Surface& surface, Query& query) const {
    const auto ending = state.walk.sample_light(frame, surface);
    state.light = ending.sample;
    state.weight = ending.weight / state.walk.survival;
    if (state.first) {
      state.value = evaluate(surface.bsdf, ending);
      if (rays_are_candidates != 0) state.weight *= light_share(surface.bsdf, ending);
    } else {
      state.value.integrand = state.throughput * ending.value();
    }
    if (state.first && evaluation.shadows == 0) {
      offer(state, state.light, state.value, state.weight);
    } else {
      query.shadow = state.walk.shadow_ray_to(frame.world, surface.site, ending);
    }
  }

  HD void sample_bsdf(State& state, const Surface& surface, Query& query) const {
    const auto scatter = state.walk.scatter(surface, false);
    state.throughput *= scatter.weight;
    state.pdf = scatter.total_pdf;
    if (state.first && scatter.total_pdf > 0) {
      state.pdf = ray_pdf(surface.bsdf, scatter.direction, scatter.total_pdf);
      if (state.pdf == 0 || (surface.bsdf.lobes_up_to(ray_roughness) & scatter.lobe) == 0) return;
      state.throughput *= scatter.total_pdf / state.pdf;
      state.target = gain_towards(surface.bsdf, scatter.direction, evaluation.target).target;
    }
    if (state.walk.survives(frame, surface.bsdf, scatter)) query.onward = state.walk.leave(surface, scatter.direction);
  }

  HD Query ask(State& state) const {
    Query query = {};
    const auto here = state.walk.arrive(frame.world);
    state.first = state.walk.bounce == 1;
    state.throughput *= here.attenuation;
    sample_light(state, here.surface, query);
    if (traces_rays != 0) sample_bsdf(state, here.surface, query);
    return query;
  }

  HD bool resume(State& state, const Answer& answer) const {
    if (answer.clear && state.first) offer(state, state.light, state.value, state.weight);
    if (answer.clear && !state.first) state.draw.unreused += state.value.integrand * state.weight;
    if (!answer.followed) return false;
    state.walk.hit = answer.hit;
    const auto found = state.walk.emission(frame);
    if (state.first && state.pdf > 0 && rays_are_candidates != 0) {
      const Gain gain = {state.throughput * state.pdf, state.target};
      offer(state, found.sample, gain.apply(found.radiance * found.geometry),
            power_heuristic(state.pdf, found.density) / max(state.pdf * found.geometry, kTiny));
    } else {
      state.draw.unreused += state.throughput * found.value(state.pdf) / state.walk.survival;
    }
    return state.pdf == 0 && state.walk.can_go_on(frame);
  }

  HD Trial shift(const Sample& sample, uint pixel, Detour& /*detour*/) const {
    const Trial failed = {};
    const auto surface = frame.primary_surface(pixel);
    const LightCandidate candidate = {sample.light, 1};
    const auto ending = join_light(frame, surface, candidate, 1);
    if (ending.weight == 0) return failed;
    const Sequence sequence = {frame.run, sample.seed};
    const auto ray = shadow_ray(frame.world, surface.site, sample.light, ending.incident, alpha_seed(sequence, 1));
    return subject_to(evaluate(surface.bsdf, ending), ray, evaluation.shadows != 0);
  }

  /// A point of a light goes wherever the light goes, and needs no rays.
  HD Carry begin_carry(const Sample& sample, const DirectLight& from) const {
    return {sample, stretch(from.frame.world, frame.world, sample.light.light)};
  }
  HD Query ask(Carry& /*carry*/) const { return {}; }
  HD bool resume(Carry& /*carry*/, const Answer& /*answer*/) const { return false; }

  static HD Sample moved(const Sample& sample, uint /*pixel*/, float /*jacobian*/) { return sample; }
  static HD bool takes_detour(const Sample& /*sample*/) { return false; }
  static HD uint origin(const Sample& sample) { return sample.seed; }
  static HD Lead lead(const Sample& sample) { return {{kNone, sample.light.light, sample.light.where}, 0}; }
};

}  // namespace cistern::kernel
