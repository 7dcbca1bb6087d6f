#pragma once

#include "kernel/technique/walk.h"

namespace cistern::kernel {

struct IndirectSample {
  Hit hit;
  float3 radiance;  ///< an estimate of what its `Bsdf::lambertian` part sends out
  uint seed;        ///< of its `Sequence`, for alpha
  uint behind;      ///< the side that it sends this to
  uint unused;
};

struct IndirectState {
  Draw<IndirectSample> draw;  ///< the only candidate grows in `held.sample`
  Walk walk;
  Gain gain;          ///< from the second vertex to the pixel
  float pdf;          ///< of the second vertex, by area; 0 after a smooth lobe, which a plain path carries
  float3 reused;      ///< throughput from here to the sample's radiance
  float3 throughput;  ///< from here to the pixel, for all the rest
};

/// ReSTIR GI (Ouyang et al. 2021): the sample is the second vertex, with the light that a path estimates it to reflect.
/// Samples are measured by area, so cos / d² is in the integrand and the Jacobian is 1.
///
/// Only the second vertex's diffuse lobe is reused, since it alone is known for other directions; what its glossy lobes
/// reflect goes straight to the pixel. Direct light is left to `DirectLight`.
///
/// How the estimate is distributed depends on which pixel made it. Targets therefore take its brightness as a separate
/// factor, which cancels in MIS weights.
struct IndirectLight {
  using Sample = IndirectSample;
  using State = IndirectState;

  Frame frame;
  Evaluation evaluation;

  /// Carries the first vertex's gain back along the segment, and through the second vertex's coat.
  static HD Gain through(const Gain& first, const Arrival& second) {
    return {first.value * second.attenuation * (second.geometry() * second.surface.bsdf.uncoated),
            first.target * second.geometry()};
  }

  HD State begin(uint pixel) const {
    State state = {};
    state.walk = begin_walk(frame, pixel, frame.sequence(pixel));
    state.throughput = float3(1);
    state.draw.candidates.held.sample.seed = state.walk.sequence.seed;
    return state;
  }

  /// Light that arrives at the walk's vertex.
  static HD void gather(State& state, float3 light) {
    state.draw.candidates.held.sample.radiance += state.reused * light / state.walk.survival;
    state.draw.unreused += state.throughput * light / state.walk.survival;
  }

  /// At the second vertex, sends the diffuse part of a response into the sample and the rest to the pixel.
  static HD void split(State& state, const Bsdf& bsdf, float3 throughput, float3 response, float3 diffuse) {
    state.reused = diffuse;
    state.throughput = throughput * max(response - diffuse * bsdf.uncoated, float3(0));
  }

  HD bool extend(State& state) const {
    const auto here = state.walk.arrive(frame.world);
    const auto bsdf = here.surface.bsdf;
    const bool first = state.walk.bounce == 1;
    const bool at_sample = state.walk.bounce == 2 && state.pdf > 0;
    const auto reused = state.reused * here.attenuation;
    const auto throughput = state.throughput * here.attenuation;
    if (at_sample) {
      state.draw.candidates.held.sample.hit = state.walk.hit;
      state.draw.candidates.held.sample.behind = here.surface.is_seen_from_behind() ? 1U : 0U;
      state.gain = through(state.gain, here);
      state.pdf *= here.geometry();
    }

    const auto scatter = state.walk.scatter(here.surface, false);
    if (first) {
      state.gain.value = scatter.weight * scatter.total_pdf;
      state.gain.target = gain_towards(bsdf, scatter.direction, evaluation.target).target;
      state.pdf = scatter.total_pdf;
      if (state.pdf > 0 && frame.bounces < 2) return false;
    } else {
      const auto ending = state.walk.sample_light(frame, here.surface);
      state.reused = reused * ending.response.value;
      state.throughput = throughput * ending.response.value;
      if (at_sample) split(state, bsdf, throughput, ending.response.value, bsdf.lambertian(ending.incident.direction));
      if (state.walk.reaches(frame.world, here.surface.site, ending)) gather(state, ending.light * (ending.mis() * ending.weight));
    }

    if (!state.walk.survives(frame, bsdf, scatter)) return false;
    state.reused = reused * scatter.weight;
    state.throughput = throughput * scatter.weight;
    if (at_sample && scatter.total_pdf > 0) {
      split(state, bsdf, throughput, scatter.weight, bsdf.lambertian(scatter.direction) / scatter.total_pdf);
    }
    state.walk.follow(frame.world, here.surface, scatter.direction);
    if (!first || scatter.total_pdf == 0) gather(state, state.walk.emission(frame).value(scatter.total_pdf));
    return state.walk.can_go_on(frame);
  }

  HD bool step(State& state) const {
    if (!state.walk.has_hit()) return false;
    if (extend(state)) return true;
    const auto radiance = state.draw.candidates.held.sample.radiance;
    const auto value = state.gain.apply(radiance, brightness(radiance));
    state.draw.candidates.offer(value.integrand, value.target, 1 / max(state.pdf, kTiny));
    return false;
  }

  HD Shift shift(const Sample& sample, uint pixel) const {
    const Shift failed = {};
    const Sequence sequence = {frame.run, sample.seed};
    auto walk = begin_walk(frame, pixel, sequence);
    const auto first = frame.primary_surface(pixel);
    const auto direction = walk.leave_for(frame.world, first, sample.hit);
    const auto second = walk.arrive(frame.world);
    if (second.surface.is_seen_from_behind() != (sample.behind != 0)) return failed;
    const auto gain = through(gain_towards(first.bsdf, direction, evaluation.target), second);
    const auto value = gain.apply(sample.radiance, brightness(sample.radiance));
    if (value.target == 0 || evaluation.shadows == 0) return value;
    if (is_blocked(frame.world, ray_between(first.site, second.surface.site, alpha_seed(sequence, 1)))) return failed;
    return value;
  }

  static HD Sample moved(const Sample& sample, uint /*pixel*/, float /*jacobian*/) { return sample; }
  static HD bool is_costly(const Sample& /*sample*/) { return false; }
  static HD uint origin(const Sample& sample) { return sample.seed; }
};

}  // namespace cistern::kernel
