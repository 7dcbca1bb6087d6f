#pragma once

#include <algorithm>

#include "render/pipeline.h"

namespace cistern {

/// A film warms up through the moments before its first, so that its history is like that of a longer film which gets
/// there. What time 0 or a cut leaves of the warm-up stands still.
struct LeadIn {
  LeadIn(const Frames& frames, const Plan& plan, std::uint32_t samples)
      : frames(frames),
        warmup(plan.warmup),
        each(std::min(samples, warmup)),
        images(warmup == 0 ? 0 : std::min(frames.first, (plan.lead_in + each - 1) / each)),
        standing(std::min(warmup, plan.lead_in - std::min(plan.lead_in, images * each))) {}

  /// The moment before those, so that even the first has motion.
  double start() const { return (double(frames.first - images) - 1) / frames.fps; }

  void run(Pipeline& pipeline, DeviceScene& scene, std::uint32_t stride, const Pulse& pulse) const {
    std::uint32_t remembered = 0;
    const auto run_frames = [&](std::uint32_t first, std::uint32_t count) {
      for (std::uint32_t i = 0; i < count; ++i, ++remembered) {
        pipeline.run_frame(first + i, false);
        pulse();
      }
    };
    run_frames(0U - standing, standing);
    for (std::uint32_t number = frames.first - images; number < frames.first; ++number) {
      if (!pipeline.advance_to(double(number) / frames.fps)) remembered = 0;
      scene.expect(double(number + 1) / frames.fps);
      run_frames(number * stride, each);
    }
    const std::uint32_t missing = warmup - std::min(warmup, remembered);
    run_frames(0U - missing, missing);
  }

  Frames frames;
  std::uint32_t warmup;
  std::uint32_t each;  ///< frames at each moment
  std::uint32_t images;
  std::uint32_t standing;  ///< frames before those moments
};

}  // namespace cistern
