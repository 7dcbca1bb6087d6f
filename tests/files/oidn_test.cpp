#include "render/oidn.h"

#include <cmath>
#include <random>

#include "cli/program.h"

namespace cistern::test {
namespace {

#if HAS_OIDN

/// Stripes under a bright light.
Image stripes(std::uint32_t side) {
  Image image = {side, side, {}};
  for (std::uint32_t pixel = 0; pixel < side * side; ++pixel) {
    const float albedo = pixel / 4 % 2 == 0 ? 0.8F : 0.2F;
    image.pixels.push_back({10 * albedo, 10 * albedo, 10 * albedo});
    image.alpha.push_back(1);
    image.layers.push_back({{albedo, albedo, albedo}, {0, 0, 1}, 1, {}, {}, 1});
  }
  return image;
}

double squared_error(const Image& image) {
  const Image truth = stripes(image.width);
  double sum = 0;
  for (std::size_t pixel = 0; pixel < truth.pixels.size(); ++pixel)
    sum += std::pow(image.pixels[pixel][1] - truth.pixels[pixel][1], 2);
  return sum;
}

TEST(Oidn, LowersTheErrorFrameAfterFrameAndLeavesAlphaAlone) {
  std::mt19937 random(1);
  Oidn oidn;
  for (const std::uint32_t side : {32, 32, 48}) {
    Image image = stripes(side);
    for (Rgb& pixel : image.pixels) pixel.fill(pixel[0] * float(random() % 1001) / 500);
    const double before = squared_error(image);
    oidn.denoise(image);
    EXPECT_LT(squared_error(image), before / 10);
    EXPECT_EQ(image.alpha, stripes(side).alpha);
  }
}

#else

using WithoutOidn = Program;

TEST_F(WithoutOidn, TheCommandThatAddsItIsNamedBeforeTheSceneIsRead) {
  EXPECT_ANY_THROW(Oidn());
  const Exit exit = run("render missing.obj --denoiser oidn -o a.png");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.errors, HasSubstr("openimagedenoise && make"));
}

#endif

}  // namespace
}  // namespace cistern::test
