#pragma once

#include "kernel/technique/frame.h"
#include "kernel/technique/target.h"

namespace cistern::kernel {

/// One light sample for a vertex, by RIS among the bounce's candidates, without shadows. Its `pdf` is 1 / W.
HD LightCandidate choose_light(const Frame& frame, const Surface& surface, const Sequence& sequence, uint pixel,
                               uint bounce, Target target) {
  const LightCandidate nothing = {};
  if (surface.bsdf.roughness(kAllLobes) == 0) return nothing;
  const Receiver receiver = {surface.site.position,
                             surface.bsdf.roughness(kFarSideLobes) > 0 ? float3(0) : surface.bsdf.face};
  const uint tile =
      frame.retraces != 0 && bounce > 1 ? kNone : hash(hash(frame.run + frame.number) + bounce, pixel / kBlockPixels);
  const uint count = frame.lights.candidates_at(bounce);

  Selection selection = {sequence.random(Use::kChoice, bounce), 0};
  auto chosen = nothing;
  float chosen_target = 0;
  for (uint i = 0; i < count; ++i) {
    const auto u = sequence.point(Use::kLight, bounce, i, count);
    const auto candidate = frame.lights.propose(frame.world, receiver, tile, u, selection.random);
    if (count == 1) return candidate;
    if (candidate.pdf == 0) continue;
    const auto incident = incident_light(frame.world, candidate.sample, receiver.position);
    const float value = gain_towards(surface.bsdf, incident.direction, target).target * brightness(incident.radiance) *
                        incident.geometry;
    if (selection.offer(value / (candidate.pdf * float(count)))) {
      chosen = candidate;
      chosen_target = value;
    }
  }
  chosen.pdf = selection.total > 0 ? chosen_target / selection.total : 0.0F;
  return chosen;
}

/// A light sample joined to a vertex: one of the two ways for a path to end.
struct LightEnding {
  LightSample sample;
  Incident incident;
  float3 light;       ///< what arrives, in the sample's measure, if nothing is in the way
  Response response;  ///< of all lobes
  float density;      ///< of light sampling, for MIS
  float weight;       ///< W; 0 if no light can come this way

  HD float mis() const { return power_heuristic(density, response.total_pdf); }
  HD float3 value() const { return response.value * light * mis(); }
};

HD LightEnding join_light(const Frame& frame, const Surface& surface, const LightCandidate& candidate, uint bounce) {
  LightEnding ending = {};
  if (candidate.pdf < kTiny) return ending;
  ending.sample = candidate.sample;
  ending.incident = incident_light(frame.world, candidate.sample, surface.site.position);
  ending.light = ending.incident.radiance * ending.incident.geometry *
                 attenuation_over(surface.absorption_towards(ending.incident.direction), ending.incident.distance);
  if (largest(ending.light) == 0) return ending;
  ending.response = surface.bsdf.evaluate(ending.incident.direction, kAllLobes);
  ending.density = frame.lights.density(frame.world, ending.incident, bounce);
  ending.weight = largest(ending.response.value * ending.light) > 0 ? 1 / candidate.pdf : 0.0F;
  return ending;
}

}  // namespace cistern::kernel
