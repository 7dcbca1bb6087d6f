#include "render/stage.h"

#include <utility>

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

Stage::Stage(Scene scene, DeviceKind kind)
    : edited_(std::move(scene)), device_(open_device(kind)), outlet_(open_outlet(*device_)) {
  compile();
}

std::shared_ptr<Stage> Stage::of(const Renderer& renderer) {
  if (!renderer.stage_) throw Error("the renderer has been moved from");
  return renderer.stage_;
}

Stage::Claim::Claim(Stage& stage) : stage_(stage), entry_(stage.outlet_ ? stage.outlet_->enter() : nullptr) {
  auto idle = Activity::kIdle;
  if (!stage.activity_.compare_exchange_strong(idle, Activity::kBusy))
    throw Error("the renderer is busy with another call");
}

Stage::Claim::~Claim() { stage_.activity_ = Activity::kIdle; }

void Stage::cancel() noexcept {
  auto busy = Activity::kBusy;
  activity_.compare_exchange_strong(busy, Activity::kCancelled);
}

Progress Stage::watching(const Progress& progress) const {
  return [this, &progress](double done) {
    if (progress) progress(done);
    if (activity_ == Activity::kCancelled) throw Cancelled();
  };
}

void Stage::compile() {
  if (compiled_) handover_ = compiled_->hand_over(edited_.scene(), edited_.edited());
  compiled_.reset();  // first, so that the device need not hold both
  ++compilations_;
  const Changeable& changeable = edited_.prepare();
  compiled_.emplace(*device_, edited_.scene(), changeable, handover_);
  edited_.news = {.world = handover_.has_value(), .cameras = handover_.has_value()};
  handover_.reset();
}

DeviceScene& Stage::ready(bool by_power) {
  if (std::exchange(was_interrupted_, false)) device_->finish();  // drops the marks of a frame that did not end
  const Scene& scene = edited_.scene();
  EditedScene::News& news = edited_.news;
  if (!compiled_ || news.structure || (by_power && news.powers) ||
      (news.world && compiled_->is_outgrown_by(scene, edited_.edited())))
    compile();
  if (news.world) compiled_->edit_world(scene, edited_.edited());
  if (news.cameras) compiled_->edit_cameras(scene, edited_.edited());
  news.world = news.cameras = false;
  return *compiled_;
}

const Cameras& Stage::cameras() {
  if (!compiled_) ready();
  if (std::exchange(edited_.news.cameras, false)) compiled_->edit_cameras(edited_.scene(), edited_.edited());
  return compiled_->cameras();
}

Stats Stage::shoot(const Settings& settings, const std::optional<Frames>& frames, bool plainly, const FrameSink& sink,
                   const Progress& progress) {
  frames ? check_settings(settings, *frames) : check_settings(settings);
  if (!sink) throw Error("a film needs a sink for its frames");
  DeviceScene& scene = ready(settings.lights == LightProposal::kPower);
  return cistern::shoot(*device_, scene, settings, frames, plainly, sink, progress);
}

}  // namespace cistern
