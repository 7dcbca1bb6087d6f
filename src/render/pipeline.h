#pragma once

#include <optional>

#include "kernel/technique/direct.h"
#include "kernel/technique/indirect.h"
#include "kernel/technique/path.h"
#include "render/film.h"
#include "render/plan.h"
#include "render/reuse.h"

namespace cistern {

/// The buffers of a run of frames, and the order of a frame's passes.
class Pipeline {
 public:
  Pipeline(Device& device, const kernel::World& world, const Plan& plan, kernel::uint seed);

  /// Frames follow each other in the order of their numbers, which may wrap around. One that is `shown` counts in the
  /// image and the timings.
  void run_frame(kernel::uint number, bool shown);

  /// The mean of the frames that were shown. No more may follow.
  Image image() { return film_.develop(); }
  void report(Stats& stats) const { work_.stopwatch.report(stats); }
  size_t bytes() const { return work_.arena.bytes(); }

 private:
  kernel::Frame frame(kernel::uint number, kernel::Span<kernel::PrimaryHit> primary) const;
  void trace_primary(kernel::uint number);
  void choose_lights(const kernel::Frame& now);
  void run_techniques(const kernel::Frame& now);

  Plan plan_;
  kernel::uint run_;
  Workspace work_;
  Film film_;
  Buffer<kernel::PrimaryHit> primary_;
  Buffer<kernel::PrimaryHit> last_primary_;
  Buffer<kernel::Guide> last_guides_;
  Buffer<kernel::LightCandidate> tiles_;
  Buffer<kernel::LightCandidate> first_lights_;
  std::optional<Reuse<kernel::DirectLight>> direct_;
  std::optional<Reuse<kernel::IndirectLight>> indirect_;
  std::optional<Reuse<kernel::PathReuse>> paths_;
};

}  // namespace cistern
