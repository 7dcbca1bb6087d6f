#include "render/film.h"

#include <utility>

#include "kernel/pass/shade.h"

namespace cistern {

Film::Film(Workspace& workspace, const Plan& plan)
    : work_(workspace), camera_(plan.camera), transparent_(plan.transparent) {
  const size_t pixels = size_t{plan.grid.width} * plan.grid.height;
  work_.arena.request(sum_, pixels);
  work_.arena.request(coverage_, plan.transparent || plan.layers ? pixels : 0);
  work_.arena.request(layers_, plan.layers ? pixels : 0);
}

void Film::add(const kernel::Frame& frame) {
  constexpr kernel::uint kFramesPerSum = 1024;
  if (coverage_.count > 0) {
    const kernel::LayersPass pass = {frame,
                                     coverage_,
                                     layers_,
                                     work_.grid,
                                     camera_,
                                     camera_,
                                     frames_in_mean_ + frames_in_sum_,
                                     layers_.count > 0 ? 1U : 0U};
    work_.device.launch(pass, work_.pixels());
    work_.stopwatch.lap("layers");
  }
  if (frames_in_sum_ == 0) work_.device.clear(sum_.data, sum_.bytes());
  work_.device.launch(kernel::AccumulatePass{work_.colour, sum_, work_.grid}, work_.pixels());
  work_.stopwatch.lap("accumulate");
  if (++frames_in_sum_ == kFramesPerSum) drain_sum();
}

template <typename T, typename Stored>
std::vector<T> Film::download(const Buffer<Stored>& buffer) {
  static_assert(sizeof(T) == sizeof(Stored));
  std::vector<T> values(buffer.count);
  if (!values.empty()) work_.device.download(values.data(), buffer.data, buffer.bytes());
  return values;
}

void Film::drain_sum() {
  auto sum = download<Rgb>(sum_);
  const double frames = frames_in_mean_ + frames_in_sum_;
  const double kept = frames_in_mean_ / frames;
  for (size_t i = 0; i < sum.size(); ++i) {
    for (size_t c = 0; c < 3; ++c) sum[i][c] = float(sum[i][c] / frames + (kept > 0 ? kept * mean_[i][c] : 0));
  }
  mean_ = std::move(sum);
  frames_in_mean_ += std::exchange(frames_in_sum_, 0);
}

Image Film::develop() {
  if (frames_in_sum_ > 0) drain_sum();
  return {work_.grid.width, work_.grid.height, std::move(mean_),
          transparent_ ? download<float>(coverage_) : std::vector<float>(), download<Layers>(layers_)};
}

}  // namespace cistern
