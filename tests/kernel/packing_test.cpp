#include "kernel/math/packing.h"

#include <gtest/gtest.h>

#include <vector>

#include "kernel/draws.h"

namespace cistern::test {
namespace {

using namespace kernel;

TEST(Packing, DirectionsComeBackWithinTheStatedAngle) {
  std::vector<float3> directions = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  Random random = {hash(1)};
  while (directions.size() < 100'000) directions.push_back(any_direction(random));
  for (const float3 direction : directions) {
    ASSERT_LT(length(unpack_direction(pack_direction(direction)) - direction), 0.004F * kPi / 180);
  }
}

TEST(Packing, OnlyTheZeroVectorBecomesZero) {
  EXPECT_EQ(pack_direction(float3(0)), 0);
  EXPECT_EQ(length(unpack_direction(0)), 0);
  EXPECT_NE(pack_direction({-1e-9F, -1e-9F, -1}), 0);
  EXPECT_EQ(pack_direction({0, 1e-20F, 0}), pack_direction({0, 1e20F, 0}));
}

TEST(Packing, CoarseFloatsAreRoundedTowardsZero) {
  Random random = {hash(2)};
  for (uint trial = 0; trial < 10'000; ++trial) {
    const float2 pair = {std::exp(80 * random.next() - 40), -std::exp(80 * random.next() - 40)};
    const float2 back = unpack_coarsely(pack_coarsely(pair.x, pair.y));
    for (const float ratio : {back.x / pair.x, back.y / pair.y}) {
      ASSERT_LE(ratio, 1);
      ASSERT_GE(ratio, 1 - 1.0F / 128);
    }
  }
}

TEST(Basis, IsOrthonormalAndRightHanded) {
  Random random = {hash(3)};
  for (uint trial = 0; trial < 10'000; ++trial) {
    const Basis basis = basis_around(trial == 0 ? float3(0, 0, -1) : any_direction(random));
    ASSERT_LT(length(basis.project(basis.x) - float3(1, 0, 0)), 1e-5F);
    ASSERT_LT(length(cross(basis.z, basis.x) - basis.y), 1e-5F);
  }
}

}  // namespace
}  // namespace cistern::test
