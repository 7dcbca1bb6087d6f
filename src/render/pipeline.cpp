#include "render/pipeline.h"

#include <bit>
#include <utility>

#include "kernel/pass/lights.h"
#include "kernel/pass/primary.h"
#include "kernel/pass/reference.h"

namespace cistern {

using kernel::uint;
using CameraBits = std::array<std::byte, sizeof(kernel::Camera)>;

Pipeline::Pipeline(Device& device, DeviceScene& scene, const Plan& plan, uint seed, const Pulse& pulse)
    : scene_(scene),
      plan_(plan),
      run_(kernel::hash(seed, 0)),
      version_(scene.version()),
      work_(device, plan.grid),
      film_(work_, plan),
      camera_(camera()),
      last_camera_(camera_) {
  work_.world = work_.last_world = scene.world();
  if (!device.is_gpu()) work_.stopwatch.on_lap = pulse;
  if (plan.denoise) denoising_.emplace(work_, plan);
  const bool gi = plan.method == Method::kGi;
  if (gi || plan.method == Method::kDi) direct_.emplace(work_, plan.direct.reuse, gi ? "direct " : "");
  if (gi) indirect_.emplace(work_, plan.paths.reuse);
  if (plan.method == Method::kPt) paths_.emplace(work_, plan.paths.reuse);

  const bool reuses_frames = plan.method != Method::kReference && plan.paths.reuse.temporal;
  const size_t remembered = reuses_frames || denoising_ ? work_.pixels() : 0;
  work_.arena.request(primary_, work_.pixels());
  work_.arena.request(last_primary_, remembered);
  work_.arena.request(last_guides_, remembered);
  work_.arena.request(tiles_,
                      plan.proposal == kernel::Proposal::kPower ? kernel::kLightTiles * kernel::kLightTileSize : 0);
  work_.arena.request(first_lights_, work_.pixels());
  work_.commit();
}

kernel::Camera Pipeline::camera() const {
  return scene_.cameras().camera(plan_.view, float(plan_.grid.width) / float(plan_.grid.height));
}

bool Pipeline::advance_to(double seconds) {
  work_.stopwatch.start_frame();
  scene_.specialise(plan_.tier);
  scene_.move_to(seconds);
  const std::uint64_t steps = scene_.version() - std::exchange(version_, scene_.version());
  work_.world = scene_.world();
  work_.world_changed = steps == 1;
  work_.last_world = steps == 1 ? scene_.last_world() : work_.world;
  if (steps > 1) work_.has_history = false;
  camera_ = camera();
  work_.stopwatch.lap("update");
  if (!scene_.cameras().is_cut(last_camera_, camera_)) return true;
  work_.has_history = false;
  return false;
}

void Pipeline::hold_still() {
  last_camera_ = camera_;
  work_.last_world = work_.world;
  work_.world_changed = false;
}

kernel::Reprojection Pipeline::views() const {
  const bool camera_moved = std::bit_cast<CameraBits>(camera_) != std::bit_cast<CameraBits>(last_camera_);
  return {work_.last_world, camera_, last_camera_, work_.world_changed ? 1U : 0U,
          work_.world_changed || camera_moved ? 1U : 0U};
}

kernel::Frame Pipeline::frame(uint number, const kernel::World& world, kernel::Span<kernel::PrimaryHit> primary) const {
  return {world,
          {tiles_, plan_.proposal, plan_.candidates},
          primary,
          first_lights_,
          run_,
          number,
          plan_.bounces,
          plan_.roulette,
          plan_.first_survival,
          plan_.method == Method::kGi && plan_.paths.reuse.world_moves ? 1U : 0U};
}

void Pipeline::trace_primary(uint number) {
  const kernel::PrimaryPass pass = {
      .world = work_.world,
      .primary = primary_,
      .colour = work_.colour,
      .guides = work_.guides,
      .history = work_.history,
      .last = {last_guides_, plan_.grid},
      .last_primary = last_primary_,
      .views = views(),
      .run_seed = run_,
      .frame = number,
      .probe = plan_.probe,
      .tile_spacing = plan_.tile_spacing,
      .unused = 0,
      .needs_guides = work_.guides.count > 0 ? 1U : 0U,
      .needs_history = work_.has_history ? 1U : 0U,
      .transparent = plan_.transparent ? 1U : 0U,
  };
  work_.device.launch(pass, work_.pixels());
  work_.stopwatch.lap("primary");
}

void Pipeline::choose_lights(const kernel::Frame& now) {
  if (tiles_.count > 0) {
    work_.device.launch(kernel::LightTilePass{work_.world, tiles_, kernel::hash(run_, now.number), 0},
                        uint(tiles_.count));
  }
  work_.device.launch(kernel::FirstLightPass{now, first_lights_, plan_.direct.initial.target, 0}, work_.pixels());
  work_.stopwatch.lap("light candidates");
}

/// `technique` has the present frame.
template <typename T>
void Pipeline::run_technique(Reuse<T>& reuse, const T& technique, const TechniquePlan& plan, uint seed) {
  Stages<T> stages = {technique, technique, technique, {}};
  stages.initial.evaluation = plan.initial;
  stages.reuse.evaluation = stages.last_frame.evaluation = plan.shifted;
  stages.last_frame.frame = frame(technique.frame.number - 1, work_.last_world, last_primary_);
  if (!plan.is_exact()) stages.shade.emplace(technique).evaluation = {1, kernel::Target::kFull};
  const auto reservoirs = reuse.run(stages, seed);
  if (denoising_) denoising_->take<T>(reservoirs);
}

void Pipeline::run_techniques(const kernel::Frame& now) {
  const uint seed = kernel::hash(~run_, now.number);
  work_.clear_parts();
  if (direct_) {
    const kernel::DirectLight technique = {
        now, {}, plan_.ray_roughness, indirect_ ? 0 : plan_.direct.initial.shadows, indirect_ ? 0U : 1U, 0};
    run_technique(*direct_, technique, plan_.direct, kernel::hash(seed));
  }
  if (indirect_) run_technique(*indirect_, {now, {}}, plan_.paths, seed);
  if (paths_) run_technique(*paths_, {now, {}, plan_.test}, plan_.paths, seed);
  if (plan_.method == Method::kReference) {
    const kernel::PlainPaths paths = {now, plan_.direct_only ? 1U : 0U, 0};
    work_.device.launch(kernel::ReferencePass{work_.world, paths, work_.reused, work_.scattered}, work_.pixels());
    work_.stopwatch.lap("paths");
  }
}

void Pipeline::run_frame(uint number, bool shown) {
  scene_.specialise(plan_.tier);
  work_.stopwatch.start_frame();
  const kernel::Reprojection reprojection = views();
  trace_primary(number);
  const auto now = frame(number, work_.world, primary_);
  choose_lights(now);
  if (!plan_.last_world) work_.last_world = work_.world;
  run_techniques(now);
  if (shown) film_.add(now, reprojection);
  if (denoising_) denoising_->run(now, reprojection, {last_guides_, plan_.grid}, film_);
  if (shown) film_.make_ready();
  work_.stopwatch.finish_frame(shown);

  work_.last_world = work_.world;
  work_.world_changed = false;
  last_camera_ = camera_;
  if (last_primary_.count > 0) {
    std::swap(primary_, last_primary_);
    std::swap(work_.guides, last_guides_);
    work_.has_history = true;
  }
}

}  // namespace cistern
