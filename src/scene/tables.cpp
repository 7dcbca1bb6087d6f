#include "scene/tables.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "kernel/world/microfacet.h"

namespace cistern {
namespace {

using namespace kernel;

float2 integrate_gloss(float cosine, float roughness) {
  constexpr uint kPoints = 512;
  const Ggx facets = {{0, 0, 1}, square(roughness), float3(0), 0};
  const float3 view = {safe_sqrt(1 - square(cosine)), 0, cosine};
  float2 sum = {0, 0};
  for (uint i = 0; i < kPoints; ++i) {
    const auto facet = facets.visible_facet(view, {(float(i) + 0.5F) / kPoints, unit_float(reversebits(i))});
    const auto light = mirror(view, facet);
    const float grazing = schlick(dot(view, facet));
    if (light.z > 0) sum = sum + float2(1 - grazing, grazing) * facets.unshadowed(view, light);
  }
  return sum * (1.0F / kPoints);
}

float2 integrate_sheen(float cosine, float roughness) {
  constexpr uint kSide = 24;
  const float3 view = {safe_sqrt(1 - square(cosine)), 0, cosine};
  float sum = 0;
  // By the square root of the light's cosine, since sheen gathers at the horizon.
  for (uint row = 0; row < kSide; ++row) {
    const float root = (float(row) + 0.5F) / kSide;
    for (uint column = 0; column < kSide; ++column) {
      const auto around = uniform_disc({1 - square(square(root)), (float(column) + 0.5F) / (2 * kSide)});
      sum += sheen_brdf({0, 0, 1}, view, {around.x, around.y, square(root)}, roughness) * 2 * root * square(root);
    }
  }
  return {sum * 2 * kPi / (kSide * kSide), 0};
}

std::vector<float2> with_square(std::vector<float2> table, float2 (*integrate)(float cosine, float roughness)) {
  const size_t first = table.size();
  table.resize(first + size_t{kAlbedoSide} * kAlbedoSide);
  tbb::parallel_for(0U, kAlbedoSide * kAlbedoSide, [&](uint entry) {
    const auto along = [](uint index) { return max(float(index) / (kAlbedoSide - 1), 0.01F); };
    table[first + entry] = integrate(square(along(entry % kAlbedoSide)), along(entry / kAlbedoSide));
  });
  return table;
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

const std::vector<float2>& albedo_table(bool with_sheen) {
  static const auto gloss = with_square({}, integrate_gloss);
  if (!with_sheen) return gloss;
  static const auto both = with_square(gloss, integrate_sheen);
  return both;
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
