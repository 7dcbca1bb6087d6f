#include "render/pipeline.h"

#include <utility>

#include "kernel/pass/lights.h"
#include "kernel/pass/primary.h"
#include "kernel/pass/reference.h"

namespace cistern {
namespace {

using kernel::uint;

/// `technique` has the present frame.
template <typename T>
Stages<T> stages_of(T technique, const kernel::Frame& last, const TechniquePlan& plan) {
  Stages<T> stages = {technique, technique, technique, {}};
  stages.initial.evaluation = plan.initial;
  stages.reuse.evaluation = stages.last_frame.evaluation = plan.shifted;
  stages.last_frame.frame = last;
  technique.evaluation = {1, kernel::Target::kFull};
  if (!plan.is_exact()) stages.shade = technique;
  return stages;
}

}  // namespace

Pipeline::Pipeline(Device& device, const kernel::World& world, const Plan& plan, uint seed)
    : plan_(plan), run_(kernel::hash(seed, 0)), work_(device, plan.grid), film_(work_, plan) {
  work_.world = world;
  device.specialise(plan.tier);
  const bool gi = plan.method == Method::kGi;
  if (gi || plan.method == Method::kDi) direct_.emplace(work_, plan.direct.reuse, gi ? "direct " : "");
  if (gi) indirect_.emplace(work_, plan.paths.reuse);
  if (plan.method == Method::kPt) paths_.emplace(work_, plan.paths.reuse);

  const size_t remembered = plan.method != Method::kReference && plan.paths.reuse.temporal ? work_.pixels() : 0;
  work_.arena.request(primary_, work_.pixels());
  work_.arena.request(last_primary_, remembered);
  work_.arena.request(last_guides_, remembered);
  work_.arena.request(tiles_,
                      plan.proposal == kernel::Proposal::kPower ? kernel::kLightTiles * kernel::kLightTileSize : 0);
  work_.arena.request(first_lights_, work_.pixels());
  work_.commit();
}

kernel::Frame Pipeline::frame(uint number, kernel::Span<kernel::PrimaryHit> primary) const {
  return {work_.world,
          {tiles_, plan_.proposal, plan_.candidates},
          primary,
          first_lights_,
          run_,
          number,
          plan_.bounces,
          plan_.roulette,
          plan_.first_survival,
          0};
}

void Pipeline::trace_primary(uint number) {
  const kernel::PrimaryPass pass = {
      .world = work_.world,
      .primary = primary_,
      .colour = work_.colour,
      .guides = work_.guides,
      .history = work_.history,
      .last = {last_guides_, plan_.grid},
      .camera = plan_.camera,
      .last_camera = plan_.camera,
      .run_seed = run_,
      .frame = number,
      .probe = plan_.probe,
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

void Pipeline::run_techniques(const kernel::Frame& now) {
  const auto last = frame(now.number - 1, last_primary_);
  const uint seed = kernel::hash(~run_, now.number);
  if (direct_) {
    const kernel::DirectLight technique = {
        now, {}, plan_.ray_roughness, indirect_ ? 0 : plan_.direct.initial.shadows, indirect_ ? 0U : 1U, 0};
    direct_->run(stages_of(technique, last, plan_.direct), kernel::hash(seed));
  }
  if (indirect_) indirect_->run(stages_of(kernel::IndirectLight{now, {}}, last, plan_.paths), seed);
  if (paths_) paths_->run(stages_of(kernel::PathReuse{now, {}, plan_.test}, last, plan_.paths), seed);
  if (plan_.method == Method::kReference) {
    work_.device.launch(kernel::ReferencePass{work_.world, {now, plan_.direct_only ? 1U : 0U, 0}, work_.colour},
                        work_.pixels());
    work_.stopwatch.lap("paths");
  }
}

void Pipeline::run_frame(uint number, bool shown) {
  work_.stopwatch.start_frame();
  trace_primary(number);
  const auto now = frame(number, primary_);
  choose_lights(now);
  run_techniques(now);
  if (shown) film_.add(now);
  work_.stopwatch.finish_frame(shown);

  if (last_primary_.count > 0) {
    std::swap(primary_, last_primary_);
    std::swap(work_.guides, last_guides_);
    work_.has_history = true;
  }
}

}  // namespace cistern
