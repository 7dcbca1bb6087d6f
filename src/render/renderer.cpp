#include "cistern/renderer.h"

#include "cistern/error.h"
#include "render/renderer_state.h"
#include "render/take.h"

namespace cistern {
namespace {

std::unique_ptr<Device> open_device(DeviceKind kind) {
  if (kind == DeviceKind::kCpu) return open_cpu();
  std::string reason;
  if (kind != DeviceKind::kWebGpu) {
    if (auto gpu = open_cuda(reason)) return gpu;
  }
  if (kind == DeviceKind::kCuda) throw Error("--device cuda: no GPU can be used (" + reason + ")");
  if (auto gpu = open_webgpu(kind == DeviceKind::kWebGpu, reason)) return gpu;
  if (kind == DeviceKind::kWebGpu) throw Error("--device webgpu: no GPU can be used (" + reason + ")");
  return open_cpu();
}

}  // namespace

Stage::Stage(const Scene& source, DeviceKind kind) : device(open_device(kind)), scene(*device, source) {}

Rendering Stage::still(const Settings& settings, bool plainly, const Progress& progress) {
  check_settings(settings);
  Rendering result;
  const auto keep = [&](std::uint32_t /*number*/, Image image) { result.image = std::move(image); };
  result.stats = shoot(*device, scene, settings, {}, plainly, keep, progress);
  return result;
}

Stats Stage::film(const Settings& settings, const Frames& frames, bool plainly, const FrameSink& sink,
                  const Progress& progress) {
  check_settings(settings, frames);
  return shoot(*device, scene, settings, frames, plainly, sink, progress);
}

Renderer::Renderer(Scene scene, DeviceKind device) : stage_(std::make_shared<Stage>(scene, device)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Rendering Renderer::render(const Settings& settings, const Progress& progress) {
  return stage_->still(settings, false, progress);
}

Stats Renderer::render_frames(const Settings& settings, const Frames& frames, const FrameSink& sink,
                              const Progress& progress) {
  return stage_->film(settings, frames, false, sink, progress);
}

Rendering Renderer::render_reference_for(const Settings& settings) { return stage_->still(settings, true, {}); }

void Renderer::render_reference_for(const Settings& settings, const Frames& frames, const FrameSink& sink) {
  stage_->film(settings, frames, true, sink, {});
}

}  // namespace cistern
