#include "cistern/viewport.h"

#include <algorithm>

#include "cistern/error.h"
#include "kernel/pass/display.h"
#include "render/pipeline.h"
#include "render/renderer_state.h"

namespace cistern {
namespace {

Settings for_real_time(Settings settings, Channel channel) {
  settings.samples = settings.warmup = settings.probe = 1;
  settings.time_limit.reset();
  settings.denoiser.reset();
  settings.transparent = false;
  settings.layers = channel == Channel::kAlbedo || channel == Channel::kNormal || channel == Channel::kDepth;
  check_settings(settings);
  return settings;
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

struct Viewport::State {
  State(Device& device, DeviceScene& scene, const Settings& asked, const ViewportOptions& options)
      : device(device),
        scene(scene),
        channel(options.channel),
        settings(for_real_time(asked, channel)),
        plan(make_plan(settings, scene, device, {.film = true, .plainly = options.reference})),
        pipeline(device, scene, plan, settings.seed),
        arena(device) {
    fill_in(settings, plan);
    Workspace& work = pipeline.workspace();
    arena.request(picture, size_t{settings.width} * settings.height);
    arena.request(work.weights, channel == Channel::kConfidence || channel == Channel::kWeight ? work.pixels() : 0);
    arena.request(work.failures, channel == Channel::kFailures ? work.pixels() : 0);
    arena.commit("the picture");
    device.finish();  // drops the marks of a frame that failed
    if (work.weights.count > 0) device.clear(work.weights.data, work.weights.bytes());
    forget_failures();
  }

  /// A frame without a merge would leave an older frame's.
  void forget_failures() {
    const Buffer<float>& failures = pipeline.workspace().failures;
    device.upload_all(failures.data, std::vector<float>(failures.count, -1));
  }

  kernel::Camera camera_for(const View& view) const {
    return scene.cameras().camera(view, float(settings.width) / float(settings.height));
  }

  void catch_up() {
    if (scene.moves() != moves_seen) pipeline.workspace().has_history = false;
    pipeline.look(settings.view);
    pipeline.advance_to(settings.at.value_or(0));
    pipeline.film().restart();
    if (!pipeline.workspace().has_history) forget_failures();
    camera = camera_for(settings.view);
    moves_seen = scene.moves();
    has_changed = false;
    samples = 0;
  }

  void require_frame() const {
    if (frames == 0) throw Error("the viewport has not rendered a frame yet");
  }

  Device& device;
  DeviceScene& scene;
  Channel channel;
  Settings settings;
  Plan plan;
  Pipeline pipeline;
  Arena arena;
  Buffer<kernel::uint> picture;
  kernel::Camera camera = {};
  bool has_changed = true;
  std::uint64_t moves_seen = 0;
  std::uint32_t frames = 0;
  std::uint32_t samples = 0;
};

Viewport::Viewport(Renderer& renderer, const Settings& settings, const ViewportOptions& options)
    : state_(std::make_unique<State>(*Stage::of(renderer).device, Stage::of(renderer).scene, settings, options)) {}
Viewport::Viewport(Viewport&&) noexcept = default;
Viewport& Viewport::operator=(Viewport&&) noexcept = default;
Viewport::~Viewport() = default;

const Settings& Viewport::settings() const { return state_->settings; }

void Viewport::look(const View& view) {
  if (view == state_->settings.view) return;
  Settings changed;
  changed.view = view;
  check_settings(changed);
  state_->camera_for(view);  // fails now, and not in the middle of a frame
  state_->settings.view = view;
  state_->has_changed = true;
}

void Viewport::seek(double seconds) {
  if (seconds == state_->settings.at.value_or(0)) return;
  Settings changed;
  changed.at = seconds;
  check_settings(changed);
  state_->settings.at = seconds;
  state_->has_changed = true;
}

void Viewport::restart() { state_->has_changed = true; }

Stats Viewport::step() {
  State& state = *state_;
  state.device.specialise(std::max(state.plan.tier, state.scene.tier()));
  if (state.has_changed || state.scene.moves() != state.moves_seen) state.catch_up();
  Stats stats;
  if (state.samples < kMostSamples) {
    state.pipeline.run_frame(state.frames++, true);
    state.pipeline.report(stats);
    state.pipeline.workspace().stopwatch.reset();
    ++state.samples;
  }
  stats.device = state.device.name();
  stats.samples = state.samples;
  stats.scene_memory_mb = double(state.scene.bytes()) / 1e6;
  stats.peak_memory_mb = double(state.scene.bytes() + state.pipeline.bytes() + state.arena.bytes()) / 1e6;
  return stats;
}

Image Viewport::image() const {
  state_->require_frame();
  const auto colour = state_->pipeline.film().colour();
  return {settings().width, settings().height, state_->device.download_all<Rgb>(colour.data, colour.count)};
}

DisplayImage Viewport::picture(float exposure) const {
  State& state = *state_;
  state.require_frame();
  if (!(std::abs(exposure) <= 100)) throw Error("the exposure must be from -100 to 100");
  const Workspace& work = state.pipeline.workspace();
  const Film& film = state.pipeline.film();
  const float gain = state.channel == Channel::kDepth ? 1 / state.camera.focus : std::exp2(exposure);
  state.device.launch(kernel::DisplayPass{film.colour(), film.layers(), work.weights, work.failures, state.picture,
                                          work.grid, kernel::Channel(state.channel), gain},
                      work.pixels());
  return {settings().width, settings().height,
          state.device.download_all<std::array<std::uint8_t, 4>>(state.picture.data, state.picture.count)};
}

Viewpoint Viewport::viewpoint() const {
  state_->require_frame();
  const kernel::Camera& camera = state_->camera;
  const auto& shift = state_->scene.shift();
  return {{float(camera.origin.x + shift[0]), float(camera.origin.y + shift[1]), float(camera.origin.z + shift[2])},
          {-camera.axes.z.x, -camera.axes.z.y, -camera.axes.z.z},
          camera.orthographic != 0 ? 0 : std::atan(camera.half_extent.y) * 360 / kernel::kPi};
}

float Viewport::depth_ahead() const {
  state_->require_frame();
  const auto guides = state_->pipeline.latest_guides();
  if (guides.count == 0) return state_->camera.focus;
  const kernel::PixelGrid grid = state_->plan.grid;
  const size_t band = size_t{grid.blocks_across()} * kernel::kBlockPixels;
  auto seen = state_->device.download_all<kernel::Guide>(guides.data + grid.height / 16 * band, band);
  std::erase_if(seen, [](const kernel::Guide& guide) { return guide.depth <= 0; });
  std::ranges::sort(seen, {}, &kernel::Guide::depth);
  return seen.empty() ? state_->camera.focus : seen[seen.size() / 2].depth;
}

}  // namespace cistern
