#include <cmath>

#include "cistern/film.h"
#include "cli/program.h"

namespace cistern::test {
namespace {

constexpr Frames kFrames = {2, 9, 10};
const FilmOptions kResume = {.resume = true};

class Resume : public testing::Test {
 protected:
  /// Writes the remaining frames before `end` of a scene that brightens, and returns the first one's number.
  std::uint32_t write(const std::string& name, std::uint32_t end, const FilmOptions& options = {},
                      const Settings& settings = {}) const {
    FilmWriter writer(folder / name, settings, kFrames, options);
    const std::uint32_t first = writer.remaining() ? writer.remaining()->first : kFrames.last + 1;
    for (std::uint32_t frame = first; frame < end; ++frame) {
      const float grey = std::exp2(float(frame) / 2);
      writer.add(frame, {16, 16, std::vector(256, Rgb{grey, grey, grey})});
    }
    writer.close();
    return first;
  }

  std::string refusal_of(const std::string& name, const Settings& settings = {}) const {
    return refusal(folder / name, [&] { write(name, 0, kResume, settings); });
  }

  Folder folder;
};

TEST_F(Resume, GivesTheImagesOfAnUnbrokenRun) {
  write("a#.png", 10);
  write("b#.png", 6);
  EXPECT_EQ(write("b#.png", 10, kResume), 6);
  for (const std::string name : {"5.png", "6.png", "9.png"})
    EXPECT_EQ(folder.read("a" + name), folder.read("b" + name));
  EXPECT_EQ(write("b#.png", 10, kResume), 10);
  std::filesystem::remove(folder / "b4.png");
  EXPECT_EQ(write("b#.png", 10, kResume), 4);
  EXPECT_EQ(folder.read("a#.png.resume"), folder.read("b#.png.resume"));
}

TEST_F(Resume, GivesTheVideoOfAnUnbrokenRunEvenFromCutFiles) {
  write("a.mp4", 10);
  folder.write("b.mp4", "old");
  write("b.mp4", 3);
  EXPECT_EQ(write("b.mp4", 8, kResume), 3);
  EXPECT_EQ(folder.read("b.mp4"), "old");
  const auto cut = [&](const char* name) {
    folder.write(name, folder.read(name).substr(0, folder.read(name).size() - 7));
  };
  cut("b.mp4.h264");
  EXPECT_EQ(write("b.mp4", 9, kResume), 7);
  cut("b.mp4.resume");
  EXPECT_EQ(write("b.mp4", 10, kResume), 8);
  EXPECT_EQ(write("b.mp4", 10, kResume), 10);

  const std::vector<Texel> unbroken = decode_video(folder / "a.mp4");
  const std::vector<Texel> resumed = decode_video(folder / "b.mp4");
  ASSERT_EQ(resumed.size(), 8 * 256);
  // Each encoding may lose a step of luma.
  for (std::size_t pixel = 0; pixel < resumed.size(); ++pixel) ASSERT_NEAR(resumed[pixel][1], unbroken.at(pixel)[1], 3);
  EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("a.mp4", "a.mp4.resume", "b.mp4", "b.mp4.resume"));
}

TEST_F(Resume, NeverTakesTheFramesOfAnOlderFilm) {
  Settings older;
  older.seed = 1;
  for (const char* name : {"#.png", "a.mp4"}) {
    write(name, 10, {}, older);
    write(name, 4);
    EXPECT_THAT(refusal_of(name, older), HasSubstr("--seed was the default and is now 1"));
    EXPECT_EQ(write(name, 10, kResume), 4);
  }
}

TEST_F(Resume, NamesAllThatDiffers) {
  write("#.png", 4);
  Settings settings;
  settings.method = Method::kDi;
  settings.width = 64;
  settings.view.position = {1, 2, 3};
  EXPECT_THAT(refusal_of("#.png", settings),
              HasSubstr("--method was the default and is now di; --position was the default and is now 1,2,3; "
                        "--size was 1920x1080 and is now 64x1080"));
}

TEST_F(Resume, ReadsARecordOfVersionOne) {
  folder.write("2.png", "");
  folder.write("3.png", "");
  folder.write("#.png.resume", R"({"choices":{"fps":"10","frames":"2:...","size":"1920x1080"},"scene":0,"version":1})"
                               "\nnull\n[-4.0,-4.0]\n");
  EXPECT_EQ(write("#.png", 5, kResume), 4);
  save_image({16, 16, std::vector(256, Rgb{4, 4, 4})}, folder / "still.png", -4);
  EXPECT_EQ(folder.read("4.png"), folder.read("still.png"));
}

TEST_F(Resume, RefusesWithoutARecordThatItCanRead) {
  folder.write("a.mp4", "old");
  EXPECT_THAT(refusal_of("a.mp4"), HasSubstr("there is no"));
  for (const auto& [record, cause] :
       {std::pair("words", "damaged"), {R"({"version":1})", "damaged"}, {R"({"version":2})", "later version"}}) {
    folder.write("a.mp4.resume", record);
    EXPECT_THAT(refusal_of("a.mp4"), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace cistern::test
