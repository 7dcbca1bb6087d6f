#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

namespace cistern::cli {

/// Draws on standard error, if that is a terminal, and clears its line at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (percent_ >= 0) std::fputs("\r\033[K", stderr);
  }

  void show(double done) {
    constexpr int kWidth = 40;
    if (int(done * 100) == percent_ || done <= 0 || isatty(STDERR_FILENO) == 0) return;
    percent_ = int(done * 100);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    fmt::print(stderr, "\r[{:<{}}] {:3}%  {:.0f} s left\033[K", std::string(size_t(done * kWidth), '='), kWidth,
               percent_, spent.count() * (1 - done) / done);
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int percent_ = -1;
};

}  // namespace cistern::cli
