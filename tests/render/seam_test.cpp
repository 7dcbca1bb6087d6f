#include <cmath>

#include "render/devices.h"
#include "render/images.h"
#include "support/moving_scenes.h"

// Runs of frames that were rendered apart, against the unbroken film.
namespace cistern::test {
namespace {

double distance(const Image& a, const Image& b) {
  double sum = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(grey(a.pixels[i]) - grey(b.pixels[i]));
  return sum;
}

TEST_P(OnDevice, AFilmChangesNoMoreAtAJoinThanBetweenOtherFrames) {
  for (const auto scene : {showroom_with_moving_lights, showroom_with_a_moving_camera}) {
    Renderer renderer(scene(), GetParam());
    for (const bool denoise : {false, true}) {
      Settings settings = small_settings(Method::kPt, 48);
      settings.samples = 1;
      settings.warmup = 0;
      settings.bounces = 4;
      settings.denoise = denoise;
      const auto whole = film(renderer, settings, {0, 48, 240});
      const Image apart = film(renderer, settings, {48, 48, 240})[0];
      EXPECT_LT(distance(apart, whole[47]), 1.25 * distance(whole[48], whole[47])) << "denoise " << denoise;
    }
  }
}

}  // namespace
}  // namespace cistern::test
