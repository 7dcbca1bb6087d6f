#include "cistern/renderer.h"

#include "render/stage.h"
#include "render/take.h"

namespace cistern {
namespace {

template <typename Work>
auto with_stage(const Renderer& renderer, const Work& work) {
  const auto stage = Stage::of(renderer);
  return stage->use([&] { return work(*stage); });
}

Stats film(const Renderer& renderer, const Settings& settings, const std::optional<Frames>& frames, bool plainly,
           const FrameSink& sink, const Progress& progress) {
  return with_stage(
      renderer, [&](Stage& stage) { return stage.shoot(settings, frames, plainly, sink, stage.watching(progress)); });
}

Rendering still(const Renderer& renderer, const Settings& settings, bool plainly, const Progress& progress) {
  Rendering result;
  const auto keep = [&](std::uint32_t /*number*/, Image image) { result.image = std::move(image); };
  result.stats = film(renderer, settings, {}, plainly, keep, progress);
  return result;
}

}  // namespace

Renderer::Renderer(Scene scene, DeviceKind device)
    : stage_(Stage::minding_memory([&] { return std::make_shared<Stage>(std::move(scene), device); })) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const Scene& Renderer::scene() const { return Stage::of(*this)->edited().scene(); }

void Renderer::set_transforms(std::span<const Transform> transforms, Indices instances) {
  with_stage(*this, [&](Stage& stage) { stage.edited().set_transforms(transforms, instances); });
}

void Renderer::set_lights(std::span<const Light> lights, Indices indices) {
  with_stage(*this, [&](Stage& stage) { stage.edited().set_lights(lights, indices); });
}

void Renderer::move_lights(std::span<const Vec3> positions, Indices lights) {
  with_stage(*this, [&](Stage& stage) { stage.edited().move_lights(positions, lights); });
}

void Renderer::set_intensities(std::span<const Rgb> intensities, Indices lights) {
  with_stage(*this, [&](Stage& stage) { stage.edited().set_intensities(intensities, lights); });
}

void Renderer::set_transform(std::uint32_t instance, const Transform& transform) {
  set_transforms({&transform, 1}, std::span(&instance, 1));
}

void Renderer::set_light(std::uint32_t index, const Light& light) { set_lights({&light, 1}, std::span(&index, 1)); }

void Renderer::set_material(std::uint32_t index, const Material& material) {
  with_stage(*this, [&](Stage& stage) { stage.edited().set_material(index, material); });
}

void Renderer::set_camera(std::uint32_t index, const Camera& camera) {
  with_stage(*this, [&](Stage& stage) { stage.edited().set_camera(index, camera); });
}

Rendering Renderer::render(const Settings& settings, const Progress& progress) {
  return still(*this, settings, false, progress);
}

TensorRendering Renderer::render_tensors(const Settings& settings, const Progress& progress) {
  check_settings(settings);
  return with_stage(*this, [&](Stage& stage) {
    DeviceScene& scene = stage.ready(settings.lights == LightProposal::kPower);
    return shoot_tensors(stage.device(), stage.outlet(), scene, settings, stage.watching(progress));
  });
}

Stats Renderer::render_frames(const Settings& settings, const Frames& frames, const FrameSink& sink,
                              const Progress& progress) {
  return film(*this, settings, frames, false, sink, progress);
}

Rendering Renderer::render_reference_for(const Settings& settings) { return still(*this, settings, true, {}); }

void Renderer::render_reference_for(const Settings& settings, const Frames& frames, const FrameSink& sink) {
  film(*this, settings, frames, true, sink, {});
}

void Renderer::cancel() noexcept {
  if (stage_) stage_->cancel();
}

}  // namespace cistern
