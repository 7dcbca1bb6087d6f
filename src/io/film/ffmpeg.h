#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "io/draft.h"

namespace cistern::io {

/// A run of the ffmpeg program. It has a process group of its own, so that Ctrl-C does not cut it short.
class Ffmpeg {
 public:
  /// `words` are split at spaces, and `last_word` is not. What it prints on standard output is appended to `output`.
  Ffmpeg(const std::string& words, const std::string& last_word, const std::filesystem::path& output = "/dev/null");
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg() { wait(); }

  /// Until it has been finished, or has failed.
  bool is_running() const { return process_ != 0; }

  /// To its standard input.
  void send(std::string_view bytes);

  /// Ends its input and waits. Fails with its own words if it did.
  void finish();

 private:
  int wait();

  pid_t process_ = 0;
  File input_;
  File errors_;
};

}  // namespace cistern::io
