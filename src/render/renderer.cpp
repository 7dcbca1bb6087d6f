#include "cistern/renderer.h"

#include <chrono>
#include <utility>

#include "cistern/error.h"
#include "render/images.h"
#include "render/pipeline.h"

namespace cistern {
namespace {

/// When neither samples nor a time limit is given: a few seconds on a GPU, and about a minute on a CPU.
constexpr std::uint32_t kGpuSamples = 256;
constexpr std::uint32_t kCpuSamples = 16;

std::unique_ptr<Device> open_device(DeviceKind kind) {
  if (kind == DeviceKind::kCpu) return open_cpu();
  std::string reason;
  if (auto gpu = open_cuda(reason)) return gpu;
  if (kind == DeviceKind::kCuda) throw Error("--device cuda: no GPU can be used (" + reason + ")");
  return open_cpu();
}

}  // namespace

struct Renderer::State {
  State(const Scene& source, DeviceKind kind) : device(open_device(kind)), scene(*device, source) {}

  /// Of what the middle of the image shows.
  std::optional<float> depth_ahead(Plan plan) const {
    plan.method = Method::kReference;
    plan.grid = {1, 1};
    plan.layers = true;
    Pipeline pipeline(*device, scene.world(), plan, 0);
    pipeline.run_frame(0, true);
    const float depth = pipeline.image().layers[0].depth;
    return depth > 0 ? std::optional(depth) : std::nullopt;
  }

  Rendering render(const Settings& settings, bool plainly, const Progress& progress) const {
    check_settings(settings);
    Plan plan = make_plan(settings, scene, *device);
    if (plainly) plan.direct_only = std::exchange(plan.method, Method::kReference) == Method::kDi;
    const View& view = settings.view;
    if (view.aperture > 0 && !view.focus && !view.target)
      plan.camera.focus = depth_ahead(plan).value_or(plan.camera.focus);
    Pipeline pipeline(*device, scene.world(), plan, settings.seed);

    const auto start = std::chrono::steady_clock::now();
    const std::uint32_t warmup = plan.method == Method::kReference ? 0 : settings.warmup;
    const std::uint32_t samples = settings.samples.value_or(settings.time_limit ? INT32_MAX
                                                            : device->is_gpu()  ? kGpuSamples
                                                                                : kCpuSamples);
    const auto share_done = [&](std::uint32_t frames) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
      const double of_time = settings.time_limit ? spent.count() / *settings.time_limit : 0;
      return std::min(std::max(double(frames) / (warmup + samples), of_time), 1.0);
    };
    // Shown frames are numbered from 0, so that they take the best stratified part of each pixel's sequence.
    std::uint32_t frames = 0;
    while (frames <= warmup || share_done(frames) < 1) {
      pipeline.run_frame(frames - warmup, frames >= warmup);
      ++frames;
      if (progress) progress(share_done(frames));
    }

    Rendering result = {block_means(pipeline.image(), settings.probe), {}};
    for (Layers& pixel : result.image.layers) {
      for (size_t axis = 0; axis < 3 && pixel.depth > 0; ++axis)
        pixel.position[axis] = float(pixel.position[axis] + scene.shift()[axis]);
    }
    pipeline.report(result.stats);
    result.stats.device = device->name();
    result.stats.samples = frames - warmup;
    result.stats.scene_memory_mb = double(scene.bytes()) / 1e6;
    result.stats.peak_memory_mb = double(scene.bytes() + pipeline.bytes()) / 1e6;
    return result;
  }

  std::unique_ptr<Device> device;
  DeviceScene scene;
};

Renderer::Renderer(const Scene& scene, DeviceKind device) : state_(std::make_unique<State>(scene, device)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Rendering Renderer::render(const Settings& settings, const Progress& progress) {
  return state_->render(settings, false, progress);
}

Stats Renderer::render_frames(const Settings& settings, const Frames& frames, const FrameSink& sink,
                              const Progress& progress) {
  check_settings(settings, frames);
  Stats stats;
  const double count = double(frames.last - frames.first) + 1;
  for (std::uint64_t number = frames.first; number <= frames.last; ++number) {
    Rendering frame = render(settings, [&](double done) {
      if (progress) progress((double(number - frames.first) + done) / count);
    });
    stats = frame.stats;
    sink(std::uint32_t(number), std::move(frame.image));
  }
  return stats;
}

Rendering Renderer::render_reference_for(const Settings& settings) { return state_->render(settings, true, {}); }

}  // namespace cistern
