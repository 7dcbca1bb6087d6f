#include "resampling/intervals.h"
#include "support/names.h"
#include "support/statistics.h"

namespace cistern::test {
namespace {

using kernel::Weighting;

constexpr kernel::PixelGrid kGrid = {24, 16};
constexpr uint kFrames = 3;

/// Sets a few pixels apart in depth, so that partners go missing, and moves or drops each pixel's history.
void disturb(Workspace& work) {
  for (uint pixel = 0; pixel < work.guides.count; pixel += 5) work.guides.data[pixel].depth = 2;
  for (uint pixel = 0; pixel < work.history.count; ++pixel) {
    work.history.data[pixel] = pixel % 7 == 0 ? kernel::kNone : pixel / 2;
  }
}

/// For each kind of interval and each channel, the mean of the estimate over the integral. Kinds are kept apart, since
/// what one loses another could gain.
Values ratios(const Intervals& technique, std::span<const float3> estimates) {
  Values sums(3 * kIntervals.size());
  Values counts(kIntervals.size());
  for (uint pixel = 0; pixel < estimates.size(); ++pixel) {
    const size_t kind = technique.kind(pixel);
    const float3 ratio = estimates[pixel] / kIntervals[kind].integral();
    sums[3 * kind] += ratio.x;
    sums[3 * kind + 1] += ratio.y;
    sums[3 * kind + 2] += ratio.z;
    counts[kind] += 1;
  }
  for (size_t i = 0; i < sums.size(); ++i) sums[i] /= counts[i / 3];
  return sums;
}

/// Whether E[f W] = ∫ f and E[Σw] = ∫ p̂ in the last frame.
testing::AssertionResult is_unbiased(const ReusePlan& plan, bool stand_in = false) {
  ToyFrames<Intervals> frames(kGrid, plan);
  disturb(frames.workspace());
  return converges_to(Values(3 * kIntervals.size(), 1), 0.04, [&](uint seed) {
    Values last;
    for (uint frame = 0; frame < (plan.temporal ? kFrames : 1); ++frame) {
      const Intervals now = {{}, seed, frame, stand_in};
      Stages<Intervals> stages = {now, now, {{}, seed, frame - 1, stand_in}, {}};
      if (stand_in) stages.shade = {{}, seed, frame, false};
      last = ratios(now, frames.run(stages, frame, seed));
    }
    return last;
  });
}

ReusePlan plan_of(Weighting weighting, bool temporal, uint rounds) {
  ReusePlan plan;
  plan.weighting = weighting;
  plan.temporal = temporal;
  plan.rounds = rounds;
  plan.neighbours = 3;
  plan.radius = 4;
  return plan;
}

TEST(Reuse, MixedProposalsAloneAreUnbiased) { EXPECT_TRUE(is_unbiased(plan_of(Weighting::kPairwise, false, 0))); }

TEST(Reuse, WeighingByConfidenceAloneIsBiased) {
  EXPECT_FALSE(is_unbiased(plan_of(Weighting::kConfidence, true, 0)));
  EXPECT_FALSE(is_unbiased(plan_of(Weighting::kConfidence, false, 1)));
}

class UnbiasedReuse : public testing::TestWithParam<Weighting> {};

TEST_P(UnbiasedReuse, OverTime) { EXPECT_TRUE(is_unbiased(plan_of(GetParam(), true, 0))); }

TEST_P(UnbiasedReuse, OverSpaceWithEverySpeedUpOnAndOff) {
  ReusePlan plan = plan_of(GetParam(), false, 1);
  for (uint options = 0; options < 8; ++options) {
    plan.pairing = (options & 1U) != 0;
    plan.compaction = plan.sorts = (options & 2U) != 0;
    plan.rgb_weights = (options & 4U) != 0;
    EXPECT_TRUE(is_unbiased(plan)) << "pairing " << plan.pairing << ", compaction " << plan.compaction
                                   << ", RGB weights " << plan.rgb_weights;
  }
}

TEST_P(UnbiasedReuse, ThroughChainedRoundsWithHistoryBeforeOrAfter) {
  for (const uint rounds : {1, 2}) {
    for (const bool before : {false, true}) {
      ReusePlan plan = plan_of(GetParam(), true, rounds);
      plan.history_before_spatial = before;
      plan.pairing = rounds == 1;
      plan.compaction = before;
      EXPECT_TRUE(is_unbiased(plan)) << rounds << " rounds, history before " << before;
    }
  }
}

TEST_P(UnbiasedReuse, WhenOnlyShadingKnowsTheIntegrand) {
  EXPECT_TRUE(is_unbiased(plan_of(GetParam(), true, 1), true));
}

INSTANTIATE_TEST_SUITE_P(Weightings, UnbiasedReuse,
                         testing::Values(Weighting::kPairwise, Weighting::kBalance, Weighting::kSupport),
                         named("Pairwise", "Balance", "Support"));

}  // namespace
}  // namespace cistern::test
