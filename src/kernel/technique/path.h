#pragma once

#include "kernel/technique/path_carry.h"
#include "kernel/technique/path_shift.h"

namespace cistern::kernel {

/// The candidate that waits for the shadow ray. Its `PathSample` is put together only if it wins, since on a GPU every
/// word that outlives a ray costs time.
struct Waiting {
  float3 integrand;
  float weight;
  uint shape;
  uint towards;  ///< the light's direction, packed
  LightSample light;
  float3 radiance;
  float density;
  float light_density;
};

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
  Waiting lit;
};

/// ReSTIR PT (Lin et al. 2022, 2026): whole paths, direct light included, in primary sample space. Each vertex of one
/// random walk adds two candidates, which end in a light sample and in a BSDF ray. No two overlap, so each has m = 1.
struct PathReuse {
  using Sample = PathSample;
  using State = PathState;
  using Detour = PathDetour;
  using Carry = PathCarry;

  Frame frame;
  Evaluation evaluation;
  ReconnectionTest test;

  HD bool has_domain(uint pixel) const { return frame.has_hit(pixel); }
  HD bool is_brief(uint pixel) const { return frame.ends_at_once(pixel); }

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

  /// The candidate that ends in a light sample. `reconnects` says whether it passes the test at this vertex.
  static HD Waiting lit_candidate(const State& state, const LightEnding& ending, bool reconnects, float geometry) {
    Waiting lit = {state.throughput * ending.value(),
                   ending.weight / state.walk.survival,
                   state.trunk.shape_up_to(state.walk.bounce),
                   pack_direction(ending.incident.direction),
                   ending.sample,
                   ending.light,
                   state.last.pdf * geometry,
                   ending.density};
    if (state.trunk.shape != 0) {
      lit.radiance = state.trunk.radiance * ending.value();
    } else if (reconnects) {
      lit.shape = pack_shape(Junction::kLitSurface, state.walk.bounce, state.last.lobes, kAllLobes);
    } else {
      lit.shape = pack_shape(Junction::kSampledLight, state.walk.bounce + 1, 0, 0);
    }
    return lit;
  }

  /// `walk.hit` is still the vertex that sampled the light.
  static HD Sample lit_path(const State& state) {
    const auto lit = state.lit;
    const uint seed = state.walk.sequence.seed;
    Sample path = {state.walk.hit,
                   lit.towards,
                   lit.density,
                   lit.radiance,
                   lit.light_density,
                   lit.light.light,
                   pack_coordinates(lit.light.where),
                   seed,
                   lit.shape};
    if (path.junction() == Junction::kSampledLight) {
      path = path_to_light(seed, lit.shape, lit.light, 1);
    } else if (path.junction() == Junction::kSurface) {
      path.vertex = state.trunk.vertex;
      path.leaving = state.trunk.leaving;
      path.density = state.trunk.density;
      path.light_density = 0;
    }
    return path;
  }

  /// The candidate that ends on a light that the last ray hit.
  HD Sample hit_path(const State& state, const Emission& found) const {
    if (state.trunk.shape == 0) {
      const bool reconnects = gate_after(test, state.scale, state.last, found.distance, found.geometry).open;
      const uint shape =
          pack_shape(reconnects ? Junction::kHitLight : Junction::kNothing, state.walk.bounce, state.last.lobes, 0);
      return path_to_light(state.walk.sequence.seed, shape, found.sample,
                           reconnects ? state.last.pdf * found.geometry : 1.0F);
    }
    auto path = state.trunk;
    path.shape = path.shape_up_to(state.walk.bounce);
    end_on(path, found, state.last.total_pdf);
    return path;
  }

  HD Query ask(State& state) const {
    Query query = {};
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
    state.lit = lit_candidate(state, ending, lit_reconnects, geometry);
    query.shadow = state.walk.shadow_ray_to(frame.world, here.surface.site, ending);

    const auto scatter = state.walk.scatter(here.surface, true);
    const auto leaving = departure(here.surface, scatter.direction, scatter.lobe, scatter.pdf, scatter.total_pdf);
    state.throughput *= scatter.weight;
    state.trunk.radiance *= scatter.weight;
    if (state.trunk.shape == 0 && gate.admits(leaving)) {
      const uint shape = pack_shape(Junction::kSurface, state.walk.bounce, state.last.lobes, scatter.lobe);
      const Sample trunk = {state.walk.hit,
                            pack_direction(scatter.direction),
                            state.last.pdf * geometry * scatter.pdf,
                            float3(1),
                            0,
                            kNone,
                            0,
                            state.walk.sequence.seed,
                            shape};
      state.trunk = trunk;
    }
    state.last = leaving;
    if (state.walk.survives(frame, here.surface.bsdf, scatter))
      query.onward = state.walk.leave(here.surface, scatter.direction);
    return query;
  }

  HD bool resume(State& state, const Answer& answer) const {
    if (answer.clear) {
      if (offer(state, state.lit.integrand, state.lit.weight)) state.draw.candidates.held.sample = lit_path(state);
    }
    if (!answer.followed) return false;
    state.walk.hit = answer.hit;
    const auto found = state.walk.emission(frame);
    if (offer(state, state.throughput * found.value(state.last.total_pdf), 1 / state.walk.survival)) {
      state.draw.candidates.held.sample = hit_path(state, found);
    }
    return state.walk.can_go_on(frame);
  }

  HD Trial shift(const Sample& path, uint pixel, Detour& detour) const {
    return shift_path(frame, test, path, pixel, evaluation.shadows != 0, detour);
  }

  HD Carry begin_carry(const Sample& path, const PathReuse& from) const {
    return begin_path_carry(frame, from.frame.world, path);
  }
  HD Query ask(Carry& carry) const { return carry.ask(frame); }
  HD bool resume(Carry& carry, const Answer& answer) const { return carry.resume(frame, answer); }

  static HD Sample moved(const Sample& path, uint /*pixel*/, float jacobian) {
    auto shifted = path;
    shifted.density *= jacobian;
    return shifted;
  }
  static HD bool takes_detour(const Sample& path) { return path.needs_replay(); }
  static HD uint origin(const Sample& path) { return path.seed; }
  static HD Lead lead(const Sample& path) {
    if (path.needs_replay()) return {no_hit(), path.seed};
    return {path.vertex, 0};
  }
};

static_assert(sizeof(Reservoir<PathSample>) == 80, "a path's reservoir is a seed and one vertex");

}  // namespace cistern::kernel
