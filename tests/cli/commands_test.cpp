#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace cistern::test {
namespace {

using testing::Each;
using testing::StartsWith;

const std::string kRender = "render model.obj --size 24x16 --samples 3 ";
const std::string kVerify =
    "verify model.obj --environment sky.hdr --size 16x16 --samples 1 --warmup 1 -o picture.png ";

TEST_F(Program, WritesTheFormatThatTheOutputNames) {
  for (const auto& [name, signature] :
       {std::pair("a.exr", "v/1\x01"), {"a.png", "\x89PNG"}, {"a.jpg", "\xff\xd8\xff"}}) {
    folder.write(name, "old");
    EXPECT_EQ(run(kRender + "-o " + name).status, 0);
    EXPECT_THAT(folder.read(name), StartsWith(signature));
  }
  EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("model.obj", "sky.hdr", "a.exr", "a.png", "a.jpg"));
}

TEST_F(Program, KeepsRadianceUntouchedInAnExrUnderEveryMethod) {
  for (const char* method : {"pt", "gi", "di", "reference"}) {
    const Exit exit = run(kRender + "--environment sky.hdr --exposure 3 -o a.exr --method " + method);
    ASSERT_EQ(exit.status, 0);
    EXPECT_THAT(exit.errors, IsEmpty());
    const Image image = load_image(folder / "a.exr");
    EXPECT_EQ(image.width, 24);
    EXPECT_EQ(image.height, 16);
    EXPECT_THAT(image.pixels.at(0), is_near(load_image(folder / "sky.hdr").pixels[0]));
  }
}

TEST_F(Program, RendersTheDemoWithoutAScene) {
  ASSERT_EQ(run("render --size 16x9 --samples 1 -o a.exr").status, 0);
  EXPECT_THAT(load_image(folder / "a.exr").pixels, Contains(Each(testing::Gt(0))));
}

TEST_F(Program, RepeatsAnImageForTheSameSeedOnly) {
  const auto with_seed = [&](const char* seed) {
    EXPECT_EQ(run(kRender + "-o a.exr --seed " + seed).status, 0);
    return load_image(folder / "a.exr").pixels;
  };
  const auto first = with_seed("1");
  EXPECT_EQ(with_seed("1"), first);
  EXPECT_NE(with_seed("2"), first);
}

TEST_F(Program, GivesAnUnlitModelASkyAndSaysSoUnlessToldNotTo) {
  EXPECT_THAT(run(kRender + "-o a.exr").errors, HasSubstr("--environment none"));
  EXPECT_THAT(load_image(folder / "a.exr").pixels.at(0), Each(testing::Gt(0)));
  EXPECT_THAT(run(kRender + "-o a.exr --environment none").errors, IsEmpty());
  EXPECT_THAT(load_image(folder / "a.exr").pixels, Each(Rgb{0, 0, 0}));
}

TEST_F(Program, WritesStats) {
  ASSERT_EQ(run(kRender + "--warmup 2 -o a.png --stats stats.json").status, 0);
  const auto stats = nlohmann::json::parse(folder.read("stats.json"));
  EXPECT_THAT(stats.at("device").get<std::string>(), HasSubstr("CPU"));
  EXPECT_EQ(stats.at("samples").get<int>(), 3);
  for (const char* key : {"load_ms", "frame_ms", "peak_memory_mb"}) EXPECT_GT(stats.at(key).get<double>(), 0) << key;
  EXPECT_FALSE(stats.at("passes").empty());
  for (const auto& milliseconds : stats.at("passes")) EXPECT_GE(milliseconds.get<double>(), 0);
}

TEST_F(Program, RendersAtLeastOneFrameWithinAnyTimeLimit) {
  ASSERT_EQ(run("render model.obj --size 64x64 --time-limit 0.001 -o a.exr").status, 0);
  EXPECT_THAT(load_image(folder / "a.exr").pixels.at(0), Each(testing::Gt(0)));
}

TEST_F(Program, VerifyExitsWithZeroWhenUnbiased) {
  const Exit exit = run(kVerify + "--tolerance 5 --time-limit 1e9");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.output, HasSubstr("Unbiased"));
  EXPECT_THAT(folder.read("picture.png"), StartsWith("\x89PNG"));
}

TEST_F(Program, VerifyExitsWithOneWhenBiased) {
  const Exit exit = run(kVerify + "--plant-error 1 --time-limit 1e9");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.output, HasSubstr("Biased"));
}

TEST_F(Program, VerifyExitsWithThreeWhenUndecided) {
  // No machine makes the millions of runs that this tolerance needs in a millisecond.
  const Exit exit = run(kVerify + "--tolerance 0.001 --time-limit 0.001");
  EXPECT_EQ(exit.status, 3);
  EXPECT_THAT(exit.output, HasSubstr("Undecided"));
}

TEST_F(Program, ExplainsItself) {
  const Exit exit = run("render --help");
  EXPECT_EQ(exit.status, 0);
  for (const char* option : {"--method", "--device", "--size", "--samples", "--mis", "--stats"}) {
    EXPECT_THAT(exit.output, HasSubstr(option));
  }
}

}  // namespace
}  // namespace cistern::test
