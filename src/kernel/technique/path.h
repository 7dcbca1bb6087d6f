#pragma once

#include "kernel/technique/path_shift.h"

namespace cistern::kernel {

struct PathState {
  Draw<PathSample> draw;
  Walk walk;
  float3 throughput;
  float albedo;  ///< of the primary hit
  Scale scale;
  Departure last;
  /// Once a vertex has passed the reconnection test, what all longer paths share; its `radiance` is the throughput
  /// since. Until then its `shape` is 0.
  PathSample trunk;
  // The candidate that waits for the shadow ray.
  PathSample lit;
  float3 lit_integrand;
  float lit_weight;
};

/// ReSTIR PT (Lin et al. 2022, 2026): whole paths, direct light included, in primary sample space. Each vertex of one
/// random walk adds two candidates, which end in a light sample and in a BSDF ray. No two overlap, so each has m = 1.
struct PathReuse {
  using Sample = PathSample;
  using State = PathState;

  Frame frame;
  Evaluation evaluation;
  ReconnectionTest test;

  HD State begin(uint pixel) const {
    State state = {};
    state.walk = begin_walk(frame, pixel, frame.sequence(pixel));
    state.throughput = float3(1);
    state.draw.candidates.selection.random = state.walk.sequence.random(Use::kResampling, 0);
    return state;
  }

  /// Roulette divides `weight` and stays out of the integrand, so that a replay need not face it.
  static HD bool offer(State& state, float3 integrand, float weight) {
    return state.draw.candidates.offer(integrand, brightness(integrand) / state.albedo, weight);
  }

  /// A path that reconnects at the walk's vertex, which it leaves in `direction`.
  static HD Sample joined_here(const State& state, Junction junction, float3 direction, uint lobes, float density) {
    const uint shape = pack_shape(junction, state.walk.bounce, state.last.lobes, lobes);
    return {state.walk.hit, direction, state.last.pdf * density, float3(1), 0, state.walk.sequence.seed, shape};
  }

  /// The candidate that ends in a light sample. `reconnects` says whether it passes the test at this vertex.
  static HD Sample lit_path(const State& state, const LightEnding& ending, bool reconnects, float geometry) {
    auto path = state.trunk;
    if (state.trunk.shape != 0) {
      path.radiance *= ending.value();
    } else if (reconnects) {
      path = joined_here(state, Junction::kLitSurface, ending.incident.direction, kAllLobes, geometry);
      path.radiance = ending.light;
      path.light_density = ending.density;
    } else {
      const uint shape = pack_shape(Junction::kSampledLight, state.walk.bounce + 1, 0, 0);
      path = path_to_light(state.walk.sequence.seed, shape, ending.sample, 1);
    }
    return path;
  }

  /// The candidate that ends on a light that the last ray hit.
  HD Sample hit_path(const State& state, const Emission& found) const {
    auto path = state.trunk;
    if (state.trunk.shape == 0) {
      const bool reconnects = gate_after(test, state.scale, state.last, found.distance, found.geometry).open;
      const uint shape = pack_shape(reconnects ? Junction::kHitLight : Junction::kNothing, state.walk.bounce, state.last.lobes, 0);
      path = path_to_light(state.walk.sequence.seed, shape, found.sample, reconnects ? state.last.pdf * found.geometry : 1.0F);
    } else if (path.k() + 1 == state.walk.bounce) {
      path.radiance = found.radiance;
      path.light_density = found.density;
    } else {
      path.radiance *= found.value(state.last.total_pdf);
    }
    return path;
  }

  HD Query ask(State& state) const {
    Query query = {};
    if (!state.walk.has_hit()) return query;
    const auto here = state.walk.arrive(frame.world);
    if (state.walk.bounce == 1) {
      state.albedo = here.surface.bsdf.albedo;
      state.scale = scale_of(frame.primary[state.walk.pixel], here.surface.site);
    }
    state.throughput *= here.attenuation;
    state.trunk.radiance *= here.attenuation;
    const float geometry = here.geometry();
    const auto gate = gate_after(test, state.scale, state.last, here.distance, geometry);

    const auto ending = state.walk.sample_light(frame, here.surface);
    const bool lit_reconnects =
        gate.admits(departure(here.surface, ending.incident.direction, kAllLobes, 0, ending.response.total_pdf));
    state.lit = lit_path(state, ending, lit_reconnects, geometry);
    state.lit_integrand = state.throughput * ending.value();
    state.lit_weight = ending.weight / state.walk.survival;
    query.shadow = state.walk.shadow_ray_to(frame.world, here.surface.site, ending);

    const auto scatter = state.walk.scatter(here.surface, true);
    const auto leaving = departure(here.surface, scatter.direction, scatter.lobe, scatter.pdf, scatter.total_pdf);
    state.throughput *= scatter.weight;
    state.trunk.radiance *= scatter.weight;
    if (state.trunk.shape == 0 && gate.admits(leaving)) {
      state.trunk = joined_here(state, Junction::kSurface, scatter.direction, scatter.lobe, geometry * scatter.pdf);
    }
    state.last = leaving;
    if (state.walk.survives(frame, here.surface.bsdf, scatter)) query.onward = state.walk.leave(here.surface, scatter.direction);
    return query;
  }

  HD bool resume(State& state, const Answer& answer) const {
    if (answer.clear) {
      if (offer(state, state.lit_integrand, state.lit_weight)) state.draw.candidates.held.sample = state.lit;
    }
    if (!answer.followed) return false;
    state.walk.hit = answer.hit;
    const auto found = state.walk.emission(frame);
    if (offer(state, state.throughput * found.value(state.last.total_pdf), 1 / state.walk.survival)) {
      state.draw.candidates.held.sample = hit_path(state, found);
    }
    return state.walk.can_go_on(frame);
  }

  HD Shift shift(const Sample& path, uint pixel) const {
    const Sequence sequence = {frame.run, path.seed};
    HybridShift hybrid = {test, begin_walk(frame, pixel, sequence), {0, 0}, {false, 0, 0}};
    return hybrid.run(frame, path, evaluation.shadows != 0);
  }

  static HD Sample moved(const Sample& path, uint /*pixel*/, float jacobian) {
    auto shifted = path;
    shifted.density *= jacobian;
    return shifted;
  }
  static HD bool is_costly(const Sample& path) { return path.k() > 2 || path.junction() == Junction::kNothing; }
  static HD uint origin(const Sample& path) { return path.seed; }
};

static_assert(sizeof(Reservoir<PathSample>) == 80, "a path's reservoir is a seed and one vertex");

}  // namespace cistern::kernel
