#include "kernel/resampling/neighbours.h"

#include <gtest/gtest.h>

#include <set>

#include "kernel/pass/neighbour.h"
#include "render/pairing.h"

namespace cistern::kernel {
namespace {

TEST(Pairing, IsItsOwnInverseInEveryVariant) {
  for (const float radius : {1.0F, 3.0F, 30.0F, 120.0F}) {
    const auto table = pairing_table(radius);
    // Variants are translations and reflections. This many cover each reflection several times.
    for (uint variant = 0; variant < 32; ++variant) {
      uint paired = 0;
      for (uint pixel = 0; pixel < 300 * 40; ++pixel) {
        const int2 at = {int(pixel % 300), int(pixel / 300 * 7)};
        const int2 out = paired_offset({table.data()}, at, hash(variant, 0));
        const int2 back = paired_offset({table.data()}, {at.x + out.x, at.y + out.y}, hash(variant, 0));
        ASSERT_TRUE(back.x == -out.x && back.y == -out.y) << "radius " << radius << ", variant " << variant;
        ASSERT_LE(std::hypot(out.x, out.y), radius + 1);
        if (out.x != 0 || out.y != 0) ++paired;
      }
      EXPECT_GT(paired, 300 * 40 * 3 / 4) << "most pixels should have a partner";
    }
  }
}

TEST(Pairing, PartnersChooseEachOtherAtEveryStride) {
  NeighbourPass pass = {};
  pass.pairing = {pairing_table(3).data()};
  for (const int stride : {1, 2, 3, 16}) {
    pass.stride = stride;
    for (int pixel = 0; pixel < 100 * 100; ++pixel) {
      const int2 at = {100 + pixel % 100, 100 + pixel / 100};
      const int2 back = pass.mutual_partner(pass.mutual_partner(at, 1), 1);
      ASSERT_TRUE(back.x == at.x && back.y == at.y) << "stride " << stride;
    }
  }
}

TEST(Guides, PartnersAgreeOnWhetherTheyAreAlike) {
  Random random = {hash(1)};
  const auto any_guide = [&] {
    return Guide{pack_direction({random.next(), random.next(), 1}), 1 + random.next() / 4, 0};
  };
  std::set<bool> answers;
  for (uint trial = 0; trial < 10'000; ++trial) {
    const Guide one = any_guide();
    const Guide other = any_guide();
    ASSERT_EQ(are_alike(one, other), are_alike(other, one));
    answers.insert(are_alike(one, other));
  }
  EXPECT_EQ(answers.size(), 2);
}

TEST(Guides, APixelWithoutADomainIsLikeNoOther) {
  EXPECT_FALSE(are_alike({}, {}));
  EXPECT_FALSE(are_alike({0, 1, 0}, {pack_direction({0, 0, 1}), 1, 0}));
}

TEST(PixelGrid, NumbersEachPixelOnceAndNoneOutside) {
  const PixelGrid grid = {19, 11};
  for (int row = -1; row <= 11; ++row) {
    for (int column = -1; column <= 19; ++column) {
      const uint pixel = grid.pixel(column, row);
      ASSERT_EQ(pixel < grid.count(), column >= 0 && column < 19 && row >= 0 && row < 11);
      if (pixel == kNone) continue;
      EXPECT_EQ(grid.position(pixel).x, column);
      EXPECT_EQ(grid.position(pixel).y, row);
    }
  }
}

}  // namespace
}  // namespace cistern::kernel
