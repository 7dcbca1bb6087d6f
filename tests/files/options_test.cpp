#include <numbers>

#include "cli/program.h"
#include "io/gltf_file.h"
#include "io/image/codecs.h"

namespace cistern::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Not;

class Options : public Program {
 protected:
  /// `wall.obj` is white and matt, and faces +Z.
  Options() {
    folder.write("wall.mtl", "newmtl white\nKd 1 1 1\nKs 0 0 0\n");
    folder.write("wall.obj", "mtllib wall.mtl\nusemtl white\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
  }

  /// The one pixel of a narrow view.
  Rgb pixel(const std::string& arguments) {
    const Exit exit = run("render --size 1x1 --samples 4 --fov 1 -o a.exr " + arguments);
    EXPECT_EQ(exit.status, 0) << exit.errors;
    return load_image(folder / "a.exr").pixels.at(0);
  }

  void expect_refusal(const std::string& arguments, const std::string& cause) {
    const Exit exit = run("render -o a.exr --size 1x1 " + arguments);
    EXPECT_EQ(exit.status, 2) << arguments;
    EXPECT_THAT(exit.errors, HasSubstr(cause));
  }
};

TEST_F(Options, TheSunGivesItsLuxFromItsBearing) {
  const std::string wall = "wall.obj --position 0,0,1 --target 0,0,0 --environment none --sun-strength 6 --sun ";
  for (const auto& [sun, cosine] : {std::pair{"180,0", 1.0}, {"-120,0", 0.5}, {"180,60", 0.5}, {"0,10", 0.0}}) {
    EXPECT_NEAR(pixel(wall + sun)[0], 6 * cosine / std::numbers::pi, 1e-3) << sun;
  }
}

TEST_F(Options, TheSunIsEastAt90AndAboveAtAPositiveElevation) {
  folder.write("slope.obj", "mtllib wall.mtl\nusemtl white\nv -9 9 -9\nv 9 -9 -9\nv 0 0 9\nf 1 2 3\n");
  const std::string slope = "slope.obj --position 1,1,0 --target 0,0,0 --environment none --sun ";
  EXPECT_NEAR(pixel(slope + "90,45")[0], 3 / std::numbers::pi, 1e-3);
}

TEST_F(Options, TheSunLeavesTheDefaultSky) {
  const std::string away = "wall.obj --position 0,0,1 --target 0,0,2";
  const Rgb sky = pixel(away);
  EXPECT_THAT(sky, Each(testing::Gt(0)));
  EXPECT_THAT(pixel(away + " --sun 0,45"), is_near(sky));
}

TEST_F(Options, ASceneWithLightsHasTheSkyOnlyOnRequest) {
  const std::string away = "wall.obj --position 0,0,1 --target 0,0,2";
  const Rgb sky = pixel(away);
  folder.write("wall.mtl", "newmtl white\nKe 5 5 5\n");
  EXPECT_EQ(pixel(away), (Rgb{0, 0, 0}));
  EXPECT_THAT(pixel(away + " --environment sky"), is_near(sky));
}

TEST_F(Options, TheEnvironmentTurnsAnticlockwiseAndScales) {
  Image map = {16, 1, std::vector<Rgb>(16, {0, 0, 1})};
  map.pixels[7] = map.pixels[8] = {1, 0, 0};  // towards -Z
  save_image(map, folder / "map.exr");
  const std::string west = "wall.obj --environment map.exr --position 0,0,5 --target -1,0,5 ";
  EXPECT_THAT(pixel(west + "--environment-rotation -90"), is_near(Rgb{0, 0, 1}));
  EXPECT_THAT(pixel(west + "--environment-rotation 90 --environment-strength 2.5"), is_near(Rgb{2.5F, 0, 0}));
  EXPECT_THAT(run("render wall.obj --size 1x1 -o a.exr --environment none --environment-strength 2").errors,
              HasSubstr("no environment"));
}

TEST_F(Options, AModelUnderTheSkyAloneIsNotMetered) {
  const auto picture = [&](const std::string& options) {
    EXPECT_EQ(run("render wall.obj --size 8x8 -o a.png " + options).status, 0);
    return folder.read("a.png");
  };
  EXPECT_EQ(picture(""), picture("--exposure 0"));
  EXPECT_NE(picture("--sun 180,30"), picture("--sun 180,30 --exposure 0"));
}

TEST_F(Options, ChooseASceneAndAVariant) {
  GltfFile file;
  file.set("/scenes", R"([{"name": "empty"}, {"name": "sign", "nodes": [0]}])");
  file.set("/materials", R"([{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 1, 0]}])");
  file.set("/extensions/KHR_materials_variants/variants", R"([{"name": "go"}])");
  file.set(GltfFile::kPrimitive + "/extensions/KHR_materials_variants/mappings",
           R"([{"material": 1, "variants": [0]}])");
  folder.write("sign.glb", file.glb());
  const std::string sign = "sign.glb --environment none --position 0.2,0.2,1 --target 0.2,0.2,0 ";
  EXPECT_THAT(pixel(sign), is_near(Rgb{0, 0, 0}));
  EXPECT_THAT(pixel(sign + "--scene sign"), is_near(Rgb{1, 0, 0}));
  EXPECT_THAT(pixel(sign + "--scene 1 --variant go"), is_near(Rgb{0, 1, 0}));
  expect_refusal("sign.glb --variant stop", "only 0 (go)");
}

TEST_F(Options, ASwitchMayStandBareOrTakeAValue) {
  const auto corner_alpha = [&](const std::string& arguments) {
    const Exit exit = run("render --size 8x8 --samples 1 -o a.png " + arguments);
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("model.obj: "), Not(HasSubstr("cistern: ")))) << arguments;
    return io::decode_bitmap(folder.read("a.png")).texels.at(7)[3];
  };
  for (const char* on : {"--transparent model.obj", "model.obj --transparent", "--transparent --seed 1 model.obj",
                         "--transparent on model.obj"}) {
    EXPECT_EQ(corner_alpha(on), 0) << on;
  }
  for (const char* off : {"model.obj", "--transparent off model.obj", "--transparent=off model.obj"}) {
    EXPECT_EQ(corner_alpha(off), 255) << off;
  }
}

TEST_F(Options, ThatAreMalformedOrAloneAreRefusedByName) {
  for (const std::string option :
       {"--sun 10", "--sun 10,20,", "--sun 0,91", "--sun nan,0", "--sun-strength 2", "--position 1,2",
        "--position 1,,3", "--environment-strength -1", "--environment-rotation inf", "--scene 0", "--variant red"}) {
    expect_refusal(option, option.substr(0, option.find(' ')));
  }
}

TEST_F(Options, AFailureOnTheDeviceNamesTheScene) {
  expect_refusal("wall.obj --device cuda", "Cannot prepare wall.obj");
}

TEST_F(Options, HelpShowsTheShapeOfEachValue) {
  EXPECT_THAT(run("render --help").output, AllOf(HasSubstr("--position X,Y,Z"), HasSubstr("--sun AZIMUTH,ELEVATION"),
                                                 HasSubstr("--layers [off|on]")));
}

}  // namespace
}  // namespace cistern::test
