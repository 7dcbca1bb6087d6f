#include <algorithm>

#include "cli/program.h"

namespace cistern::test {
namespace {

/// So many samples that a refusal which came after the work would never come.
const std::string kLongRender = "render model.obj --environment sky.hdr --samples 1000000000 ";

class BadInput : public Program {
 protected:
  /// The program must say one line that names `culprit`, exit with 2, and leave the folder as it was.
  void expect_refusal(const std::string& arguments, const std::string& culprit) {
    SCOPED_TRACE(arguments);
    folder.write("out.png", "old");
    const auto names = folder.names();
    const Exit exit = run(arguments);
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, HasSubstr(culprit));
    EXPECT_EQ(std::ranges::count(exit.errors, '\n'), 1) << exit.errors;
    EXPECT_THAT(exit.output, IsEmpty());
    EXPECT_EQ(folder.read("out.png"), "old");
    EXPECT_THAT(folder.names(), testing::UnorderedElementsAreArray(names));
  }

  /// `option` is a name and a value.
  void expect_option_refused(const std::string& command, const std::string& option) {
    expect_refusal(command + "--environment sky.hdr -o out.png " + option, option.substr(0, option.find(' ')));
  }
};

TEST_F(BadInput, AMissingOrMalformedFile) {
  folder.write("cut.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)");
  folder.write("cycle.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]})");
  folder.write("empty.glb", "");
  folder.write("cut.hdr", small_hdr().substr(0, 50));
  for (const std::string command : {"render -o out.png ", "verify -o out.png "}) {
    for (const char* scene : {"missing.gltf", "cut.gltf", "cycle.gltf", "empty.glb"})
      expect_refusal(command + scene, scene);
  }
  for (const std::string map : {"missing.exr", "cut.hdr"})
    expect_refusal("render model.obj -o out.png --environment " + map, map);
}

TEST_F(BadInput, AnUnknownOrMissingWord) {
  expect_refusal("", "render");
  expect_refusal("paint", "paint");
  expect_refusal("render model.obj", "--output");
  expect_refusal(kLongRender + "-o out.png --sparkle", "--sparkle");
  expect_refusal(kLongRender + "-o out.png --seed", "--seed");
}

TEST_F(BadInput, AValueOutOfRangeOrOfTheWrongKind) {
  for (const std::string option :
       {"--size 0x10", "--size 100", "--size 10x", "--size 99999x10", "--samples 0", "--samples 1.5", "--seed -1",
        "--seed 4294967296", "--bounces 0", "--method fast", "--mis none", "--device abacus", "--time-limit nan",
        "--radius inf", "--exposure nan", "--exposure bright", "--pairing maybe", "--camera nowhere"}) {
    expect_option_refused("render model.obj ", option);
  }
  for (const std::string option : {"--tolerance 0", "--tolerance nan", "--plant-error nan"}) {
    expect_option_refused("verify model.obj --time-limit 0.001 --size 8x8 ", option);
  }
}

TEST_F(BadInput, ASizeThatDoesNotFitInMemory) {
  // The table of shifts alone would take over five terabytes.
  expect_refusal(kLongRender + "-o out.png --size 16384x16384 --mis balance --neighbours 32 --rounds 1", "--size");
}

TEST_F(BadInput, AnOutputThatCannotBeWritten) {
  folder.write("taken.png/file", "");
  for (const char* output : {"nowhere/out.png", "model.obj/out.png", "taken.png", "out.bmp"}) {
    expect_refusal(kLongRender + "-o " + output, output);
  }
  expect_refusal(kLongRender + "-o out.png --stats nowhere/stats.json", "nowhere/stats.json");
}

TEST_F(BadInput, AFilmThatIsIllDescribed) {
  for (const std::string option : {"--frames 3", "--frames 3:", "--frames -1:2", "--frames 2:1", "--fps 0", "--fps 30",
                                   "--animation walk", "--frames 0:0 --at 1"}) {
    expect_option_refused("render model.obj ", option);
    expect_option_refused("verify model.obj ", option);
  }
  expect_refusal(kLongRender + "-o out.png --resume", "--resume");
  expect_refusal(kLongRender + "-o out.mp4 --at 1", "--at");
  expect_refusal(kLongRender + "-o out.mp4", "no animation");
}

TEST_F(BadInput, AFilmThatCannotBeWrittenBeforeTheSceneIsRead) {
  folder.write("taken.mp4/file", "");
  const std::string film = "render missing.obj --frames 0:1 -o ";
  for (const char* output : {"nowhere/out.mp4", "taken.mp4", "out.png"}) expect_refusal(film + output, output);
  expect_refusal(film + "nowhere/#.png", "nowhere");
  expect_refusal(film + "out.mp4 --transparent", "--transparent");
  expect_refusal(film + "out.mp4 --layers", "--layers");
  expect_refusal(film + "out_#.png --layers", "--layers");
}

TEST_F(BadInput, CudaWithoutAGpu) { expect_refusal(kLongRender + "-o out.png --device cuda", "--device cuda"); }

TEST_F(BadInput, WebGpuWithoutAnAdapter) {
  expect_refusal(kLongRender + "-o out.png --device webgpu", "--device webgpu");
}

}  // namespace
}  // namespace cistern::test
