#pragma once

#include "kernel/world/light.h"

namespace cistern::kernel {

enum class Proposal { kUniform, kPower, kTree };

struct alignas(16) LightCandidate {
  LightSample sample;
  float pdf;  ///< in the measure of `LightSample`; 0 if there is no candidate
};

/// Where light is wanted.
struct Receiver {
  float3 position;
  float3 normal;  ///< only light from above it counts; zero if both sides do
};

/// Roughly the irradiance that a cluster gives a receiver, and zero only if that is.
HD float cluster_importance(const LightCluster& cluster, const Receiver& receiver) {
  const auto span = cluster.centre - receiver.position;
  const float squared = max(dot(span, span), 1 / kFar);
  const float inverse = rsqrt(squared);
  const float slack = cluster.radius * inverse;
  const auto xy = unpack_coarsely(cluster.axis_xy);
  const auto rest = unpack_coarsely(cluster.axis_z_and_spread);
  const float sent = saturate(rest.y - dot(float3(xy.x, xy.y, rest.x), span) * inverse + slack);
  const float all_round = 1 - dot(receiver.normal, receiver.normal) > 0.5F ? 1.0F : 0.0F;
  const float received = saturate(dot(receiver.normal, span) * inverse + slack + all_round);
  return cluster.intensity * sent * received / max(squared, square(cluster.radius) / 2);
}

/// Descends the tree of local lights, by importance at each fork (Conty and Kulla 2018). Leaves `u` uniform again.
HD Choice choose_from_tree(const World& world, const Receiver& receiver, float& u, Random& random) {
  uint link = world.light_tree[0].link;
  float chance = 1;
  float magnified = 1;  // `u` loses a digit for each one that the chance gains
  while ((link & kLeaf) == 0) {
    const auto left = world.light_tree[link];
    const auto right = world.light_tree[link + 1];
    const float left_importance = cluster_importance(left, receiver);
    const float total = left_importance + cluster_importance(right, receiver);
    if (total < kTiny) return {0, 0};
    const float left_chance = left_importance < total ? left_importance / total : 1.0F;
    const bool goes_left = decide(left_chance, u);
    link = goes_left ? left.link : right.link;
    chance *= goes_left ? left_chance : 1 - left_chance;
    if (chance < magnified / 1024) {
      u = random.next();
      magnified = chance;
    }
  }
  return {link & ~kLeaf, chance};
}

HD LightCandidate propose_light(const World& world, Proposal proposal, const Receiver& receiver, float2 u,
                                Random& random) {
  LightCandidate candidate = {};
  const uint count = world.distant_lights + world.local_lights;
  if (count == 0) return candidate;
  Choice choice = {};
  if (kBeyondBasic && proposal == Proposal::kUniform) {
    choice.index = random.below(count);
    choice.chance = 1 / float(count);
  } else {
    const bool distant = kBeyondBasic && decide(world.distant_share, u.x);
    const uint first = distant ? 0U : world.distant_lights;
    if (distant || (kBeyondBasic && proposal == Proposal::kPower)) {
      choice = choose(world.light_totals, first, distant ? world.distant_lights : world.local_lights, u.x, random);
    } else {
      choice = choose_from_tree(world, receiver, u.x, random);
    }
    choice.index += first;
    choice.chance *= distant ? world.distant_share : 1 - world.distant_share;
  }
  candidate.sample.light = choice.index;
  candidate.pdf = choice.chance;
  const Light& light = world.lights[choice.index];
  if (light.kind() == LightKind::kEnvironment) {
    candidate.sample.where = sample_environment(world, u, random, candidate.pdf);
  } else if (light.kind() == LightKind::kTriangle) {
    const float area = safe_length(cross(light.first, light.second)) / 2;
    candidate.sample.where = uniform_triangle(u);
    candidate.pdf = area > kTiny ? candidate.pdf / area : 0.0F;
  }
  return candidate;
}

inline constexpr uint kLightTiles = 128;
inline constexpr uint kLightTileSize = 1024;

/// How a path samples lights.
struct LightSampling {
  /// Under `kPower`, candidates drawn afresh each frame. A block of pixels reads one tile of them, which stays in cache
  /// (Wyman and Panteleev 2021).
  Span<LightCandidate> tiles;
  Proposal proposal;
  uint candidates;  ///< at the first bounce

  HD uint candidates_at(uint bounce) const {
    return kBeyondBasic || bounce == 1 ? max(candidates / (bounce * bounce), 1U) : 1U;
  }

  /// `tile` is any number, or `kNone` for a candidate that does not depend on the frame's tiles.
  HD LightCandidate propose(const World& world, const Receiver& receiver, uint tile, float2 u, Random& random) const {
    if (kBeyondBasic && proposal == Proposal::kPower && tile != kNone)
      return tiles[tile % kLightTiles * kLightTileSize + uint(u.x * kLightTileSize)];
    return propose_light(world, proposal, receiver, u, random);
  }

  /// About how densely, in solid angle, the candidates at a bounce cover a light. MIS against BSDF sampling needs only
  /// that both use the same function, so this one spares them the tree: a light is taken to be chosen by power over
  /// squared distance, against a crowd at the lights' typical distance from each other.
  HD float density(const World& world, const Incident& incident, uint bounce) const {
    if (incident.extent == 0) return kFar;
    float chance = incident.chance;
    if (proposal == Proposal::kUniform) chance = 1 / float(world.distant_lights + world.local_lights);
    if (proposal == Proposal::kTree)
      chance = min(chance + chance * world.light_variance / square(incident.distance) / 8, 1.0F);
    return float(candidates_at(bounce)) * chance / max(incident.extent * incident.geometry, 1 / kFar);
  }
};

}  // namespace cistern::kernel
