#pragma once

#include "kernel/pass/layers.h"
#include "render/plan.h"

namespace cistern {

/// The mean of the frames that are shown, with whatever alpha and layers the plan asks for.
class Film {
 public:
  /// Requests its buffers from the workspace, which must be committed before the first frame.
  Film(Workspace& workspace, const Plan& plan);

  /// Adds the workspace's colour.
  void add(const kernel::Frame& frame);

  /// Ends the film.
  Image develop();

 private:
  template <typename T, typename Stored>
  std::vector<T> download(const Buffer<Stored>& buffer);
  void drain_sum();

  Workspace& work_;
  kernel::Camera camera_;
  bool transparent_;
  Buffer<float> coverage_;
  Buffer<kernel::PixelLayers> layers_;
  /// Floats cannot add up many frames, so every so often `sum_` is emptied into `mean_`.
  Buffer<kernel::float3> sum_;
  kernel::uint frames_in_sum_ = 0;
  std::vector<Rgb> mean_;
  kernel::uint frames_in_mean_ = 0;
};

}  // namespace cistern
