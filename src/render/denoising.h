#pragma once

#include "kernel/pass/denoise/antialias.h"
#include "kernel/pass/denoise/remember.h"
#include "kernel/pass/denoise/split.h"
#include "render/film.h"

namespace cistern {

/// The buffers of the real-time denoiser and of anti-aliasing, and the order of their passes.
class Denoising {
 public:
  /// Requests its buffers from the workspace, and has it keep the frame's light in parts.
  Denoising(Workspace& workspace, const Plan& plan);

  /// Takes the estimate that a technique has just made from these reservoirs.
  template <kernel::Technique T>
  void take(kernel::Span<kernel::Reservoir<typename T::Sample>> reservoirs) {
    const kernel::MutableSpan<kernel::Part> parts = {parts_.data + size_t{techniques_++} * work_.pixels()};
    work_.device.launch(kernel::PartPass<T>{reservoirs, work_.reused, parts}, work_.pixels());
    work_.stopwatch.lap("denoise");
  }

  /// Replaces the film's colour and coverage.
  void run(const kernel::Frame& frame, const kernel::Reprojection& views, const kernel::GuideImage& last, Film& film);

 private:
  void blur(float pixel_size);

  Workspace& work_;
  DenoisePlan plan_;
  kernel::uint techniques_ = 0;  ///< taken in this frame
  // How many frames of the past count at most.
  float light_frames_ = 0;
  float colour_frames_ = 0;
  kernel::uint frames_of_doubt_ = 0;  ///< left, in which the past may still hold light that has gone
  Buffer<kernel::Part> parts_;
  std::array<Buffer<kernel::Signal>, 2> signals_;
  Buffer<kernel::Albedos> albedos_;
  Buffer<kernel::Spot> spots_;
  Buffer<kernel::Flow> flows_;
  std::array<Buffer<kernel::Memory>, 2> memories_;  ///< this frame's, and last frame's
  std::array<Buffer<kernel::Shown>, 2> shown_;      ///< likewise
};

}  // namespace cistern
