#include "io/film/adaptation.h"

#include <algorithm>
#include <random>

#include "io/support.h"

namespace cistern::test {
namespace {

using Metered = std::optional<float>;

/// The exposure at each frame of a film whose metering at each time is `meter(seconds)`.
template <typename Meter>
std::vector<float> follow(int seconds, int fps, const Meter& meter) {
  std::vector<float> shown;
  std::optional<io::Adaptation> state;
  for (int frame = 0; frame <= seconds * fps; ++frame) {
    state = io::adapt(state, meter(float(frame) / float(fps)), 1.0 / fps);
    shown.push_back(state ? state->shown : 0);
  }
  return shown;
}

TEST(Adaptation, NoiseDoesNotMoveIt) {
  std::mt19937 random(1);
  const auto shown = follow(100, 60, [&](float) { return 3 + float(random() % 1000) / 4000; });
  EXPECT_THAT(shown, testing::Each(shown[0]));
}

TEST(Adaptation, BlackFramesHaveNoSay) {
  const auto shown = follow(3, 10, [](float time) { return time >= 1 && time < 2 ? Metered(-7) : Metered(); });
  EXPECT_THAT(std::vector(shown.begin() + 10, shown.end()), testing::Each(-7));
}

TEST(Adaptation, ASceneThatLightsUpIsNotLeftBlownOut) {
  const auto shown = follow(3, 60, [](float time) { return time < 1 ? 12.0F : 0.0F; });
  EXPECT_NEAR(shown.back(), 0, 0.35);
  EXPECT_TRUE(std::ranges::is_sorted(shown, std::greater()));
}

TEST(Adaptation, DarknessLooksDarkForAWhileAtAnyFrameRate) {
  for (const std::size_t fps : {12, 240}) {
    const auto shown = follow(20, int(fps), [](float time) { return time <= 1 ? 0.0F : 6.0F; });
    EXPECT_NEAR(shown[3 * fps], 1, 0.05);
    EXPECT_NEAR(shown.back(), 5.75, 0.01);
  }
}

}  // namespace
}  // namespace cistern::test
