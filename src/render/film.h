#pragma once

#include "kernel/pass/layers.h"
#include "render/plan.h"

namespace cistern {

/// The mean of the frames that are shown, with whatever alpha and layers the plan asks for.
class Film {
 public:
  /// Requests its buffers from the workspace, which must be committed before the first frame.
  Film(Workspace& workspace, const Plan& plan);

  /// Adds the workspace's colour, unless a denoiser is to write `colour()` instead.
  void add(const kernel::Frame& frame, const kernel::Reprojection& views);

  // Row by row.
  Buffer<kernel::float3> colour() const { return recent_; }
  Buffer<float> coverage() const { return coverage_; }
  Buffer<kernel::PixelLayers> layers() const { return layers_; }

  /// Drops the frames so far.
  void restart() { earlier_frames_ = recent_frames_ = 0; }

  /// Sets host memory aside for the image, which is best done while a GPU is busy.
  void make_ready() { mean_.resize(recent_.count); }
  /// Ends an image. The next frame begins another.
  Image develop();
  /// Whether `colour()` is the mean of all frames so far, as it is for the first 1024.
  bool is_whole() const { return earlier_frames_ == 0; }
  /// The image so far, which must be whole. It goes on.
  Image snapshot(bool with_layers);

 private:
  void drain();
  Image take_mean(bool with_layers);

  Workspace& work_;
  bool transparent_;
  bool is_denoised_;
  Buffer<float> coverage_;
  Buffer<kernel::PixelLayers> layers_;
  /// Floats cannot average many frames, so every so often `recent_` is folded into `mean_`.
  Buffer<kernel::float3> recent_;
  kernel::uint recent_frames_ = 0;
  std::vector<Rgb> mean_;
  kernel::uint earlier_frames_ = 0;
};

}  // namespace cistern
