#include "cistern/builtin.h"
#include "cistern/error.h"
#include "cistern/film.h"
#include "cli/program.h"
#include "io/image/codecs.h"

namespace cistern::test {
namespace {

Image plain(const Rgb& colour) { return {15, 9, std::vector(135, colour)}; }

TEST(FilmWriter, AVideoShowsThePngsColoursAtAnEvenSize) {
  const std::vector<Rgb> colours = {
      {0.6F, 0.02F, 0.02F}, {0.1F, 0.5F, 0.1F}, {0.1F, 0.2F, 0.7F}, {0, 0, 0}, {99, 99, 99}};
  const Folder folder;
  FilmWriter writer(folder / "a.mp4", {}, {0, 4, 29.97}, {.exposure = 0});
  for (std::uint32_t frame = 0; frame < 5; ++frame) writer.add(frame, plain(colours[frame]));
  writer.close();

  constexpr std::size_t kPixels = 160;
  const std::vector<Texel> video = decode_video(folder / "a.mp4");
  ASSERT_EQ(video.size(), 5 * kPixels);
  for (std::size_t pixel = 0; pixel < video.size(); ++pixel) {
    const Texel still = io::develop({1, 1, {colours[pixel / kPixels]}}, 0).pixels[0];
    // Half a step of luma and of chroma come to 1.6 codes, and the encoder may lose another step of each.
    for (std::size_t channel = 0; channel < 3; ++channel)
      ASSERT_NEAR(video[pixel][channel], still[channel], 4) << pixel;
  }
  const std::string bytes = folder.read("a.mp4");
  EXPECT_THAT(bytes, HasSubstr(std::string("colrnclx\0\1\0\15\0\1\0", 15)));  // BT.709, with sRGB's curve
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));                          // a browser can start before it has all
}

TEST(FilmWriter, HoldsExposureThroughASuddenChange) {
  const Folder folder;
  FilmWriter writer(folder / "#.png", {}, {0, 1, 60});
  writer.add(0, plain({8, 8, 8}));
  writer.add(1, plain({0.5F, 0.5F, 0.5F}));
  writer.close();
  save_image(plain({8, 8, 8}), folder / "still.png");
  EXPECT_EQ(folder.read("0.png"), folder.read("still.png"));
  EXPECT_LT(io::decode_bitmap(folder.read("1.png")).texels[0][0], 10);
}

TEST(FilmWriter, RefusesAFrameOutOfTurnAndLeavesNoTrace) {
  const Folder folder;
  check_film_output(folder / "a.mp4", {}, {3, 4});
  FilmWriter writer(folder / "a.mp4", {}, {3, 4});
  EXPECT_THROW(writer.add(4, plain({})), Error);
  writer.close();
  EXPECT_THAT(folder.names(), IsEmpty());
}

#ifdef __FMA__
TEST(Fingerprint, OfTheDemoIsWhatStoredRecordsHold) { EXPECT_EQ(fingerprint(demo_scene()), 2676704959U); }
#endif

TEST(Fingerprint, SeesBuffersTexturesMaterialsAndMotion) {
  Scene scene = {{{1, 1, {{}}}}, {{}}, {{}}, {{}}, {}, {}, {}, 0, {}, {}};
  std::uint32_t before = fingerprint(scene);
  EXPECT_EQ(fingerprint(Scene(scene)), before);
  const auto changed = [&] { return std::exchange(before, fingerprint(scene)) != fingerprint(scene); };
  scene.bitmaps[0].texels[0][1] = 1;
  EXPECT_TRUE(changed());
  scene.meshes[0].positions = {{1, 2, 3}};
  EXPECT_TRUE(changed());
  scene.materials[0].roughness = 0.5F;
  EXPECT_TRUE(changed());
  scene.environment = plain({1, 1, 1});
  EXPECT_TRUE(changed());
  scene.animation.emplace().seconds = 1;
  for (const double speed : {1, 2}) {
    scene.animation->pose_at = [speed](double time) { return Pose{{{speed * time}}, {}, {}, {}, {}}; };
    EXPECT_TRUE(changed());
  }
}

}  // namespace
}  // namespace cistern::test
