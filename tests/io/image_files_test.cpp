#include <sys/stat.h>

#include <cmath>
#include <future>

#include "cistern/error.h"
#include "io/image/codecs.h"
#include "support.h"

namespace cistern::test {
namespace {

const Image kImage = {2, 2, {{0, 1e-20F, 1}, {0.1F, 0.2F, 0.3F}, {1e11F, 65505, 3}, {4, 5, 6}}};

std::string image_refusal(const std::filesystem::path& path) {
  return refusal(path, [&] { load_image(path); });
}

TEST(ImageFiles, ExrKeepsEveryBit) {
  const Folder folder;
  save_image(kImage, folder / "image.EXR", 3);
  const Image image = load_image(folder / "image.EXR");
  EXPECT_EQ(image.width, 2);
  EXPECT_EQ(image.height, 2);
  EXPECT_EQ(image.pixels, kImage.pixels);
}

TEST(ImageFiles, PngAndJpegAreExposedAndInSrgb) {
  const Folder folder;
  const Image image = {16, 8, std::vector<Rgb>(128, {2.16F, 0.88F, 1.16F})};
  for (const auto& [name, tolerance] : {std::pair{"image.png", 0}, {"image.jpg", 2}}) {
    save_image(image, folder / name, -2);
    const Bitmap bitmap = io::decode_bitmap(folder.read(name));
    EXPECT_EQ(bitmap.width, 16);
    EXPECT_EQ(bitmap.height, 8);
    const Texel expected = {188, 118, 137, 255};
    for (std::size_t channel = 0; channel < 4; ++channel) {
      EXPECT_NEAR(bitmap.texels.at(0)[channel], expected[channel], tolerance) << name;
    }
  }
}

TEST(ImageFiles, WithoutAnExposureADimImageIsBrightened) {
  const Folder folder;
  save_image({1, 1, {{1e-5F, 1e-5F, 1e-5F}}}, folder / "image.png");
  EXPECT_NEAR(io::decode_bitmap(folder.read("image.png")).texels.at(0)[0], 126, 1);
}

TEST(ImageFiles, AJpegMayHaveStrayBytesButMayNotBeCut) {
  const std::string sound = io::encode_jpeg(io::develop(kImage, 0));
  const std::string padded = std::string(sound).insert(sound.find("\xFF\xDB"), "stray");
  EXPECT_EQ(io::decode_bitmap(padded).texels, io::decode_bitmap(sound).texels);
  EXPECT_THROW(io::decode_bitmap(sound.substr(0, sound.size() - 10)), Error);
}

TEST(ImageFiles, Hdr) {
  Folder folder;
  const Image image = load_image(folder.write("sky.hdr", small_hdr()));
  EXPECT_EQ(image.width, 8);
  EXPECT_EQ(image.pixels, std::vector<Rgb>(16, {1, 0.5F, 2}));
}

TEST(ImageFiles, BrokenInputs) {
  Folder folder;
  EXPECT_THAT(image_refusal(folder / "lost.exr"), HasSubstr("no such file"));
  EXPECT_THAT(image_refusal(folder.write("sky.png", "words")), HasSubstr(".exr or .hdr"));
  EXPECT_THAT(image_refusal(folder.write("sky.hdr", "words")), HasSubstr("not a Radiance"));
  EXPECT_THAT(image_refusal(folder.write("sky.hdr", small_hdr().substr(0, 62))), HasSubstr("cut short"));
  EXPECT_THAT(image_refusal(folder.write("sky.hdr", "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9 +X 99999\nwords")),
              HasSubstr("99999x9 pixels"));
  save_image({1, 1, {{0, std::nanf(""), 0}}}, folder / "sky.exr");
  EXPECT_THAT(image_refusal(folder / "sky.exr"), HasSubstr("not finite"));
  save_image({1, 1, {{0, 2e12F, 0}}}, folder / "sky.exr");
  EXPECT_THAT(image_refusal(folder / "sky.exr"), HasSubstr("beyond the limit"));
}

TEST(Saving, ReplacesAFileThroughALinkAndKeepsItsPermissions) {
  namespace fs = std::filesystem;
  Folder folder;
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("file", "the old words"), owner_only);
  fs::create_symlink("file", folder / "link");
  save_file("new", folder / "link");
  EXPECT_EQ(folder.read("file"), "new");
  EXPECT_EQ(fs::status(folder / "file").permissions(), owner_only);
  EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("file", "link"));
}

TEST(Saving, APipeIsWrittenIntoAndNotReplaced) {
  const Folder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  auto received = std::async(std::launch::async, [&] { return folder.read("pipe"); });
  save_file("words", folder / "pipe");
  EXPECT_EQ(received.get(), "words");
}

TEST(Saving, AFailureLeavesTheOldFile) {
  Folder folder;
  const auto path = folder.write("image.png", "old");
  EXPECT_THAT(refusal(path, [&] { save_image({3, 3, kImage.pixels}, path); }), HasSubstr("4 pixels"));
  EXPECT_EQ(folder.read("image.png"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("image.png"));
}

TEST(Saving, ChecksForetellFailuresAndLeaveNoTrace) {
  Folder folder;
  check_image_output(folder / "image.JPEG");
  check_writable(folder / "statistics.json");
  EXPECT_THAT(folder.names(), IsEmpty());

  folder.write("folder.png/file", "words");
  for (const auto& [name, cause] : {std::pair<std::string, std::string>{"image.tiff", ".exr, .png or .jpg"},
                                    {"lost/image.png", "no folder"},
                                    {"folder.png", "is a folder"},
                                    {std::string(300, 'a') + ".png", "too long"}}) {
    const std::filesystem::path path = folder / name;
    const std::string foretold = refusal(path, [&] { check_image_output(path); });
    EXPECT_THAT(foretold, HasSubstr(cause));
    EXPECT_EQ(foretold, refusal(path, [&] { save_image(kImage, path); }));
  }
}

}  // namespace
}  // namespace cistern::test
