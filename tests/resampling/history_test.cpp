#include "resampling/toy_frames.h"
#include "support/statistics.h"

namespace cistern::test {
namespace {

/// A sample is the number of the frame that drew it. All are equally good, and the integrand is 1 for a fresh one, so a
/// pixel shows the share that history leaves to the present frame.
struct Ages : Toy<uint> {
  uint frame;

  [[nodiscard]] kernel::Trial shift(uint sample, uint /*pixel*/, Detour& /*detour*/) const {
    return {{float3(sample == frame ? 1 : 0), 1, 1}, {}};
  }

  [[nodiscard]] State begin(uint /*pixel*/) const {
    State state = {};
    state.draw.candidates.offer(float3(1), 1, 1);
    state.draw.candidates.held.sample = frame;
    return state;
  }

  static uint moved(uint sample, uint /*pixel*/, float /*jacobian*/) { return sample; }
  static bool takes_detour(uint /*sample*/) { return false; }
  static uint origin(uint sample) { return sample; }
};

/// Whether the frame that follows `earlier` others gives its own samples this share.
testing::AssertionResult has_fresh_share(double share, const ReusePlan& plan, uint earlier) {
  ToyFrames<Ages> frames({16, 16}, plan);
  return converges_to({share}, 0.05, [&](uint seed) {
    Mean fresh;
    for (uint frame = 0; frame <= earlier; ++frame) {
      const Ages now = {{}, frame};
      const auto estimates = frames.run({now, now, {{}, frame - 1}, {}}, frame, seed);
      if (frame < earlier) continue;
      for (const float3& estimate : estimates) fresh.add(estimate.x);
    }
    return Values{fresh.value()};
  });
}

ReusePlan temporal_plan(float cap, uint rounds) {
  ReusePlan plan;
  plan.temporal = true;
  plan.cap = cap;
  plan.rounds = rounds;
  plan.neighbours = 4;
  plan.radius = 3;
  return plan;
}

TEST(History, GainsOneInConfidenceEachFrameUpToTheCap) {
  for (const bool rgb_weights : {true, false}) {
    ReusePlan plan = temporal_plan(4, 0);
    plan.rgb_weights = rgb_weights;
    for (const uint earlier : {0, 1, 3, 4, 9}) {
      EXPECT_TRUE(has_fresh_share(1.0 / (1 + std::min(earlier, 4U)), plan, earlier)) << "after " << earlier;
    }
  }
}

TEST(History, TakenBeforeSpatialReuseKnowsNothingOfNeighbours) {
  for (const uint rounds : {1, 2, 3}) {
    ReusePlan plan = temporal_plan(20, rounds);
    plan.history_before_spatial = true;
    EXPECT_TRUE(has_fresh_share(1.0 / 3, plan, 2)) << rounds << " rounds";
  }
}

TEST(History, TakenAfterSpatialReuseReachesTheCapAtOnce) {
  for (const uint rounds : {1, 2, 3}) {
    ReusePlan plan = temporal_plan(2, rounds);
    plan.history_before_spatial = false;
    plan.pairing = false;  // so that every pixel finds a partner
    EXPECT_TRUE(has_fresh_share(1.0 / 3, plan, 1)) << rounds << " rounds";
  }
}

}  // namespace
}  // namespace cistern::test
