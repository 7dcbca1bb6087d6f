#include "io/film/ffmpeg.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <iterator>
#include <sstream>
#include <utility>
#include <vector>

#include "io/failure.h"

namespace cistern::io {
namespace {

/// A connection's writing end and its reading end. Unlike a pipe, it can be written to without risk of SIGPIPE.
std::pair<File, File> connection(int flags) {
  std::array<int, 2> ends{};
  check_system_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0, ends.data()) == 0);
  return {File(fdopen(ends[0], "w")), File(fdopen(ends[1], "r"))};
}

/// `streams` become its standard input, output and error.
pid_t spawn(std::vector<std::string> words, const std::array<std::FILE*, 3>& streams) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream]), stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) fail("a video needs the ffmpeg program, which `sudo apt-get install ffmpeg` adds");
  if (error != 0) fail("ffmpeg could not be started ({})", std::strerror(error));
  return process;
}

}  // namespace

Ffmpeg::Ffmpeg(const std::string& words, const std::string& last_word, const std::filesystem::path& output) {
  std::istringstream text("ffmpeg -nostdin -loglevel error -xerror -y " + words);
  std::vector<std::string> arguments(std::istream_iterator<std::string>(text), {});
  arguments.push_back(last_word);
  auto [input, its_input] = connection(0);
  // Only its first complaint is read, and only at the end, so it must never wait to make more.
  auto [its_errors, errors] = connection(SOCK_NONBLOCK);
  process_ = spawn(arguments, {its_input.get(), open_file(output, "abe").get(), its_errors.get()});
  input_ = std::move(input);
  errors_ = std::move(errors);
}

void Ffmpeg::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(::send(fileno(input_.get()), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      finish();
      fail("ffmpeg stopped early");
    }
    bytes.remove_prefix(sent);
  }
}

void Ffmpeg::finish() {
  const int status = wait();
  if (WIFSIGNALED(status)) fail("ffmpeg was stopped by a signal ({})", strsignal(WTERMSIG(status)));
  if (status == 0) return;
  std::array<char, 300> complaint{};
  if (std::fgets(complaint.data(), complaint.size(), errors_.get()) == nullptr)
    fail("ffmpeg failed with status {}", WEXITSTATUS(status));
  fail("ffmpeg failed: {}", complaint.data());
}

int Ffmpeg::wait() {
  input_.reset();
  int status = 0;
  if (const pid_t process = std::exchange(process_, 0)) TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  return status;
}

}  // namespace cistern::io
