#include "kernel/math/sampling.h"

#include <set>

#include "kernel/draws.h"
#include "scene/tables.h"
#include "support/statistics.h"

namespace cistern::test {
namespace {

using namespace kernel;

constexpr uint kDraws = 100'000;

/// `draw` undoes a sampler's density in closed form, which must leave its points uniform in the unit square.
testing::AssertionResult is_uniform(const std::function<float2(Random&)>& draw) {
  constexpr size_t kSide = 12;
  Values counts(kSide * kSide);
  Random random = {hash(1)};
  for (uint i = 0; i < kDraws; ++i) counts[cell_of(draw(random), kSide)] += 1;
  return fits(counts, Values(counts.size(), 1.0 / double(counts.size())));
}

/// Whether each of the 2^`bits` boxes of every shape holds one point.
bool is_net(uint bits, const std::function<float2(uint)>& point) {
  for (uint across = 0; across <= bits; ++across) {
    std::set<std::pair<uint, uint>> boxes;
    for (uint i = 0; i < 1U << bits; ++i) {
      boxes.emplace(uint(point(i).x * float(1U << across)), uint(point(i).y * float(1U << (bits - across))));
    }
    if (boxes.size() != 1U << bits) return false;
  }
  return true;
}

TEST(Random, GivesIndependentUniformNumbers) { EXPECT_TRUE(is_uniform(any_pair)); }

TEST(Sobol, EachAlignedRunIsANet) {
  for (uint bits = 1; bits <= 9; ++bits) {
    for (const uint run : {0, 1, 77}) {
      EXPECT_TRUE(is_net(bits, [&](uint i) { return sobol_point((run << bits) + i, hash(bits, run)); }));
    }
  }
}

TEST(Sobol, EachPointIsUniformOverSeeds) {
  for (const uint index : {0, 1, 1000}) {
    EXPECT_TRUE(is_uniform([&](Random& random) { return sobol_point(index, random.bits()); })) << index;
  }
}

TEST(Sequence, IsStratifiedOverFramesAndCandidates) {
  EXPECT_TRUE(is_net(6, [](uint frame) { return pixel_sequence(5, 9, frame).point(Use::kScatter, 2); }));
  EXPECT_TRUE(is_net(6, [](uint i) { return pixel_sequence(5, 9, i / 8).point(Use::kLight, 1, i % 8, 8); }));
}

TEST(Sequence, UsesBouncesAndPixelsAreIndependent) {
  const auto is_independent = [](Use use, uint bounce, uint pixel) {
    return is_uniform([&](Random& random) {
      const uint run = random.bits();
      return float2(pixel_sequence(run, 0, 3).point(Use::kScatter, 1).x,
                    pixel_sequence(run, pixel, 3).point(use, bounce).x);
    });
  };
  EXPECT_TRUE(is_independent(Use::kLight, 1, 0));
  EXPECT_TRUE(is_independent(Use::kScatter, 2, 0));
  EXPECT_TRUE(is_independent(Use::kScatter, 1, 1));
}

TEST(Samplers, TheDiscIsUniform) {
  EXPECT_TRUE(is_uniform([](Random& random) {
    const float2 point = uniform_disc(any_pair(random));
    return float2(square(point.x) + square(point.y), turn_of({point.x, point.y, 0}));
  }));
}

TEST(Samplers, TheHemisphereFollowsTheCosine) {
  EXPECT_TRUE(is_uniform([](Random& random) {
    const float3 direction = cosine_hemisphere(any_pair(random));
    return float2(direction.z * length(direction) * std::abs(direction.z), turn_of(direction));
  }));
}

TEST(Samplers, TheTriangleIsUniform) {
  EXPECT_TRUE(is_uniform([](Random& random) { return unfold_triangle(uniform_triangle(any_pair(random))); }));
}

TEST(Samplers, ADecisionLeavesItsNumberUniform) {
  EXPECT_TRUE(is_uniform([](Random& random) {
    float u = random.next();
    const float side = decide(0.25F, u) ? random.next() / 4 : 0.25F + 0.75F * random.next();
    return float2(side, u);
  }));
}

TEST(Samplers, ADistributionFollowsItsWeightsAndLeavesItsNumberUniform) {
  constexpr size_t kParts = 4;
  const Values weights = {3, 0, 0.5, 10, 0.25, 6, 0.25};
  std::vector<uint> totals(1 + weights.size());
  write_distribution(weights, &totals[1]);
  Values chances;
  for (const double weight : weights) chances.insert(chances.end(), kParts, weight / 20 / kParts);

  Values counts(chances.size());
  Random random = {hash(2)};
  for (uint i = 0; i < kDraws; ++i) {
    float u = random.next();
    const Choice choice = choose({totals.data()}, 1, uint(weights.size()), u, random);
    ASSERT_NEAR(choice.chance, weights.at(choice.index) / 20, 1e-6);
    counts[choice.index * kParts + size_t(u * kParts)] += 1;
  }
  EXPECT_TRUE(fits(counts, chances));
}

}  // namespace
}  // namespace cistern::test
