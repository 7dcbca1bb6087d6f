#include "render/viewport_state.h"

#include "render/tensors.h"
#include "scene/convert.h"

namespace cistern {
namespace {

Settings for_real_time(Settings settings) {
  settings.samples = settings.warmup = settings.probe = 1;
  settings.time_limit.reset();
  settings.denoiser.reset();
  check_settings(settings);
  return settings;
}

Plan plan_for(Settings settings, const DeviceScene& scene, const Device& device, const ViewportOptions& options) {
  const Channel channel = options.channel;
  settings.layers |= channel == Channel::kAlbedo || channel == Channel::kNormal || channel == Channel::kDepth;
  return make_plan(settings, scene, device, {.film = true, .plainly = options.reference});
}

void fill_in(Settings& settings, const Plan& plan) {
  const ReusePlan& reuse = (settings.method == Method::kDi ? plan.direct : plan.paths).reuse;
  settings.candidates = plan.candidates;
  settings.roulette = plan.roulette;
  settings.indirect_rate = plan.first_survival;
  settings.cap = reuse.cap;
  settings.neighbours = reuse.neighbours;
  settings.radius = reuse.radius;
  settings.rounds = reuse.rounds;
}

}  // namespace

Viewport::State::Canvas::Canvas(Device& device, DeviceScene& scene, const Settings& settings,
                                const ViewportOptions& options)
    : plan(plan_for(settings, scene, device, options)), pipeline(device, scene, plan, settings.seed), arena(device) {
  const Channel channel = options.channel;
  Workspace& work = pipeline.workspace();
  arena.request(picture, size_t{settings.width} * settings.height);
  arena.request(work.weights, channel == Channel::kConfidence || channel == Channel::kWeight ? work.pixels() : 0);
  arena.request(work.failures, channel == Channel::kFailures ? work.pixels() : 0);
  arena.commit("the picture");
  if (work.weights.count > 0) device.clear(work.weights.data, work.weights.bytes());
  forget_failures();
}

void Viewport::State::Canvas::forget_failures() {
  Workspace& work = pipeline.workspace();
  work.device.upload_all(work.failures.data, std::vector<float>(work.failures.count, -1));
}

Viewport::State::State(std::shared_ptr<Stage> shared, const Settings& wanted, const ViewportOptions& options)
    : stage(std::move(shared)), options(options), asked(for_real_time(wanted)), settings(asked) {
  ready(settings.lights == LightProposal::kPower);
}

DeviceScene& Viewport::State::ready(bool by_power) {
  DeviceScene& scene = stage->ready(by_power);
  if (canvas && compilation == stage->compilations()) return scene;
  samples = 0;
  has_changed = true;
  asked.view = settings.view;
  canvas.emplace(stage->device(), scene, asked, options);
  compilation = stage->compilations();
  fill_in(settings, canvas->plan);
  kernel::Camera last = camera;
  last.origin += between(scene.shift(), shift);
  if (frames > 0) canvas->pipeline.follow(last);
  return scene;
}

void Viewport::State::catch_up(DeviceScene& scene) {
  Pipeline& pipeline = canvas->pipeline;
  pipeline.look(settings.view);
  pipeline.advance_to(settings.at.value_or(0));
  if (frames == 0) pipeline.hold_still();
  pipeline.film().restart();
  if (!pipeline.workspace().has_history) canvas->forget_failures();
  camera = pipeline.present_camera();
  shift = scene.shift();
  moves_seen = scene.moves();
  has_changed = false;
  samples = 0;
}

Stats Viewport::State::step() {
  DeviceScene& scene = ready(false);
  Pipeline& pipeline = canvas->pipeline;
  Stats stats;
  try {
    if (has_changed || scene.moves() != moves_seen) catch_up(scene);
    if (samples < kMostSamples) {
      pipeline.run_frame(frames++, true);
      pipeline.report(stats);
      pipeline.workspace().stopwatch.reset();
      ++samples;
    }
  } catch (...) {
    samples = 0;
    canvas.reset();  // it may be in the middle of a frame
    throw;
  }
  stats.device = stage->device().name();
  stats.samples = samples;
  stats.scene_memory_mb = double(scene.bytes()) / 1e6;
  stats.peak_memory_mb = double(scene.bytes() + pipeline.bytes() + canvas->arena.bytes()) / 1e6;
  return stats;
}

Image Viewport::State::image() {
  Image image = canvas->pipeline.film().snapshot(settings.layers);
  shift_positions(image, shift);
  return image;
}

}  // namespace cistern
