#include "kernel/resampling/reservoir.h"

#include "kernel/resampling/mis.h"
#include "support/statistics.h"

namespace cistern::kernel {
namespace {

TEST(Reservoir, HoldsEachCandidateInProportionToItsWeight) {
  const test::Values chances = {0, 0.05, 0.4, 0, 0.25, 0.01, 0.29};
  for (const double scale : {1e-12, 1.0, 1e12}) {
    test::Values counts(chances.size());
    for (uint trial = 0; trial < 100'000; ++trial) {
      Resampler<uint> resampler = {};
      resampler.selection.random.state = hash(trial);
      for (uint i = 0; i < chances.size(); ++i) {
        if (resampler.offer(float3(1), float(i + 1), float(scale * chances[i] / (i + 1)))) resampler.held.sample = i;
      }
      counts[resampler.held.sample] += 1;
    }
    EXPECT_TRUE(test::fits(counts, chances)) << "at scale " << scale;
    EXPECT_EQ(counts[0] + counts[3], 0);
  }
}

TEST(Reservoir, WeighsItsSampleByTheSumOverItsTarget) {
  Resampler<uint> resampler = {};
  resampler.offer(float3(1), 2, 3);
  resampler.offer(float3(1), 5, 4);
  const auto reservoir = resampler.result(1);
  EXPECT_FLOAT_EQ(reservoir.weight * reservoir.target, 26);
}

TEST(Reservoir, KeepsItsConfidenceWhenEmpty) {
  Resampler<uint> resampler = {};
  EXPECT_FALSE(resampler.offer(float3(1), 0, 1));
  EXPECT_FALSE(resampler.offer(float3(1), 1, 0));
  EXPECT_EQ(resampler.result(3).weight, 0);
  EXPECT_EQ(resampler.result(3).confidence, 3);
}

TEST(PairwiseMis, SumsToOneWhateverTheConfidencesAndTargets) {
  const Pairwise all = {2, 1 + 7 + 20};
  float sum = all.uncontested();
  for (const auto& [confidence, target] : {std::pair(1.0F, 3.0F), {7.0F, 0.0F}, {20.0F, 0.01F}}) {
    sum += all.won_by_canonical(confidence, 0.5F, target) + all.kept_by_other(confidence, 0.5F, target);
  }
  EXPECT_FLOAT_EQ(sum, 1);
}

}  // namespace
}  // namespace cistern::kernel
