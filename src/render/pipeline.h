#pragma once

#include <optional>

#include "kernel/technique/direct.h"
#include "kernel/technique/indirect.h"
#include "kernel/technique/path.h"
#include "render/denoising.h"
#include "render/reuse.h"

namespace cistern {

/// A chance to stop.
using Pulse = std::function<void()>;

/// The buffers of a run of frames, and the order of a frame's passes.
class Pipeline {
 public:
  /// It begins at whatever moment the scene is at. On a CPU, whose frames are long, `pulse` is called after each pass.
  /// If that throws, the pipeline is of no more use.
  Pipeline(Device& device, DeviceScene& scene, const Plan& plan, kernel::uint seed, const Pulse& pulse = {});

  /// Moves the scene for the next frame. False if that is a cut, which no history survives.
  bool advance_to(double seconds);

  /// Its number decides its random numbers. One that is `shown` counts in the image and the timings.
  void run_frame(kernel::uint number, bool shown);

  /// The mean of the frames that were shown. The next ones make another image.
  Image image() { return film_.develop(); }
  void report(Stats& stats) const { work_.stopwatch.report(stats); }
  size_t bytes() const { return work_.arena.bytes(); }

  // For a `Viewport`. A new view takes effect in `advance_to`.
  void look(const View& view) { plan_.view = view; }
  /// Takes the next frame's motion from this camera, and from the scene as it was compiled.
  void follow(const kernel::Camera& camera) {
    last_camera_ = camera;
    version_ = 0;
  }
  /// The next frame has no motion.
  void hold_still();
  const kernel::Camera& present_camera() const { return camera_; }
  Workspace& workspace() { return work_; }
  Film& film() { return film_; }
  Buffer<kernel::Guide> latest_guides() const { return last_guides_.count > 0 ? last_guides_ : work_.guides; }

 private:
  kernel::Camera camera() const;
  kernel::Reprojection views() const;
  kernel::Frame frame(kernel::uint number, const kernel::World& world, kernel::Span<kernel::PrimaryHit> primary) const;
  void trace_primary(kernel::uint number);
  void choose_lights(const kernel::Frame& now);
  template <typename T>
  void run_technique(Reuse<T>& reuse, const T& technique, const TechniquePlan& plan, kernel::uint seed);
  void run_techniques(const kernel::Frame& now);

  DeviceScene& scene_;
  Plan plan_;
  kernel::uint run_;
  std::uint64_t version_;  ///< of the world that it last saw
  Workspace work_;
  Film film_;
  std::optional<Denoising> denoising_;
  kernel::Camera camera_;
  kernel::Camera last_camera_;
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
