#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fcntl.h>
#include <unistd.h>

#include <bit>
#include <map>

#include "cli/program.h"
#include "io/image/codecs.h"

namespace cistern::test {
namespace {

using Channels = std::map<std::string, double>;

/// Every channel of an EXR file at one pixel.
Channels read_pixel(const std::filesystem::path& path, int x, int y) {
  Imf::InputFile file(path.c_str());
  const Imf::ChannelList& channels = file.header().channels();
  Channels values;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const Imf::PixelType type = channel.channel().type;
    std::vector<std::uint32_t> row(file.header().dataWindow().max.x + 1);
    Imf::FrameBuffer frame;
    frame.insert(channel.name(), Imf::Slice(type, reinterpret_cast<char*>(row.data()), sizeof(row[0]), 0));
    file.setFrameBuffer(frame);
    file.readPixels(y);
    values[channel.name()] = type == Imf::UINT ? double(row.at(x)) : double(std::bit_cast<float>(row.at(x)));
  }
  return values;
}

TEST(Outputs, AnExrHasAlphaAndLayersUnderTheirUsualNames) {
  Image image = {2, 2, std::vector<Rgb>(4), std::vector<float>(4), std::vector<Layers>(4)};
  image.pixels[3] = {1, 2, 3};
  image.alpha[3] = 0.5F;
  image.layers[3] = {{4, 5, 6}, {7, 8, 9}, 10, {11, 12, 13}, {14, 15}, 4'000'000'001};  // an id that no float holds
  const Folder folder;
  save_image(image, folder / "image.exr");
  const Channels expected = {{"R", 1},
                             {"G", 2},
                             {"B", 3},
                             {"A", 0.5},
                             {"albedo.R", 4},
                             {"albedo.G", 5},
                             {"albedo.B", 6},
                             {"normal.X", 7},
                             {"normal.Y", 8},
                             {"normal.Z", 9},
                             {"Z", 10},
                             {"position.X", 11},
                             {"position.Y", 12},
                             {"position.Z", 13},
                             {"motion.X", 14},
                             {"motion.Y", 15},
                             {"id", 4'000'000'001}};
  EXPECT_EQ(read_pixel(folder / "image.exr", 1, 1), expected);

  save_image({1, 1, {{1, 2, 3}}}, folder / "plain.exr");
  EXPECT_EQ(read_pixel(folder / "plain.exr", 0, 0), (Channels{{"R", 1}, {"G", 2}, {"B", 3}}));
}

TEST(Outputs, APngHasStraightAlpha) {
  const Folder folder;
  save_image({3, 1, {{0.54F, 0.22F, 0.29F}, {0.135F, 0.055F, 0.0725F}, {0, 0, 0}}, {1, 0.25F, 0}}, folder / "image.png",
             0);
  EXPECT_THAT(io::decode_bitmap(folder.read("image.png")).texels,
              ElementsAre(Texel{188, 118, 137, 255}, Texel{188, 118, 137, 64}, Texel{0, 0, 0, 0}));
}

TEST(Outputs, WhatAFormatCannotHoldIsRefused) {
  const Folder folder;
  const auto refusal_of = [&](const Image& image, const char* name) {
    return refusal(folder / name, [&] { save_image(image, folder / name); });
  };
  EXPECT_THAT(refusal_of({1, 1, {Rgb{}}, {1}}, "image.jpg"), HasSubstr("no alpha"));
  EXPECT_THAT(refusal_of({1, 1, {Rgb{}}, {}, {Layers{}}}, "image.png"), HasSubstr("needs an .exr"));
  EXPECT_THAT(refusal_of({1, 1, {Rgb{}}, {1, 1}}, "image.exr"), HasSubstr("do not match"));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Outputs, AnOpenStreamIsWrittenIntoWhereItStands) {
  Folder folder;
  const int descriptor = open(folder.write("log", "").c_str(), O_WRONLY);
  const std::filesystem::path stream = "/dev/fd/" + std::to_string(descriptor);
  std::filesystem::create_symlink(stream, folder / "link");
  ASSERT_EQ(write(descriptor, "1", 1), 1);
  check_writable(stream);
  save_file("2", stream);
  save_file("3", folder / "link");
  ASSERT_EQ(write(descriptor, "4", 1), 1);
  close(descriptor);
  EXPECT_EQ(folder.read("log"), "1234");
  EXPECT_THAT(refusal(stream, [&] { check_writable(stream); }), HasSubstr("descriptor"));
}

TEST(Outputs, AStreamThatIsOpenForReadingIsLeftAlone) {
  Folder folder;
  const int descriptor = open(folder.write("input", "words").c_str(), O_RDONLY);
  const std::filesystem::path stream = "/dev/fd/" + std::to_string(descriptor);
  EXPECT_THAT(refusal(stream, [&] { save_file("other", stream); }), HasSubstr("reading only"));
  close(descriptor);
  EXPECT_EQ(folder.read("input"), "words");
}

using OutputOptions = Program;

TEST_F(OutputOptions, GiveTheCoverageAndLayersOfARendering) {
  ASSERT_EQ(run("render --transparent --layers model.obj --size 9x9 --samples 2 --position 0.25,0.25,4 "
                "--target 0.25,0.25,0 --fov 30 -o a.exr")
                .status,
            0);
  const Channels centre = read_pixel(folder / "a.exr", 4, 4);
  const Channels expected = {{"A", 1}, {"Z", 4}, {"normal.Z", 1}, {"position.X", 0.25}, {"position.Y", 0.25},
                             {"id", 1}};
  for (const auto& [name, value] : expected) EXPECT_NEAR(centre.at(name), value, 1e-4) << name;
  EXPECT_THAT(read_pixel(folder / "a.exr", 0, 0), testing::Each(testing::Pair(testing::_, 0)));
}

TEST_F(OutputOptions, ThatDoNotSuitTheFormatAreRefusedBeforeTheSceneIsRead) {
  for (const auto& [option, output] :
       {std::pair<std::string, std::string>{"--transparent", "a.jpg"}, {"--layers", "a.png"}}) {
    const Exit exit = run("render missing.obj -o " + output + (" " + option));
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, testing::AllOf(HasSubstr(option), HasSubstr(output)));
  }
}

}  // namespace
}  // namespace cistern::test
