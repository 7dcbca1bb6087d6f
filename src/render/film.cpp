#include "render/film.h"

#include <utility>

#include "kernel/pass/shade.h"

namespace cistern {

static_assert(sizeof(Rgb) == sizeof(kernel::float3) && sizeof(Layers) == sizeof(kernel::PixelLayers));

Film::Film(Workspace& workspace, const Plan& plan)
    : work_(workspace), transparent_(plan.transparent), is_denoised_(plan.denoise.has_value()) {
  const size_t pixels = size_t{plan.grid.width} * plan.grid.height;
  work_.arena.request(recent_, pixels);
  work_.arena.request(coverage_, plan.transparent || plan.layers ? pixels : 0);
  work_.arena.request(layers_, plan.layers ? pixels : 0);
}

void Film::add(const kernel::Frame& frame, const kernel::Reprojection& views) {
  constexpr kernel::uint kMostRecentFrames = 1024;
  if (coverage_.count > 0) {
    const kernel::LayersPass pass = {
        frame, coverage_, layers_, work_.grid, views, earlier_frames_ + recent_frames_, layers_.count > 0 ? 1U : 0U};
    work_.device.launch(pass, work_.pixels());
    work_.stopwatch.lap("layers");
  }
  if (!is_denoised_) {
    if (recent_frames_ == kMostRecentFrames) drain();
    work_.device.launch(kernel::AccumulatePass{work_.colour, recent_, work_.grid, recent_frames_, 0}, work_.pixels());
    work_.stopwatch.lap("accumulate");
  }
  ++recent_frames_;
}

void Film::drain() {
  if (earlier_frames_ == 0) {
    make_ready();
    work_.device.download(mean_.data(), recent_.data, recent_.bytes());
  } else {
    const auto recent = work_.device.download_all<Rgb>(recent_.data, recent_.count);
    const double share = double(recent_frames_) / (earlier_frames_ + recent_frames_);
    for (size_t i = 0; i < recent.size(); ++i) {
      for (size_t c = 0; c < 3; ++c) mean_[i][c] = float(std::lerp(double{mean_[i][c]}, double{recent[i][c]}, share));
    }
  }
  earlier_frames_ += std::exchange(recent_frames_, 0);
}

Image Film::take_mean(bool with_layers) {
  return {work_.grid.width, work_.grid.height, std::exchange(mean_, {}),
          work_.device.download_all<float>(coverage_.data, transparent_ ? coverage_.count : 0),
          work_.device.download_all<Layers>(layers_.data, with_layers ? layers_.count : 0)};
}

Image Film::develop() {
  drain();
  earlier_frames_ = 0;
  return take_mean(true);
}

Image Film::snapshot(bool with_layers) {
  make_ready();
  work_.device.download(mean_.data(), recent_.data, recent_.bytes());
  return take_mean(with_layers);
}

}  // namespace cistern
