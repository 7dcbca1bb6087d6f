#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "io/gltf_file.h"

namespace cistern::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::Not;

class Info : public Program {
 protected:
  Exit info(const std::string& options) {
    folder.write("scene.glb", file.glb());
    return run("info scene.glb " + options);
  }

  GltfFile file;
};

TEST_F(Info, CountsAndListsWhatIsThere) {
  file.set("/scenes", R"([{"name": "one", "nodes": [0]}, {"name": "all", "nodes": [0, 1, 2]}])");
  file.set("/nodes/1", R"({"mesh": 0, "translation": [0, 0, -3], "scale": [-2, 4, 1]})");
  file.set(
      "/nodes/2",
      R"({"name": "eye", "camera": 0, "translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
  file.set("/cameras/0", R"({"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9}})");
  file.set(
      "/extensions",
      R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}, "KHR_materials_variants": {"variants": [{"name": "red"}]}})");
  file.set("/materials/0", R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})");
  file.add_texture(png_of({{1, 2, 3, 4}, {5, 6, 7, 8}}));
  file.set("/animations", R"([{"name": "still"}])");
  file.set("/extensionsUsed", R"(["ACME_sparkle"])");

  const Exit exit = info("--scene all --json");
  ASSERT_EQ(exit.status, 0);
  EXPECT_THAT(exit.errors, IsEmpty());
  const Json facts = Json::parse(exit.output);
  const Json expected = Json::parse(R"({
      "counts": {"triangles": 2, "stored_triangles": 1, "vertices": 3, "meshes": 1, "instances": 2, "objects": 2,
                 "materials": 1, "textures": 1, "texels": 2},
      "bounds": {"min": [-2, 0, -3], "max": [1, 4, 0]},
      "cameras": [{"name": "eye", "type": "orthographic", "position": [1, 2, 3], "height": 4}],
      "lights": {"point": 1, "spot": 0, "directional": 0, "emissive_triangles": 2, "default_sky": false},
      "animations": [{"name": "still", "seconds": 0}],
      "scenes": [{"name": "one", "loaded": false}, {"name": "all", "loaded": true}],
      "variants": [{"name": "red", "loaded": false}]})");
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(facts.at(key), value);
  EXPECT_THAT(facts.at("not_loaded").get<std::vector<std::string>>(), Contains(HasSubstr("ACME_sparkle")));
  EXPECT_THAT(info("--scene all").output,
              AllOf(HasSubstr("-2,0,-3"), HasSubstr("\"eye\"; type orthographic"), HasSubstr("ACME_sparkle")));
}

TEST_F(Info, MemoryGrowsWithEveryInstance) {
  constexpr int kCopies = 10'000;
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
           file.add_vectors(std::vector<Vec3>(kCopies)));
  const auto megabytes = Json::parse(info("--json").output).at("memory_mb").at("scene").get<double>();
  EXPECT_THAT(megabytes * 1e6 / kCopies, AllOf(testing::Gt(100), testing::Lt(200)));
}

TEST_F(Info, AnEmptySceneHasNoBounds) {
  file.set("/scenes/0/nodes", "[]");
  EXPECT_TRUE(Json::parse(info("--json").output).at("bounds").is_null());
  EXPECT_THAT(info("").output, HasSubstr("bounds: none"));
}

TEST_F(Info, NamesStayText) {
  file.set("/scenes/0/name", R"("夜 \"a\\b\" \u001b[2J\u009b\n")");
  file.set("/extensionsUsed", R"(["\u001b]0;title\u0007"])");
  const auto is_harmless = AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xc2\x9b")), HasSubstr("\\x1b"));
  EXPECT_THAT(info("").output, AllOf(is_harmless, HasSubstr(R"(夜 "a\b" \x1b[2J\x9b\n)")));
  EXPECT_THAT(info("--scene other").errors, Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\xc2\x9b"))));
  EXPECT_THAT(run("render scene.glb --size 1x1 -o a.png").errors, is_harmless);
  EXPECT_EQ(Json::parse(info("--json").output).at("scenes").at(0).at("name"), "夜 \"a\\b\" \x1b[2J\xc2\x9b\n");
}

TEST_F(Info, InvalidUtf8BreaksNeitherForm) {
  folder.write("old.obj", "mtllib caf\xe9.mtl\n" + folder.read("model.obj"));
  EXPECT_THAT(Json::parse(run("info old.obj --json").output).at("not_loaded").at(0).get<std::string>(),
              HasSubstr("caf\uFFFD.mtl"));
  EXPECT_THAT(run("info old.obj").output, AllOf(HasSubstr("caf\\xe9"), Not(HasSubstr("\xe9"))));
}

TEST_F(Info, RefusesABrokenFileAndPrintsNothing) {
  file.set("/nodes/0/mesh", 7);
  const Exit exit = info("--json");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.errors, AllOf(HasSubstr("scene.glb"), HasSubstr("mesh 7")));
  EXPECT_THAT(exit.output, IsEmpty());
}

}  // namespace
}  // namespace cistern::test
