#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "render/devices.h"

namespace cistern::test {
namespace {

/// Blocks of pixels reach past two edges of this size.
Settings ragged_settings(Method method) {
  Settings settings = small_settings(method, 45);
  settings.height = 27;
  settings.pairing = true;
  return settings;
}

TEST_P(OnDevice, TheImageIsTheSameBitForBitWhateverTheThreadCount) {
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism, 5);
  for (const Method method : kMethods) {
    const auto with_threads = [&](int threads) {
      return tbb::task_arena(threads).execute([&] { return picture(showroom(), ragged_settings(method)).pixels; });
    };
    EXPECT_TRUE(with_threads(1) == with_threads(5)) << name_of(method);
  }
}

TEST_P(OnDevice, ARendererKeepsNothingFromOneImageToTheNext) {
  Renderer renderer(showroom(), GetParam());
  for (const Method method : kMethods) {
    Settings settings = ragged_settings(method);
    const Image first = renderer.render(settings).image;
    settings.seed += 1;
    EXPECT_FALSE(renderer.render(settings).image.pixels == first.pixels) << name_of(method);
    settings.seed -= 1;
    EXPECT_TRUE(renderer.render(settings).image.pixels == first.pixels) << name_of(method);
  }
}

class OnGpu : public OnDevice {};

TEST_P(OnGpu, TheImageConvergesToTheCpus) {
  constexpr size_t kBands = 4;
  Renderer cpu(showroom(), DeviceKind::kCpu);
  Renderer gpu(showroom(), GetParam());
  for (const Method method : kMethods) {
    Settings settings = small_settings(method, 64);
    settings.pairing = true;
    // One more than the difference in each band and channel, where the showroom's radiance is of the order of 1.
    const auto compare = [&](std::uint32_t seed) {
      settings.seed = seed;
      const auto ours = gpu.render(settings).image.pixels;
      const auto theirs = cpu.render(settings).image.pixels;
      Values bands(3 * kBands, 1);
      for (size_t i = 0; i < 3 * ours.size(); ++i) {
        bands[i / 3 * kBands / ours.size() * 3 + i % 3] +=
            (ours[i / 3][i % 3] - theirs[i / 3][i % 3]) * kBands / double(ours.size());
      }
      return bands;
    };
    EXPECT_TRUE(converges_to(Values(3 * kBands, 1), 0.005, compare)) << " under " << name_of(method);
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, OnGpu, testing::Values(DeviceKind::kCuda, DeviceKind::kWebGpu),
                         [](const auto& instance) { return name_of(instance.param); });

}  // namespace
}  // namespace cistern::test
