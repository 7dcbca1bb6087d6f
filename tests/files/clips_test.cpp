#include "cli/program.h"
#include "io/gltf_file.h"

namespace cistern::test {
namespace {

/// A triangle with two clips that move it: "short", of 0.3 seconds, and "long", of 0.5.
class Clips : public Program {
 protected:
  Clips() {
    for (const auto& [name, seconds] : {std::pair<std::string, float>("short", 0.3F), {"long", 0.5F}}) {
      const std::string clip = name == "short" ? "/animations/0" : "/animations/1";
      file_.set(clip, R"({"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]})");
      file_.set(clip + "/name", '"' + name + '"');
      file_.set(clip + "/samplers/0/input", file_.add_accessor(bytes_of<float>({0, seconds}), 2, "SCALAR", kFloat));
      file_.set(clip + "/samplers/0/output", file_.add_vectors<3>({{0, 0, 0}, {1, 0, 0}}));
    }
    folder.write("a.glb", file_.glb());
  }

  Exit render(const std::string& options) const { return run("render a.glb --size 16x16 --samples 1 " + options); }

 private:
  GltfFile file_;
};

TEST_F(Clips, GiveAVideoItsLength) {
  for (const auto& [clip, frames] : {std::pair<std::string, std::size_t>("short", 3), {"long", 5}}) {
    ASSERT_EQ(render("--fps 10 -o a.mp4 --animation " + clip).status, 0);
    EXPECT_EQ(decode_video(folder / "a.mp4").size(), frames * 256);
  }
}

TEST_F(Clips, AreNotMixedByResuming) {
  ASSERT_EQ(render("--frames 0:0 -o a#.png --animation short").status, 0);
  EXPECT_THAT(render("--frames 0:1 -o a#.png --animation long --resume").errors,
              HasSubstr("--animation was short and is now long"));
}

TEST_F(Clips, AreChosenForAMomentToo) {
  EXPECT_EQ(render("--at 0.1 -o a.png --animation long").status, 0);
  EXPECT_THAT(render("--at 0.1 -o a.png --animation none").errors, HasSubstr("0 (short), 1 (long)"));
}

}  // namespace
}  // namespace cistern::test
