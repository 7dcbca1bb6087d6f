#include <gtest/gtest.h>

#include <map>
#include <optional>

#include "kernel/showroom_frame.h"

// A shift's Jacobian is a ratio of volumes of primary sample space. These are measured here from the directions that
// the BSDF sampler gives, without asking it for any density.
namespace cistern::test {
namespace {

using kernel::Bsdf;
using kernel::Junction;
using kernel::PathSample;

/// Central differences over this step are good to about 0.1%, between rounding and curvature.
constexpr float kStep = 1e-3F;

/// The directions of one lobe as a function of two random numbers. They are zero where another lobe is chosen.
struct Sampler {
  const Bsdf& bsdf;
  uint lobe;

  float3 operator()(float2 u) const {
    if (std::min(u.x, u.y) < 0 || std::max(u.x, u.y) >= 1) return float3(0);
    const auto scatter = bsdf.sample(u, true);
    return scatter.lobe == lobe ? scatter.direction : float3(0);
  }
};

template <typename Map>
std::array<float3, 2> derivatives(const Map& map, float2 u, float step) {
  const auto along = [&](float2 offset) { return (map(u + offset) - map(u - offset)) / (2 * step); };
  return {along({step, 0}), along({0, step})};
}

/// The random numbers that give a direction, by a search over a grid and then Newton's method.
std::optional<float2> invert(const Sampler& sampler, float3 direction) {
  float2 u = {0, 0};
  float best = 1;
  for (uint i = 0; i < 256; ++i) {
    const float2 tried = kernel::sobol_point(i, 0);
    const float miss = length(sampler(tried) - direction);
    if (miss < best) std::tie(best, u) = std::pair(miss, tried);
  }
  for (uint i = 0; i < 12; ++i) {
    const float3 miss = direction - sampler(u);
    if (length(miss) < 1e-5F) return u;
    const auto [first, second] = derivatives(sampler, u, kStep);
    const float3 normal = cross(first, second);
    if (length(normal) == 0) break;
    u = u + float2(dot(cross(miss, second), normal), dot(cross(first, miss), normal)) * (1 / dot(normal, normal));
  }
  return {};
}

/// The area swept per unit of primary sample space about `direction`: on the plane of `normal` at `distance` along it,
/// or without a normal on the unit sphere. It is 0 where the sampler bends too sharply for finite differences.
float swept_area(const Sampler& sampler, float3 direction, float3 normal = float3(0), float distance = 0) {
  const auto u = invert(sampler, direction);
  if (!u) return 0;
  const auto landing = [&](float2 at) {
    const float3 ray = sampler(at);
    return length(normal) == 0 ? ray : ray * (distance * dot(direction, normal) / dot(ray, normal));
  };
  const auto area = [&](float step) {
    const auto [first, second] = derivatives(landing, *u, step);
    return length(cross(first, second));
  };
  return std::abs(area(2 * kStep) / area(kStep) - 1) < 0.002F ? area(kStep) : 0;
}

/// How much of what a shift keeps (x_k, and the direction out of it) a unit of primary sample space covers.
float swept_volume(const kernel::Frame& frame, const PathSample& path, uint pixel) {
  auto [walk, from, is_rough] = replay(frame, path, pixel);
  const Sampler before = {from.bsdf, path.lobes_before()};
  if (path.junction() == Junction::kHitLight) {
    const auto light = incident_light(frame.world, path.light(), from.site.position);
    return swept_area(before, light.direction, light.site.normal, light.distance);
  }
  const float3 direction = walk.leave_for(frame.world, from, path.vertex);
  const auto there = walk.arrive(frame.world);
  const float area = swept_area(before, direction, there.surface.site.normal, there.distance);
  if (path.junction() == Junction::kLitSurface) return area;
  return area * swept_area({there.surface.bsdf, path.lobes_after()}, path.direction());
}

TEST(PathJacobian, AgreesWithFiniteDifferences) {
  constexpr uint kOfEachKind = 150;
  const ShowroomFrame showroom;
  const auto technique = showroom.technique<kernel::PathReuse>();
  std::map<std::pair<Junction, uint>, uint> checked;
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    const PathSample& path = reservoir.sample;
    const kernel::Shift shift = shifted(technique, path, neighbour);
    if (shift.target == 0) continue;
    if (path.junction() == Junction::kSampledLight || path.junction() == Junction::kNothing) {
      ASSERT_FLOAT_EQ(shift.jacobian, 1);
      continue;
    }
    uint& count = checked[{path.junction(), path.lobes_before()}];
    if (count == kOfEachKind) continue;
    const float here = swept_volume(showroom.frame(), path, pixel);
    const float there = swept_volume(showroom.frame(), path, neighbour);
    if (here == 0 || there == 0) continue;
    ++count;
    // Up to four differences of 0.2% each, and as much again for the offsets of rays.
    EXPECT_NEAR(shift.jacobian * there / here, 1, 0.016) << "pixel " << pixel << ", shape " << std::hex << path.shape;
  }
  for (const Junction junction : {Junction::kSurface, Junction::kLitSurface, Junction::kHitLight}) {
    for (const uint lobe : {kernel::kDiffuseLobe, kernel::kReflectionLobe, kernel::kTransmissionLobe}) {
      EXPECT_GT((checked[{junction, lobe}]), 0) << "junction " << int(junction) << ", lobe " << lobe;
    }
  }
}

}  // namespace
}  // namespace cistern::test
