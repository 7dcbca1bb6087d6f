#include "cli/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace cistern::test {
namespace {

std::string shell_word(const std::filesystem::path& path) {
  std::string word = "'";
  for (const char letter : std::filesystem::absolute(path).string())
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace

Program::Program() {
  folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("sky.hdr", small_hdr());
}

Exit Program::run(const std::string& arguments) const {
  const char* chosen = std::getenv("CISTERN_PROGRAM");
  const Folder streams;
  const std::string command = "cd " + shell_word(folder / ".") + " && CUDA_VISIBLE_DEVICES=-1 " +
                              shell_word(chosen != nullptr ? chosen : CISTERN_BUILT_PROGRAM) + " " + arguments + " >" +
                              shell_word(streams / "output") + " 2>" + shell_word(streams / "errors");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("output"), streams.read("errors")};
}

}  // namespace cistern::test
