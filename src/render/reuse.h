#pragma once

#include <array>
#include <optional>

#include "kernel/pass/carry.h"
#include "kernel/pass/duplication.h"
#include "kernel/pass/initial.h"
#include "kernel/pass/inspect.h"
#include "kernel/pass/merge.h"
#include "kernel/pass/shade.h"
#include "kernel/pass/shift.h"
#include "render/workspace.h"

namespace cistern {

/// One frame's technique, as each stage is to evaluate it.
template <kernel::Technique T>
struct Stages {
  T initial;
  T reuse;
  T last_frame;            ///< for samples that are shifted back into history
  std::optional<T> shade;  ///< where the others' integrand is only a stand-in
};

/// The reservoirs of one technique, and the order of its passes: initial, temporal, spatial and shade. It is all that
/// turns a `kernel::Technique` into a renderer.
template <kernel::Technique T>
class Reuse {
 public:
  using Reservoirs = Buffer<kernel::Reservoir<typename T::Sample>>;

  /// `prefix` goes before the names of its stages in timings.
  Reuse(Workspace& workspace, const ReusePlan& plan, std::string prefix = "")
      : work_(workspace), plan_(plan), prefix_(std::move(prefix)) {
    const bool keeps_first = plan.temporal && plan.history_before_spatial && plan.rounds > 1;
    const size_t count = keeps_first ? 3 : plan.temporal || plan.rounds > 0 ? 2 : 1;
    for (size_t i = 0; i < count; ++i) work_.arena.request(buffers_[i], work_.pixels());
    work_.arena.request(sent_, plan.temporal && plan.world_moves ? work_.pixels() : 0);
    work_.make_room_for(plan);
  }

  /// Adds the technique's estimate to the workspace's light, and returns the reservoirs that it was made from.
  Reservoirs run(const Stages<T>& stages, kernel::uint seed) {
    auto& [current, spare, third] = buffers_;  // between frames, `spare` holds history
    const bool temporal = plan_.temporal && work_.has_history;
    const bool merge_shades = plan_.rgb_weights && !stages.shade && plan_.weighting != kernel::Weighting::kSupport &&
                              (temporal || plan_.rounds > 0);
    if (temporal && plan_.duplication_map) {
      launch(kernel::DuplicationPass<T>{spare, current, work_.grid, plan_.cap, 0});
      std::swap(current, spare);
      lap("duplication");
    }
    const auto draw = [&] {
      const kernel::uint sorts = plan_.sorts ? 1 : 0;
      work_.device.launch(
          kernel::InitialPass<T>{work_.world, stages.initial, buffers_[0], work_.scattered, work_.pixels(), sorts},
          (1 + sorts) * work_.pixels());
      lap("initial");
    };
    if (temporal) {
      reuse_history(stages, draw, kernel::hash(seed, 0), merge_shades && plan_.rounds == 0);
    } else {
      draw();
    }

    Reservoirs latest = current;
    for (kernel::uint round = 1; round <= plan_.rounds; ++round) {
      const auto exchange = work_.choose_neighbours(plan_, round, ~seed);
      const Reservoirs next = round % 2 == 1 ? spare : third.count > 0 ? third : current;
      reuse_neighbours(stages.reuse, {exchange, latest, latest, latest, kernel::kFar, kernel::hash(seed, round)}, next,
                       merge_shades && round == plan_.rounds);
      latest = next;
    }

    if (work_.weights.count > 0) launch(kernel::WeightsPass<T>{latest, work_.weights});
    if (!merge_shades) shade(stages, latest);
    if (plan_.temporal && (plan_.history_before_spatial || latest.data == current.data)) std::swap(current, spare);
    return latest;
  }

 private:
  template <typename Pass>
  void launch(const Pass& pass) {
    work_.device.launch(pass, work_.pixels());
  }

  void lap(const std::string& stage) { work_.stopwatch.lap(prefix_ + stage); }

  /// Fills the lanes of the table that a route has.
  void shift(const T& destination, const kernel::Merge<T>& merge, kernel::Route route, const kernel::World& world) {
    const kernel::uint slots = merge.exchange.slots;
    const kernel::uint lanes = route == kernel::Route::kCrossing ? slots * slots : slots;
    const kernel::Shifts<T> shifts = {destination, {merge.exchange, merge.sent, merge.theirs, route, lanes}};
    const kernel::uint jobs = lanes * work_.pixels();
    Device& device = work_.device;
    const auto quick = [&] { device.launch(kernel::QuickShiftPass<T>{world, shifts}, jobs); };
    if (std::is_same_v<typename T::Detour, kernel::NoDetour>) return quick();
    if (!plan_.compaction) return device.launch(kernel::ShiftPass<T>{world, shifts, {}, 0, 0}, jobs);

    const size_t half = route == kernel::Route::kIncoming ? 1 : 0;  // which may overlap with the outgoing shifts
    const kernel::DetourList list = {{work_.detours.data + half * jobs}, {work_.detour_counts.data + half}};
    const auto detours = [&] {
      device.clear(list.count.data, sizeof(kernel::uint));
      device.launch(kernel::ListDetoursPass<T>{shifts.errands, list}, jobs);
      device.launch(kernel::ShiftPass<T>{world, shifts, list, 1, 0}, jobs);
    };
    device.overlap(detours, quick);
  }

  static bool compares_targets(kernel::Weighting weighting) {
    return weighting == kernel::Weighting::kPairwise || weighting == kernel::Weighting::kBalance;
  }

  /// The merge, and under `kSupport` its correction, for which `shift_out` sends the winners to their partners.
  template <typename ShiftOut>
  void finish_round(kernel::Merge<T>& merge, Reservoirs out, bool shades, const ShiftOut& shift_out,
                    const std::string& stage) {
    lap(stage + " shifts");
    if (work_.failures.count > 0) launch(kernel::FailuresPass<T>{merge, work_.failures});
    launch(kernel::MergePass<T>{merge, out, work_.reused, shades ? 1U : 0U, 0});
    if (merge.exchange.weighting == kernel::Weighting::kSupport) {
      merge.own = merge.sent = out;
      shift_out();
      launch(kernel::SupportPass<T>{merge, out});
    }
    lap(stage + " merge");
  }

  /// History does not wait for the fresh reservoirs that `draw` makes, so it fills the time that their last paths take.
  void reuse_history(const Stages<T>& stages, const std::function<void()>& draw, kernel::uint seed, bool shades) {
    using kernel::Weighting;
    const Reservoirs fresh = buffers_[0];
    const Reservoirs history = buffers_[1];
    // Against a single partner, pairwise MIS's defensive share would only throw history away.
    const auto weighting = plan_.weighting == Weighting::kPairwise ? Weighting::kBalance : plan_.weighting;
    const kernel::Exchange exchange = {work_.history, work_.shifts, work_.pixels(), 1, 0, weighting};
    kernel::Merge<T> merge = {exchange, fresh, history, fresh, plan_.cap, seed};
    const auto shift_out = [&] {
      if (work_.world_changed) {
        launch(kernel::CarryPass<T>{work_.last_world, stages.last_frame, stages.reuse, fresh, sent_});
        merge.sent = sent_;
      }
      shift(stages.last_frame, merge, kernel::Route::kOutgoing, work_.last_world);
    };
    work_.device.overlap(
        [&] {
          draw();
          if (compares_targets(weighting)) shift_out();
        },
        [&] {
          if (work_.world_changed)
            launch(kernel::CarryPass<T>{work_.world, stages.reuse, stages.last_frame, history, history});
          shift(stages.reuse, merge, kernel::Route::kIncoming, work_.world);
        });
    finish_round(merge, fresh, shades, shift_out, "temporal");
  }

  void reuse_neighbours(const T& technique, kernel::Merge<T> merge, Reservoirs out, bool shades) {
    const kernel::Exchange exchange = merge.exchange;
    const auto shift_out = [&] { shift(technique, merge, kernel::Route::kOutgoing, work_.world); };
    if (compares_targets(exchange.weighting) || exchange.mutual != 0) shift_out();
    if (exchange.mutual == 0) shift(technique, merge, kernel::Route::kIncoming, work_.world);
    if (exchange.weighting == kernel::Weighting::kBalance && exchange.slots > 1)
      shift(technique, merge, kernel::Route::kCrossing, work_.world);
    finish_round(merge, out, shades, shift_out, "spatial");
  }

  void shade(const Stages<T>& stages, Reservoirs reservoirs) {
    if (stages.shade) {
      const kernel::Exchange alone = {work_.history, work_.shifts, work_.pixels(), 1, 0, plan_.weighting};
      shift(*stages.shade, {alone, reservoirs, reservoirs, reservoirs, 0, 0}, kernel::Route::kHome, work_.world);
    }
    launch(kernel::ShadePass<T>{reservoirs, work_.shifts, work_.reused, stages.shade ? 1U : 0U, 0});
    lap("shade");
  }

  Workspace& work_;
  ReusePlan plan_;
  std::string prefix_;
  std::array<Reservoirs, 3> buffers_;
  Reservoirs sent_;  ///< see `Merge::sent`
};

}  // namespace cistern
