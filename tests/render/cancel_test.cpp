#include <gmock/gmock.h>

#include <thread>

#include "render/devices.h"
#include "render/refusal.h"
#include "support/moving_scenes.h"

namespace cistern::test {
namespace {

TEST_P(OnDevice, ARendererGivesTheSameImageAfterWorkIsCancelledAtAnyPoint) {
  Renderer renderer(showroom_with_moving_lights(), GetParam());
  Settings settings = small_settings(Method::kPt, 8);
  const Image before = renderer.render(settings).image;
  Settings with_trial = settings;
  with_trial.fallback = true;
  with_trial.warmup = 0;
  with_trial.samples = 64;
  for (const int calls : {1, 4, 23}) {
    int left = 0;
    const auto cancel = [&](double /*done*/) {
      if (--left == 0) renderer.cancel();
    };
    const auto ignore = [](std::uint32_t /*number*/, const Image& /*image*/) {};
    const std::vector<std::function<void()>> works = {
        [&] { renderer.render(with_trial, cancel); },
        [&] { renderer.render_frames(settings, {5, 50}, ignore, cancel); },
        [&] { verify(renderer, settings, {}, cancel); }};
    for (const auto& work : works) {
      left = calls;
      EXPECT_THROW(work(), Cancelled);
      EXPECT_EQ(left, 0);
      renderer.cancel();  // with nothing to cancel
      EXPECT_EQ(renderer.render(settings).image.pixels, before.pixels);
    }
  }
}

TEST(Cancel, WorksFromAnotherThreadWhereOtherCallsAreRefused) {
  Renderer renderer(showroom(), DeviceKind::kCpu);
  Settings settings = small_settings(Method::kDi, 4);
  settings.samples = 1'000'000'000;
  std::string refusal;
  std::jthread other;
  const auto start_other = [&](double /*done*/) {
    if (other.joinable()) return;
    other = std::jthread([&] {
      refusal = refusal_of([&] { renderer.set_light(0, {}); });
      renderer.cancel();
    });
  };
  EXPECT_THROW(renderer.render(settings, start_other), Cancelled);
  other.join();
  EXPECT_THAT(refusal, testing::HasSubstr("busy"));
}

TEST(Progress, NeverFallsEndsAt1AndPassesOnWhatItThrows) {
  Renderer renderer(showroom(), DeviceKind::kCpu);
  const Settings settings = small_settings(Method::kPt, 4);
  std::vector<double> told;
  renderer.render(settings, [&](double done) { told.push_back(done); });
  EXPECT_TRUE(std::ranges::is_sorted(told));
  EXPECT_EQ(told.front(), 0) << "it is told before a CPU's first frame has ended";
  EXPECT_EQ(told.back(), 1);
  EXPECT_THROW(renderer.render(settings, [](double /*done*/) { throw std::domain_error("mine"); }), std::domain_error);
  EXPECT_NO_THROW(renderer.render(settings));
}

}  // namespace
}  // namespace cistern::test
