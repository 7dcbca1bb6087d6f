#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cistern/image.h"
#include "cistern/scene.h"
#include "cistern/settings.h"

namespace cistern {

enum class DeviceKind { kAuto, kCuda, kCpu, kWebGpu };

struct PassTime {
  std::string name;
  double milliseconds = 0;
};

struct Stats {
  std::string device;
  std::uint32_t samples = 0;
  double frame_ms = 0;  ///< the median of the averaged frames
  double slowest_frame_ms = 0;
  std::vector<PassTime> passes;  ///< each one's median, in order
  double scene_memory_mb = 0;    ///< on the device, in units of 10^6 bytes
  double peak_memory_mb = 0;     ///< the scene and the frame's buffers
};

struct Rendering {
  Image image;
  Stats stats;
};

/// Is told how much of the work is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// Is handed each finished frame of a film, with its number. The next one waits until it returns.
using FrameSink = std::function<void(std::uint32_t, Image)>;

/// A scene made ready on a device. It keeps no reference to the `Scene`.
class Renderer {
 public:
  /// `kAuto` takes a GPU if there is one, through CUDA or else WebGPU. Naming a device that is missing is an error.
  explicit Renderer(const Scene& scene, DeviceKind device = DeviceKind::kAuto);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// The same settings give the same image, bit for bit, unless a time limit decides the number of samples.
  Rendering render(const Settings& settings, const Progress& progress = {});

  /// Renders a film, each frame of which reuses the one before. Samples and the time limit are for each frame. To stop
  /// early, throw from `sink` or `progress`.
  Stats render_frames(const Settings& settings, const Frames& frames, const FrameSink& sink,
                      const Progress& progress = {});

  /// The path tracer's image of the light that `settings.method` takes in: under DI, paths end after their first rough
  /// bounce. It traces the very paths that the method draws its candidates from, and reuses none.
  Rendering render_reference_for(const Settings& settings);
  void render_reference_for(const Settings& settings, const Frames& frames, const FrameSink& sink);

 private:
  friend class Viewport;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cistern
