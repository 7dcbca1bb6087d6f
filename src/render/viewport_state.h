#pragma once

#include "cistern/viewport.h"
#include "render/pipeline.h"
#include "render/stage.h"

namespace cistern {

struct Viewport::State {
  /// The buffers, for one compilation of the scene.
  struct Canvas {
    Canvas(Device& device, DeviceScene& scene, const Settings& settings, const ViewportOptions& options);
    /// A frame without a merge would leave an older frame's.
    void forget_failures();

    Plan plan;
    Pipeline pipeline;
    Arena arena;
    Buffer<kernel::uint> picture;
  };

  State(std::shared_ptr<Stage> shared, const Settings& wanted, const ViewportOptions& options);

  /// Makes a new canvas if the scene has been compiled again.
  DeviceScene& ready(bool by_power);
  void catch_up(DeviceScene& scene);
  Stats step();

  /// Runs `work(canvas)` on the stage.
  template <typename Work>
  auto read(const Work& work) {
    return stage->use([&] {
      if (samples == 0) throw Error("the viewport has not rendered a frame yet");
      return work(*canvas);
    });
  }
  Image image();

  std::shared_ptr<Stage> stage;
  ViewportOptions options;
  Settings asked;     ///< what plans are made from
  Settings settings;  ///< as in effect
  std::optional<Canvas> canvas;
  std::uint64_t compilation = 0;
  // Of the latest frame.
  kernel::Camera camera = {};
  std::array<double, 3> shift = {};
  bool has_changed = true;
  std::uint64_t moves_seen = 0;
  std::uint32_t frames = 0;
  std::uint32_t samples = 0;
};

}  // namespace cistern
