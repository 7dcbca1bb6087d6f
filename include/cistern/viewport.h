#pragma once

#include <cstdint>
#include <memory>

#include "cistern/renderer.h"

namespace cistern {

/// What a viewport's picture shows. The last three are of the latest frame's reservoirs, and under GI of those for
/// indirect light. They run from indigo through teal to yellow, and are black where there is nothing to show.
enum class Channel {
  kColour,
  kAlbedo,
  kNormal,
  kDepth,
  kConfidence,  ///< from 1 to 256, on a scale of logarithms
  kWeight,      ///< the contribution weight W, from 1/1024 to 1024 likewise
  kFailures     ///< the share of the last merge's partners whose samples were worth nothing once shifted
};

struct ViewportOptions {
  Channel channel = Channel::kColour;
  bool reference = false;  ///< traces plain paths, as `Renderer::render_reference_for` does
};

/// Where a camera is, in the scene's coordinates.
struct Viewpoint {
  Vec3 position = {};
  Vec3 forward = {};
  float fov = 0;  ///< vertical, in degrees; 0 if it is orthographic
};

/// Renders frame by frame, with the defaults for real time. Each frame reuses the one before, and is averaged with
/// those since the last change. Of the settings it ignores samples, time limit, warm-up, probe, denoiser and
/// fallback.
///
/// It shows the renderer's edits, and keeps its scene and device alive. A renderer may have several viewports. One
/// loses its history if the scene moves more than once between two of its frames.
class Viewport {
 public:
  /// After this many frames without a change, the image is finished and `step` does nothing.
  static constexpr std::uint32_t kMostSamples = 1024;

  Viewport(Renderer& renderer, const Settings& settings, const ViewportOptions& options = {});
  Viewport(Viewport&&) noexcept;
  Viewport& operator=(Viewport&&) noexcept;
  ~Viewport();

  /// As they are in effect: those left empty for candidates, roulette, indirect rate and reuse are filled in.
  const Settings& settings() const;

  /// Changes the camera, or the moment of the animation, from the next frame on.
  void look(const View& view);
  void seek(double seconds);
  /// Begins a new image with the next frame, which still reuses the one before.
  void restart();

  /// Renders a frame, and waits for it. The times are that frame's, and `samples` is how many the image now has.
  Stats step();

  // These need a frame to have been rendered.
  /// With the alpha and layers that the settings ask for. Motion is since the frame before the last change.
  Image image() const;
  /// The same, but it stays on a CUDA device.
  Tensors tensors() const;
  /// The chosen channel. Colour is exposed by so many stops, and tone-mapped as in a PNG.
  DisplayImage picture(float exposure = 0) const;
  Viewpoint viewpoint() const;
  /// The median depth across the middle of the image. Where that is empty, or for plain paths that are not denoised,
  /// the distance to the camera's target or the scene's centre.
  float depth_ahead() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cistern
