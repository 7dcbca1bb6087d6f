#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace cistern::test {
namespace {

using testing::AllOf;
using testing::UnorderedElementsAre;

const std::string kFilm = "render model.obj --environment sky --method di --size 16x16 --samples 1 ";
const std::string kEndless = kFilm + "--frames 0:999999999 ";
constexpr std::size_t kPixels = 256;

class Films : public Program {
 protected:
  /// Sends a signal once the record holds so many frames.
  Exit interrupt(const std::string& output, const std::string& signal, std::size_t frames) {
    return run(kEndless + "--resume -o " + output, "(until [ $(cat *.resume | wc -l) -gt " + std::to_string(frames) +
                                                       " ]; do kill -0 $$ || exit; sleep 0.01; done; kill -" + signal +
                                                       " $$) 2>/dev/null &");
  }

  /// A line of shell that puts a script in ffmpeg's place. The script finds the real one as "$REAL".
  std::string fake_ffmpeg(const std::string& script) {
    std::filesystem::permissions(bin_.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    return "export REAL=$(command -v ffmpeg) PATH=" + (bin_ / ".").string() + ":$PATH";
  }

  std::size_t frames_in(const std::string& video) const { return decode_video(folder / video).size() / kPixels; }

  static std::string kept(std::size_t frames) { return "frames 0:" + std::to_string(frames - 1) + " are kept"; }

 private:
  Folder bin_;
};

TEST_F(Films, AreNumberedImagesWithStats) {
  const Exit exit = run(kFilm + "--frames 99:100 --fps 30 -o 'a#b_##.exr' --stats stats.json");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.errors, IsEmpty());
  EXPECT_THAT(folder.names(), UnorderedElementsAre("model.obj", "sky.hdr", "stats.json", "a#b_99.exr", "a#b_100.exr",
                                                   "a#b_##.exr.resume"));
  const auto stats = nlohmann::json::parse(folder.read("stats.json"));
  EXPECT_EQ(stats.at("frames").get<int>(), 2);
  EXPECT_GT(stats.at("frames_per_second").get<double>(), 0);
  EXPECT_TRUE(stats.contains("slowest_frame_ms"));
}

TEST_F(Films, TakeAnyFileName) {
  for (const std::string name : {"-y.mp4", "file:a.mov", "100%d.mkv", "a b;$(c)#.MP4"}) {
    EXPECT_EQ(run(kFilm + "--frames 0:1 " + ("'--output=" + name + "'")).status, 0);
    EXPECT_EQ(frames_in(name), 2) << name;
  }
  EXPECT_EQ(folder.names().size(), 2 + 4 * 2);
}

TEST_F(Films, OfImagesSurviveAnInterruption) {
  const Exit exit = interrupt("a_#.png", "INT", 3);
  EXPECT_EQ(exit.status, 130);
  const std::size_t frames = folder.names().size() - 3;
  EXPECT_THAT(exit.errors, AllOf(HasSubstr(kept(frames)), HasSubstr("--resume")));
  folder.write("a_0.png", "kept");
  EXPECT_EQ(run(kFilm + "--resume -o a_#.png --frames 0:" + std::to_string(frames)).status, 0);
  EXPECT_EQ(folder.read("a_0.png"), "kept");
  EXPECT_EQ(folder.names().size(), 3 + frames + 1);
}

TEST_F(Films, OfVideoStayPlayableThroughInterruptions) {
  std::size_t frames = 0;
  for (const auto& [signal, status] : {std::pair("INT", 130), {"TERM", 143}}) {
    const Exit exit = interrupt("a.mp4", signal, frames + 3);
    EXPECT_EQ(exit.status, status);
    const std::size_t before = std::exchange(frames, frames_in("a.unfinished.mp4"));
    EXPECT_GE(frames, before + 3);
    EXPECT_THAT(exit.errors, HasSubstr("a.unfinished.mp4: " + kept(frames)));
    EXPECT_THAT(folder.names(),
                UnorderedElementsAre("model.obj", "sky.hdr", "a.unfinished.mp4", "a.mp4.h264", "a.mp4.resume"));
  }
}

TEST_F(Films, ResumeOnlyUnderTheSameOptionsAndScene) {
  const std::string film = kFilm + "--frames 0:1 -o a_#.png --resume ";
  ASSERT_EQ(run(film).status, 0);
  EXPECT_THAT(run(film).errors, HasSubstr("already finished"));
  for (const std::string option : {"--seed", "--fps", "--exposure", "--environment-rotation"}) {
    const Exit exit = run(film + option + " 7");
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, AllOf(HasSubstr(option + " was"), HasSubstr("is now 7")));
  }
  folder.write("model.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_THAT(run(film).errors, HasSubstr("has changed"));
}

TEST_F(Films, NeedFfmpegAndItsEncoderBeforeTheSceneIsRead) {
  for (const auto& [before, cause] : {std::pair<std::string, std::string>("PATH=nowhere", "install ffmpeg"),
                                      {fake_ffmpeg("echo Unknown encoder >&2; exit 1"), "Unknown encoder"}}) {
    const Exit exit = run("render missing.obj -o a.mp4", before);
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(exit.errors, '\n'), 1);
  }
  EXPECT_THAT(folder.names(), UnorderedElementsAre("model.obj", "sky.hdr"));
}

TEST_F(Films, SurviveAnFfmpegThatFails) {
  // The first dies after encoding five frames, and the second cannot wrap the stream.
  for (const std::string script : {R"(*16x16*) head -c 1920 | "$REAL" "$@"; kill -KILL $$)", "*copy*) exit 1"}) {
    folder.write("a.mp4", "old");
    const Exit exit =
        run(kFilm + "--frames 0:9 -o a.mp4", fake_ffmpeg("case \"$*\" in " + script + R"(;; esac; exec "$REAL" "$@")"));
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("Cannot write a.mp4: ffmpeg"), HasSubstr("are kept")));
    EXPECT_EQ(folder.read("a.mp4"), "old");
    EXPECT_EQ(run(kFilm + "--frames 0:9 -o a.mp4 --resume").status, 0);
    EXPECT_EQ(frames_in("a.mp4"), 10);
    EXPECT_THAT(folder.names(), UnorderedElementsAre("model.obj", "sky.hdr", "a.mp4", "a.mp4.resume"));
  }
}

TEST_F(Films, SurviveAFullDisk) {
  const std::string full = "ulimit -f 2";  // a kilobyte for each file
  folder.write("a_0.exr", "old");
  Exit exit = run(kFilm + "--frames 0:9 -o a_#.exr", full);
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.errors, HasSubstr("a_0.exr: File too large"));
  EXPECT_EQ(folder.read("a_0.exr"), "old");

  folder.write("a.mp4", "old");
  exit = run(kFilm + "--frames 0:99 -o a.mp4", full);
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.errors, AllOf(HasSubstr("File too large"), HasSubstr("are kept")));
  EXPECT_EQ(folder.read("a.mp4"), "old");
  EXPECT_EQ(run(kFilm + "--frames 0:99 -o a.mp4 --resume").status, 0);
  EXPECT_EQ(frames_in("a.mp4"), 100);
  EXPECT_THAT(folder.names(),
              UnorderedElementsAre("model.obj", "sky.hdr", "a_0.exr", "a_#.exr.resume", "a.mp4", "a.mp4.resume"));
}

}  // namespace
}  // namespace cistern::test
