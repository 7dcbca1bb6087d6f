#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cistern/error.h"
#include "cistern/image.h"
#include "cistern/scene.h"
#include "cistern/settings.h"
#include "cistern/tensor.h"

namespace cistern {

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

struct TensorRendering {
  Tensors tensors;
  Stats stats;
};

/// Is told how much of the work is done, from 0 to 1, on the thread that asked for it: after every frame, and on a CPU
/// after every pass. Whatever it throws ends the work and reaches the caller, and the renderer stays usable.
using Progress = std::function<void(double)>;

/// Is handed each finished frame of a film, with its number. The next one waits until it returns. It may throw too.
using FrameSink = std::function<void(std::uint32_t, Image)>;

/// The parts that an edit is for, one for each of its values. Without it, they are all of the scene's, in order.
using Indices = std::optional<std::span<const std::uint32_t>>;

class Stage;

/// A scene, and a device that renders it. Any thread may use it, but it and its viewports do one thing at a time: a
/// call that is made during another, from a callback too, throws an `Error`. `cancel` is the exception.
class Renderer {
 public:
  /// `kAuto` takes a GPU if there is one, through CUDA or else WebGPU. Naming a device that is missing is an error, and
  /// so is a scene that fails `check_scene`. Meshes get the tangents that their materials need.
  explicit Renderer(Scene scene, DeviceKind device = DeviceKind::kAuto);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// As edited. Later edits change what the reference shows.
  const Scene& scene() const;

  // Edits show from the next frame on, and take a part out of the animation. One that throws changes nothing.
  void set_transforms(std::span<const Transform> transforms, Indices instances = {});
  void set_lights(std::span<const Light> lights, Indices indices = {});
  void move_lights(std::span<const Vec3> positions, Indices lights = {});
  void set_intensities(std::span<const Rgb> intensities, Indices lights = {});
  void set_transform(std::uint32_t instance, const Transform& transform);
  void set_light(std::uint32_t index, const Light& light);
  void set_material(std::uint32_t index, const Material& material);
  void set_camera(std::uint32_t index, const Camera& camera);

  /// The same settings give the same image, bit for bit, unless a time limit decides the number of samples.
  Rendering render(const Settings& settings, const Progress& progress = {});
  /// The same, but the image stays on a CUDA device.
  TensorRendering render_tensors(const Settings& settings, const Progress& progress = {});

  /// Renders a film, each frame of which reuses the one before. Samples and the time limit are for each frame. The
  /// first is warmed up, so that runs of frames that were rendered apart can be joined.
  Stats render_frames(const Settings& settings, const Frames& frames, const FrameSink& sink,
                      const Progress& progress = {});

  /// The path tracer's image of the light that `settings.method` takes in: under DI, paths end after their first rough
  /// bounce. It traces the very paths that the method draws its candidates from, and reuses none.
  Rendering render_reference_for(const Settings& settings);
  void render_reference_for(const Settings& settings, const Frames& frames, const FrameSink& sink);

  /// Makes the render or `verify` that is running, if any, throw `Cancelled` when it next reports progress. Any thread
  /// may call it at any time.
  void cancel() noexcept;

 private:
  friend class Stage;
  std::shared_ptr<Stage> stage_;
};

}  // namespace cistern
