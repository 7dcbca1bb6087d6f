#include "cli/program.h"

#include <sys/wait.h>

#include <cstdlib>
#include <cstring>

namespace cistern::test {
namespace {

std::string shell_word(const std::filesystem::path& path) {
  std::string word = "'";
  for (const char letter : std::filesystem::absolute(path).string())
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace

std::vector<Texel> decode_video(const std::filesystem::path& path) {
  const Folder folder;
  const std::string command = "ffmpeg -nostdin -v warning -i " + shell_word(path) +
                              " -sws_flags neighbor+accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba " +
                              shell_word(folder / "pixels") + " 2>" + shell_word(folder / "errors");
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor): as users run it
  EXPECT_THAT(folder.read("errors"), IsEmpty());
  const std::string bytes = folder.read("pixels");
  std::vector<Texel> pixels(bytes.size() / sizeof(Texel));
  std::memcpy(pixels.data(), bytes.data(), pixels.size() * sizeof(Texel));
  return pixels;
}

Program::Program() {
  folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("sky.hdr", small_hdr());
}

Exit Program::run(const std::string& arguments, const std::string& before) const {
  const char* chosen = std::getenv("CISTERN_PROGRAM");
  const Folder streams;
  const std::string command = "cd " + shell_word(folder / ".") + " || exit\n" + before +
                              "\nexport CUDA_VISIBLE_DEVICES=-1 VK_DRIVER_FILES=/dev/null; exec " +
                              shell_word(chosen != nullptr ? chosen : CISTERN_BUILT_PROGRAM) + " " + arguments + " >" +
                              shell_word(streams / "output") + " 2>" + shell_word(streams / "errors");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("output"), streams.read("errors")};
}

}  // namespace cistern::test
