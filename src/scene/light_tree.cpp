#include "scene/light_tree.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <span>

namespace cistern {
namespace {

using namespace kernel;
using Lights = std::span<LightLeaf>;

constexpr size_t kBins = 12;
/// Below this depth, ranges are halved, so that no arrangement of lights makes a descent long.
constexpr uint kDeepest = 32;

float along(float3 a, size_t axis) { return std::array{a.x, a.y, a.z}[axis]; }

struct Group {
  Box box = empty_box();
  double intensity = 0;

  void add(const Group& other) {
    box = box_around(box, other.box);
    intensity += other.intensity;
  }
  /// Importance is misjudged within a cluster's reach, in proportion to its intensity.
  double cost() const { return intensity * dot(box.high - box.low, box.high - box.low); }
};

/// Reorders the lights into two groups, and returns the size of the first.
size_t split(Lights lights, uint depth) {
  Group centres;
  for (const auto& [light, index] : lights) centres.add({{light.centre, light.centre}});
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
    for (const auto& [light, index] : lights) {
      below[bin_of(light, axis)].add(
          {{light.centre - float3(light.radius), light.centre + float3(light.radius)}, light.intensity});
    }
    auto above = below;
    for (size_t bin = 1; bin < kBins; ++bin) {
      below[bin].add(below[bin - 1]);
      above[kBins - 1 - bin].add(above[kBins - bin]);
    }
    for (size_t bin = 1; bin < kBins; ++bin) {
      if (below[bin - 1].box.is_empty() || above[bin].box.is_empty()) continue;
      const double cost = below[bin - 1].cost() + above[bin].cost();
      if (cost < least_cost) std::tie(least_cost, best_axis, best_bin) = std::tuple(cost, axis, bin);
    }
  }
  if (best_bin == 0) return lights.size() / 2;
  const auto is_below = [&](const LightLeaf& light) { return bin_of(light.bound, best_axis) < best_bin; };
  return std::ranges::partition(lights, is_below).begin() - lights.begin();
}

/// Merging two bounds at a time, which is all that a refit can do, leaves them looser than their lights need.
LightBound tightened(LightBound bound, Lights lights) {
  bound.radius = bound.spread = 0;
  for (const auto& [light, index] : lights) {
    bound.radius = std::max(bound.radius, length(light.centre - bound.centre) + light.radius);
    bound.spread = std::max(bound.spread, length(light.axis - bound.axis) + light.spread);
  }
  return bound;
}

/// Fills `tree[node]`. The 2n - 2 clusters below it go from `first_below` on.
LightBound build(Lights lights, std::vector<LightCluster>& tree, uint node, uint first_below, uint depth) {
  if (lights.size() == 1) {
    tree[node] = cluster_of(lights[0].bound, lights[0].index | kLeaf);
    return lights[0].bound;
  }
  const auto count = uint(split(lights, depth));
  std::array<LightBound, 2> halves = {};
  const auto left = [&] { halves[0] = build(lights.first(count), tree, first_below, first_below + 2, depth + 1); };
  const auto right = [&] {
    halves[1] = build(lights.subspan(count), tree, first_below + 1, first_below + 2 * count, depth + 1);
  };
  if (lights.size() > 1024) {
    tbb::parallel_invoke(left, right);
  } else {
    left();
    right();
  }
  const LightBound bound = tightened(bound_around(halves[0], halves[1]), lights);
  tree[node] = cluster_of(bound, first_below);
  return bound;
}

}  // namespace

std::vector<LightCluster> build_light_tree(std::vector<LightLeaf> lights) {
  if (lights.empty()) return {};
  std::vector<LightCluster> tree(2 * lights.size() - 1);
  build(lights, tree, 0, 1, 0);
  return tree;
}

std::vector<LightCluster> rooted_at(uint root, std::vector<LightCluster> tree) {
  for (LightCluster& cluster : tree) cluster.link += (cluster.link & kLeaf) == 0 ? root : 0;
  return tree;
}

}  // namespace cistern
