#include "io/image/exposure.h"

#include <cmath>
#include <limits>
#include <random>

#include "support.h"

namespace cistern::test {
namespace {

/// A grey image whose value at each pixel is `value(x, y)`.
template <typename Value>
Image paint(const Value& value) {
  Image image = {640, 360, {}};
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const float grey = value(x, y);
      image.pixels.push_back({grey, grey, grey});
    }
  }
  return image;
}

/// How many stops from a pleasant mid-tone automatic exposure leaves the subject.
template <typename Value>
float miss(float subject, const Value& value) {
  return std::abs(io::automatic_exposure(paint(value)) + std::log2(subject / 0.25F));
}

TEST(Exposure, FollowsTheLightOverAnyRange) {
  for (const float level : {1e-12F, 1.0F, 1e12F}) EXPECT_LT(miss(level, [&](auto, auto) { return level; }), 0.01F);
  EXPECT_EQ(io::automatic_exposure(paint([](auto, auto) { return 0.0F; })), 0);
}

TEST(Exposure, TinyLampsDoNotDarkenAStreet) {
  EXPECT_LT(miss(0.01F, [](auto x, auto y) { return x % 30 == 0 && y % 30 == 0 ? 5000 : 0.01F; }), 0.1F);
}

TEST(Exposure, AWindowDoesNotDarkenARoom) {
  EXPECT_LT(miss(0.5F, [](auto x, auto y) { return x > 400 && y < 150 ? 100 : 0.5F; }), 0.1F);
}

TEST(Exposure, ALitWallIsSparedWithinReason) {
  const auto exposure_with = [](float wall) {
    return io::automatic_exposure(paint([&](auto x, auto) { return x > 560 ? wall : 0.25F; }));
  };
  EXPECT_NEAR(exposure_with(0.6F), 0, 0.01);
  EXPECT_NEAR(exposure_with(1), std::log2(0.7), 0.01);
  EXPECT_NEAR(exposure_with(2.5F), -0.7, 0.01);
}

TEST(Exposure, ABlackBackgroundDoesNotBurnAnObject) {
  EXPECT_LT(miss(3, [](auto x, auto y) { return x / 80 == 4 && y / 80 == 2 ? 3.0F : 0.0F; }), 0.2F);
  EXPECT_LT(miss(3, [](auto x, auto) { return x / 160 == 1 ? 3 : 1e-4F; }), 0.2F);
}

TEST(Exposure, OnlyWhatIsCoveredCounts) {
  Image veil = paint([](auto x, auto) { return x % 8 == 0 ? 0.5F : 0.0F; });
  for (const Rgb& pixel : veil.pixels) veil.alpha.push_back(pixel[0] / 2);
  EXPECT_NEAR(io::automatic_exposure(veil), -3, 1e-4);
}

TEST(Exposure, NoiseHardlyMovesIt) {
  std::mt19937 random(1);
  EXPECT_LT(miss(1, [&](auto, auto) { return random() % 10 == 0 ? 10.0F : 0.0F; }), 0.2F);
}

TEST(ToneMap, MatchesItsFormula) {
  EXPECT_THAT(io::tone_map({0.54F, 0.24F, 0.14F}), is_near(Rgb{0.5F, 0.2F, 0.1F}));
  EXPECT_THAT(io::tone_map({0.04F, 0.04F, 0.04F}), is_near(Rgb{0.01F, 0.01F, 0.01F}));
  EXPECT_THAT(io::tone_map({1, 1, 1}), is_near(Rgb{0.86909F, 0.86909F, 0.86909F}));
  EXPECT_THAT(io::tone_map({10, 0, 0}), is_near(Rgb{0.99392F, 0.57114F, 0.57114F}));
}

TEST(ToneMap, DevelopsToSrgbWhateverTheInput) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const Image image = {3, 1, {{0.27F, 0.11F, 0.145F}, {kInfinity, kInfinity, kInfinity}, {-1, std::nanf(""), 0}}};
  EXPECT_THAT(io::develop(image, 1).pixels,
              ElementsAre(Texel{188, 118, 137, 255}, Texel{255, 255, 255, 255}, Texel{0, 0, 0, 255}));
}

}  // namespace
}  // namespace cistern::test
