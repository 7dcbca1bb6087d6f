#pragma once

#include "kernel/technique/walk.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

struct IndirectSample {
  Hit hit;
  float3 radiance;  ///< an estimate of what its `Bsdf::lambertian` part sends out
  uint seed;        ///< of its `Sequence`, for alpha
  uint behind;      ///< the side that it sends this to
  uint unused;
};

/// Light, or throughput, in two parts.
struct Split {
  float3 reused;  ///< towards the sample's radiance
  float3 rest;    ///< towards the pixel

  HD Split times(float3 factor) const { return {reused * factor, rest * factor}; }
};

struct IndirectState {
  Draw<IndirectSample> draw;  ///< the only candidate grows in `held.sample`
  Walk walk;
  Gain gain;         ///< from the second vertex to the pixel
  float sample_pdf;  ///< of the second vertex, by area; 0 after a smooth lobe, which a plain path carries
  Split throughput;
  Split unshadowed;  ///< what the shadow ray brings, if it is clear
  float pdf;         ///< of the onward ray
};

struct IndirectCarry {
  IndirectSample sample;
  float jacobian;
  IndirectState path;
};

/// ReSTIR GI (Ouyang et al. 2021): the sample is the second vertex, with the light that a path estimates it to reflect.
/// Samples are measured by area, so cos / d² is in the integrand and the Jacobian is 1.
///
/// Only the second vertex's diffuse lobe is reused, since it alone is known for other directions; what its glossy lobes
/// reflect goes straight to the pixel. So does the light that its first ray hits, under MIS against the
/// light samples of `DirectLight`.
///
/// How the estimate is distributed depends on which pixel made it. Targets therefore take its brightness as a separate
/// factor, which cancels in MIS weights. It would not cancel between two scenes, so where the scene moves
/// (`Frame::retraces`) the estimate follows from the vertex and the seed alone: see `divide`.
struct IndirectLight {
  using Sample = IndirectSample;
  using State = IndirectState;
  using Detour = NoDetour;
  using Carry = IndirectCarry;

  Frame frame;
  Evaluation evaluation;

  /// Carries the first vertex's gain back along the segment, and through the second vertex's coat.
  static HD Gain through(const Gain& first, const Arrival& second) {
    return {first.value * second.attenuation * (second.geometry() * second.surface.bsdf.uncoated),
            first.target * second.geometry()};
  }

  HD bool has_domain(uint pixel) const { return frame.has_hit(pixel); }
  HD bool is_brief(uint pixel) const { return frame.ends_at_once(pixel); }

  HD State begin(uint pixel) const {
    State state = {};
    state.walk = begin_walk(frame, pixel, frame.sequence(pixel));
    state.throughput.rest = float3(1);
    state.draw.candidates.held.sample.seed = state.walk.sequence.seed;
    return state;
  }

  /// The throughput past a vertex with this f |cos|. The sample's vertex divides it: its diffuse lobe is reused.
  static HD Split past(const State& state, const Bsdf& bsdf, float3 direction, float3 value) {
    if (state.walk.bounce != 2 || state.sample_pdf == 0) return state.throughput.times(value);
    const auto diffuse = bsdf.lambertian(direction);
    return {diffuse, state.throughput.rest * max(value - diffuse * bsdf.uncoated, float3(0))};
  }

  /// Gives the path beyond the second vertex either to the sample, as if that vertex were matte, or to the pixel.
  static HD void divide(State& state, Bsdf& bsdf, bool for_sample) {
    if (for_sample) {
      state.sample_pdf *= bsdf.chances.diffuse * state.walk.survival;
      state.walk.survival = 1;
      state.throughput.rest = float3(0);
      bsdf = bsdf.matte();
    } else {
      state.sample_pdf = 0;
      state.throughput.rest *= 1 / (1 - bsdf.chances.diffuse);
      bsdf.remove_diffuse();
    }
  }

  HD Query ask(State& state) const { return advance(state, false); }

  HD Query advance(State& state, bool is_carried) const {
    Query query = {};
    if (!state.walk.has_hit()) return query;
    auto here = state.walk.arrive(frame.world);
    state.throughput = state.throughput.times(here.attenuation);
    if (state.walk.bounce == 2) {
      state.draw.candidates.held.sample.hit = state.walk.hit;
      state.draw.candidates.held.sample.behind = here.surface.is_seen_from_behind() ? 1U : 0U;
      state.gain = through(state.gain, here);
      state.sample_pdf *= here.geometry();
      if (is_carried) {
        here.surface.bsdf = here.surface.bsdf.matte();
        state.sample_pdf = 1;
      } else if (frame.retraces != 0 && state.sample_pdf > 0) {
        const float u = state.walk.sequence.point(Use::kResampling, 2).x;
        divide(state, here.surface.bsdf, u < here.surface.bsdf.chances.diffuse);
      }
    }
    const auto bsdf = here.surface.bsdf;
    if (state.walk.bounce > 1) {
      const auto ending = state.walk.sample_light(frame, here.surface);
      state.unshadowed = past(state, bsdf, ending.incident.direction, ending.response.value)
                             .times(ending.light * (ending.mis() * ending.weight / state.walk.survival));
      query.shadow = state.walk.shadow_ray_to(frame.world, here.surface.site, ending);
    }

    const auto scatter = state.walk.scatter(here.surface, false);
    const auto value = scatter.weight * scatter.total_pdf;
    state.pdf = scatter.total_pdf;
    if (state.pdf == 0) {
      state.throughput = state.throughput.times(scatter.weight);
    } else {
      state.throughput = past(state, bsdf, scatter.direction, value).times(float3(1 / state.pdf));
    }
    if (state.walk.bounce == 1) {
      state.gain.value = value;
      state.gain.target = gain_towards(bsdf, scatter.direction, evaluation.target).target;
      state.sample_pdf = state.pdf;
    }
    if (state.walk.survives(frame, bsdf, scatter)) query.onward = state.walk.leave(here.surface, scatter.direction);
    return query;
  }

  static HD void gather(State& state, const Split& light) {
    state.draw.candidates.held.sample.radiance += light.reused;
    state.draw.unreused += light.rest;
  }

  HD bool resume(State& state, const Answer& answer) const {
    if (answer.clear) gather(state, state.unshadowed);
    if (answer.followed) {
      state.walk.hit = answer.hit;
      gather(state, state.throughput.times(state.walk.emission(frame).value(state.pdf) / state.walk.survival));
      if (state.walk.can_go_on(frame)) return true;
    }
    const auto value = state.gain.apply(state.draw.candidates.held.sample.radiance);
    state.draw.candidates.offer(value.integrand, value.target, 1 / max(state.sample_pdf, kTiny));
    return false;
  }

  HD Trial shift(const Sample& sample, uint pixel, Detour& /*detour*/) const {
    const Trial failed = {};
    const Sequence sequence = {frame.run, sample.seed};
    auto walk = begin_walk(frame, pixel, sequence);
    const auto first = frame.primary_surface(pixel);
    const auto direction = walk.leave_for(frame.world, first, sample.hit);
    const auto second = walk.arrive(frame.world);
    if (second.surface.is_seen_from_behind() != (sample.behind != 0)) return failed;
    const auto gain = through(gain_towards(first.bsdf, direction, evaluation.target), second);
    const auto value = gain.apply(sample.radiance);
    const auto ray = ray_between(first.site, second.surface.site, alpha_seed(sequence, 1));
    return subject_to(value, ray, value.target > 0 && evaluation.shadows != 0);
  }

  /// The vertex moves with its surface, and its radiance is estimated again from the same seed.
  HD Carry begin_carry(const Sample& sample, const IndirectLight& from) const {
    Carry carry = {};
    carry.sample = sample;
    carry.jacobian = stretch(from.frame.world, frame.world, sample.hit);
    const Sequence sequence = {frame.run, sample.seed};
    const auto side = site_at(frame.world, sample.hit).normal * (sample.behind != 0 ? -1.0F : 1.0F);
    carry.path.walk = walk_from(sequence, 2, sample.hit, side);
    return carry;
  }

  HD Query ask(Carry& carry) const { return advance(carry.path, true); }

  HD bool resume(Carry& carry, const Answer& answer) const {
    const bool goes_on = resume(carry.path, answer);
    carry.sample.radiance = carry.path.draw.candidates.held.sample.radiance;
    return goes_on;
  }

  static HD Sample moved(const Sample& sample, uint /*pixel*/, float /*jacobian*/) { return sample; }
  static HD bool takes_detour(const Sample& /*sample*/) { return false; }
  static HD uint origin(const Sample& sample) { return sample.seed; }
  static HD Lead lead(const Sample& sample) { return {sample.hit, 0}; }
};

}  // namespace cistern::kernel
