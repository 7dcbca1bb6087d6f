#include "scene/tables.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "kernel/world/microfacet.h"

namespace cistern {
namespace {

using namespace kernel;

float2 integrate_albedo(float cosine, float roughness) {
  constexpr uint kPoints = 512;
  const Ggx facets = {{0, 0, 1}, square(roughness)};
  const float3 view = {safe_sqrt(1 - square(cosine)), 0, cosine};
  float2 sum = {0, 0};
  for (uint i = 0; i < kPoints; ++i) {
    const auto facet = facets.visible_facet(view, {(float(i) + 0.5F) / kPoints, unit_float(reversebits(i))});
    const float light = mirror(view, facet).z;
    const float grazing = schlick(dot(view, facet));
    if (light > 0) sum = sum + float2(1 - grazing, grazing) * facets.unshadowed(cosine, light);
  }
  return sum * (1.0F / kPoints);
}

}  // namespace

const std::vector<float>& srgb_table() {
  static const auto table = [] {
    std::vector<float> values(256);
    for (size_t byte = 0; byte < values.size(); ++byte) {
      const double encoded = double(byte) / 255;
      values[byte] = float(encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
    }
    return values;
  }();
  return table;
}

const std::vector<float2>& albedo_table() {
  static const auto table = [] {
    std::vector<float2> values(size_t{kAlbedoSide} * kAlbedoSide);
    tbb::parallel_for(0U, uint(values.size()), [&](uint entry) {
      const auto along = [](uint index) { return max(float(index) / (kAlbedoSide - 1), 0.01F); };
      values[entry] = integrate_albedo(square(along(entry % kAlbedoSide)), along(entry / kAlbedoSide));
    });
    return values;
  }();
  return table;
}

void write_distribution(std::span<const double> weights, uint* totals) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto count = uint(weights.size());
  double running = 0;
  for (uint i = 0; i < count; ++i) {
    running += weights[i];
    const double share = total > 0 ? running / total : double(i + 1) / count;
    totals[i] = i + 1 + uint(share * (kDistributionTotal - count));
  }
}

}  // namespace cistern
