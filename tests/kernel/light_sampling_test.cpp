#include <numeric>

#include "kernel/draws.h"
#include "kernel/world/light_proposal.h"
#include "scene/compiled_scene.h"
#include "support/names.h"
#include "support/scenes.h"
#include "support/statistics.h"

namespace cistern::test {
namespace {

using kernel::kPi;
using kernel::LightKind;
using kernel::Proposal;
using kernel::Random;

/// Each light's domain is cut into this many cells each way. Those of the environment lie within its texels, so the
/// density is constant in every cell.
constexpr size_t kSide = 8;
constexpr size_t kCells = kSide * kSide;

const std::array<kernel::Receiver, 3> kReceivers = {
    {{{0, 0, 0}, {0, 1, 0}}, {{5, 1, -4}, {-1, 0, 0}}, {{-2, -3, 1}, {0, 0, 0}}}};

/// Lamps of many sizes that face all ways, points and spots, a sun and an uneven environment.
Scene scattered_lights() {
  Scene scene;
  Random random = {kernel::hash(1)};
  const auto anywhere = [&](float distance) {
    const float3 point = any_direction(random) * distance;
    return Vec3{point.x, point.y, point.z};
  };
  for (uint i = 0; i < 8; ++i) {
    Material material = lamp({1 + float(i), 2, 1});
    material.double_sided = i % 3 == 0;
    Transform transform = kIdentity;
    transform[0] = i % 2 == 0 ? 1 : -1;
    const std::array shape = {anywhere(2.5F), anywhere(0.2F + float(i) / 16), anywhere(0.4F)};
    shapes::add(scene, shapes::quad(shape[0], shape[1], shape[2]), material, {transform});
    const std::array aim = {anywhere(3), anywhere(2)};
    scene.lights.push_back(
        {i < 3 ? LightType::kPoint : LightType::kSpot, shapes::looking_at(aim[0], aim[1]), {2, 3, 1}});
  }
  scene.lights.push_back({LightType::kDirectional, shapes::looking_at({1, 2, 0}, {0, 0, 0}), {0.2F, 0.2F, 0.2F}});
  scene.environment = Image{4, 4, {}};
  for (uint i = 0; i < 16; ++i)
    scene.environment->pixels.push_back({i == 6 ? 2.0F : 0.0F, 0.1F * random.next(), 0.01F});
  return scene;
}

double cell_measure(const kernel::Light& light, size_t cell) {
  if (light.kind() == LightKind::kTriangle) return length(cross(light.first, light.second)) / 2 / kCells;
  if (light.kind() != LightKind::kEnvironment) return 1;
  const size_t row = cell / kSide;
  return 2 * kPi / kSide * (std::cos(kPi * double(row) / kSide) - std::cos(kPi * double(row + 1) / kSide));
}

class LightProposals : public testing::TestWithParam<Proposal> {
 protected:
  kernel::LightCandidate propose(const kernel::Receiver& receiver, Random& random) const {
    return propose_light(world, GetParam(), receiver, any_pair(random), random);
  }

  [[nodiscard]] double irradiance(const kernel::Receiver& receiver, const kernel::LightSample& sample) const {
    const auto incident = incident_light(world, sample, receiver.position);
    const float cosine = length(receiver.normal) > 0 ? std::max(dot(receiver.normal, incident.direction), 0.0F) : 1;
    return brightness(incident.radiance) * incident.geometry * cosine;
  }

  CompiledScene compiled = compile(scattered_lights());
  kernel::World world = compiled.host_world();
};

TEST_P(LightProposals, FollowTheDensityThatTheyReport) {
  for (const kernel::Receiver& receiver : kReceivers) {
    Values counts(compiled.lights.size() * kCells + 1);  // the last is for no candidate
    Values chances(counts.size());
    Random random = {kernel::hash(2)};
    for (uint i = 0; i < 300'000; ++i) {
      const auto [sample, pdf] = propose(receiver, random);
      const kernel::Light& light = compiled.lights.at(sample.light);
      const size_t cell =
          cell_of(light.kind() == LightKind::kTriangle ? unfold_triangle(sample.where) : sample.where, kSide);
      const size_t index = pdf > 0 ? sample.light * kCells + cell : counts.size() - 1;
      counts[index] += 1;
      // A mean, since rounding can put a sample on the edge of the next texel.
      chances[index] += (pdf * cell_measure(light, cell) - chances[index]) / counts[index];
    }
    chances.back() = 1 - std::accumulate(chances.begin(), chances.end(), 0.0);
    EXPECT_TRUE(fits(counts, chances));
  }
}

TEST_P(LightProposals, MissNoLightThatReachesTheReceiver) {
  for (const kernel::Receiver& receiver : kReceivers) {
    Values by_light(compiled.lights.size());
    Random random = {kernel::hash(3)};
    for (uint i = 0; i < 100'000; ++i) {
      const auto [sample, pdf] = propose(receiver, random);
      if (pdf > 0) by_light[sample.light] += 1;
    }
    // A light that gives a hundredth of the irradiance is drawn hundreds of times by any sensible proposal.
    for (uint light = 0; light < by_light.size(); ++light) {
      if (irradiance(receiver, {light, {0.33F, 0.33F}}) < 0.01) continue;
      EXPECT_GT(by_light[light], 0) << "light " << light;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, LightProposals, testing::Values(Proposal::kUniform, Proposal::kPower, Proposal::kTree),
                         named("Uniform", "Power", "Tree"));

TEST(Environment, CoordinatesAndDirectionsAreInverses) {
  Random random = {kernel::hash(4)};
  for (uint i = 0; i < 10'000; ++i) {
    const float3 direction = any_direction(random);
    ASSERT_LT(length(kernel::environment_direction(environment_coordinates(direction)) - direction), 1e-5F);
  }
}

}  // namespace
}  // namespace cistern::test
