#include "scene/light_tree.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <span>

namespace cistern {
namespace {

using namespace kernel;
using Lights = std::span<LightBound>;

constexpr size_t kBins = 12;
/// Below this depth, ranges are halved, so that no arrangement of lights makes a descent long.
constexpr uint kDeepest = 32;

float along(float3 a, size_t axis) { return std::array{a.x, a.y, a.z}[axis]; }

struct Group {
  Box box = {float3(kFar), float3(-kFar)};
  double intensity = 0;

  void add(const Group& other) {
    box = {min(box.low, other.box.low), max(box.high, other.box.high)};
    intensity += other.intensity;
  }
  bool is_empty() const { return box.low.x > box.high.x; }
  /// Importance is misjudged within a cluster's reach, in proportion to its intensity.
  double cost() const { return intensity * dot(box.high - box.low, box.high - box.low); }
};

/// Reorders the lights into two groups, and returns the size of the first.
size_t split(Lights lights, uint depth) {
  Group centres;
  for (const LightBound& light : lights) centres.add({{light.centre, light.centre}});
  const auto extent = centres.box.high - centres.box.low;
  const auto bin_of = [&](const LightBound& light, size_t axis) {
    const float place = along(light.centre - centres.box.low, axis) / std::max(along(extent, axis), kTiny);
    return std::min(size_t(place * kBins), kBins - 1);
  };

  double least_cost = HUGE_VAL;
  size_t best_axis = 0;
  size_t best_bin = 0;
  for (size_t axis = 0; axis < 3 && depth < kDeepest && lights.size() > 2; ++axis) {
    std::array<Group, kBins> below;
    for (const LightBound& light : lights) {
      below[bin_of(light, axis)].add(
          {{light.centre - float3(light.radius), light.centre + float3(light.radius)}, light.intensity});
    }
    auto above = below;
    for (size_t bin = 1; bin < kBins; ++bin) {
      below[bin].add(below[bin - 1]);
      above[kBins - 1 - bin].add(above[kBins - bin]);
    }
    for (size_t bin = 1; bin < kBins; ++bin) {
      if (below[bin - 1].is_empty() || above[bin].is_empty()) continue;
      const double cost = below[bin - 1].cost() + above[bin].cost();
      if (cost < least_cost) std::tie(least_cost, best_axis, best_bin) = std::tuple(cost, axis, bin);
    }
  }
  if (best_bin == 0) return lights.size() / 2;
  const auto is_below = [&](const LightBound& light) { return bin_of(light, best_axis) < best_bin; };
  return std::partition(lights.begin(), lights.end(), is_below) - lights.begin();
}

/// Stores a cluster's axis, and the spread that `spread_around` asks for once that is rounded.
template <typename Spread>
void set_directions(LightCluster& cluster, float3 axis, Spread spread_around) {
  cluster.axis_xy = pack_coarsely(axis.x, axis.y);
  const auto xy = unpack_coarsely(cluster.axis_xy);
  const float spread = spread_around(float3(xy.x, xy.y, unpack_coarsely(pack_coarsely(axis.z, 0)).x));
  cluster.axis_z_and_spread = pack_coarsely(axis.z, spread + std::abs(spread) / 64);
}

LightCluster cluster_of(Lights lights) {
  double total = 0;
  for (const LightBound& light : lights) total += light.intensity;
  LightCluster cluster = {lights[0].centre, 0, 0, 0, float(total), 0};
  auto axis = float3(0);
  auto offset = float3(0);
  for (const LightBound& light : lights) {
    const float weight = total > 0 ? float(light.intensity / total) : 0;
    offset += (light.centre - cluster.centre) * weight;
    axis += light.axis * weight;
  }
  cluster.centre += offset;
  for (const LightBound& light : lights) {
    cluster.radius = std::max(cluster.radius, length(light.centre - cluster.centre) + light.radius);
  }

  if (lights.size() == 1 && lights[0].cosine > 0) {
    // A lone spot: from 1 on its axis to 0 at its cone. In a crowd it is known only to shine forwards.
    const float ramp = 1 / std::max(1 - lights[0].cosine, 1e-3F);
    set_directions(cluster, axis * ramp,
                   [&](float3 stored) { return length(stored - axis * ramp) - lights[0].cosine * ramp; });
    return cluster;
  }
  set_directions(cluster, axis, [&](float3 stored) {
    float spread = 0;
    for (const LightBound& light : lights) {
      spread = std::max(spread, length(light.axis - stored) + (largest(abs(light.axis)) == 0 ? 1.0F : 0.0F));
    }
    return spread;
  });
  return cluster;
}

/// Fills `tree[node]`. The 2n - 2 clusters below it go from `first_below` on.
void build(Lights lights, std::vector<LightCluster>& tree, uint node, uint first_below, uint depth) {
  tree[node] = cluster_of(lights);
  tree[node].link = lights.size() == 1 ? lights[0].index | kLeaf : first_below;
  if (lights.size() == 1) return;
  const auto count = uint(split(lights, depth));
  const auto left = [&] { build(lights.first(count), tree, first_below, first_below + 2, depth + 1); };
  const auto right = [&] { build(lights.subspan(count), tree, first_below + 1, first_below + 2 * count, depth + 1); };
  if (lights.size() > 1024) return tbb::parallel_invoke(left, right);
  left();
  right();
}

}  // namespace

std::vector<LightCluster> build_light_tree(std::vector<LightBound> lights) {
  if (lights.empty()) return {};
  std::vector<LightCluster> tree(2 * lights.size() - 1);
  build(lights, tree, 0, 1, 0);
  return tree;
}

}  // namespace cistern
