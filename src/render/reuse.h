#pragma once

#include <array>
#include <optional>

#include "kernel/pass/carry.h"
#include "kernel/pass/duplication.h"
#include "kernel/pass/initial.h"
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
    launch(kernel::InitialPass<T>{work_.world, stages.initial, current, work_.scattered});
    lap("initial");

    if (temporal) {
      if (work_.world_changed) {
        launch(kernel::CarryPass<T>{work_.world, stages.reuse, stages.last_frame, spare, spare});
        lap("carry");
      }
      // Against a single partner, pairwise MIS's defensive share would only throw history away.
      const auto weighting =
          plan_.weighting == kernel::Weighting::kPairwise ? kernel::Weighting::kBalance : plan_.weighting;
      const kernel::Exchange exchange = {work_.history, work_.shifts, work_.pixels(), 1, 0, weighting};
      resample({exchange, current, spare, current, plan_.cap, kernel::hash(seed, 0)}, stages.reuse, stages.last_frame,
               current, merge_shades && plan_.rounds == 0, "temporal");
    }

    Reservoirs latest = current;
    for (kernel::uint round = 1; round <= plan_.rounds; ++round) {
      const auto exchange = work_.choose_neighbours(plan_, round, ~seed);
      const Reservoirs next = round % 2 == 1 ? spare : third.count > 0 ? third : current;
      resample({exchange, latest, latest, latest, kernel::kFar, kernel::hash(seed, round)}, stages.reuse, stages.reuse,
               next, merge_shades && round == plan_.rounds, "spatial");
      latest = next;
    }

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

  /// Where most jobs are `sparse`, with nothing to shift, it pays to list all the others.
  void shift(const T& destination, const kernel::Errands<T>& errands, bool sparse = false) {
    using kernel::Listing;
    const auto listing = !plan_.compaction         ? Listing::kNone
                         : sparse                  ? Listing::kAll
                         : plan_.has_costly_shifts ? Listing::kCostly
                                                   : Listing::kNone;
    const kernel::ShiftList list = {
        work_.shift_jobs, {work_.shift_counts.data}, errands.lanes * work_.pixels(), listing};
    if (listing != Listing::kNone) {
      work_.device.clear(work_.shift_counts.data, work_.shift_counts.bytes());
      work_.device.launch(kernel::ListShiftsPass<T>{errands, list}, list.capacity);
    }
    work_.device.launch(kernel::ShiftPass<T>{destination, errands, list}, list.threads());
  }

  /// One round of reuse: the shifts that its weighting needs, then the merge. `there` is the partners' technique.
  void resample(kernel::Merge<T> merge, const T& here, const T& there, Reservoirs out, bool shades,
                const std::string& stage) {
    using kernel::Route;
    using kernel::Weighting;
    const kernel::Exchange exchange = merge.exchange;
    const auto along = [&](Route route, kernel::uint lanes) {
      return kernel::Errands<T>{exchange, merge.sent, merge.theirs, route, lanes};
    };
    const bool compares_targets =
        exchange.weighting == Weighting::kPairwise || exchange.weighting == Weighting::kBalance;
    const bool is_temporal = merge.own.data != merge.theirs.data;
    const auto shift_out = [&](bool sparse) {
      merge.sent = merge.own;
      if (is_temporal && work_.world_changed) {
        launch(kernel::CarryPass<T>{work_.last_world, there, here, merge.own, sent_});
        lap("carry");
        merge.sent = sent_;
      }
      shift(there, along(Route::kOutgoing, exchange.slots), sparse);
    };
    if (compares_targets || exchange.mutual != 0) shift_out(is_temporal);  // fresh reservoirs are often empty
    if (exchange.mutual == 0) shift(here, along(Route::kIncoming, exchange.slots));
    if (exchange.weighting == Weighting::kBalance && exchange.slots > 1) {
      shift(there, along(Route::kCrossing, exchange.slots * exchange.slots));
    }
    lap(stage + " shifts");

    launch(kernel::MergePass<T>{merge, out, work_.reused, shades ? 1U : 0U, 0});
    if (exchange.weighting == Weighting::kSupport) {
      merge.own = out;
      shift_out(false);
      launch(kernel::SupportPass<T>{merge, out});
    }
    lap(stage + " merge");
  }

  void shade(const Stages<T>& stages, Reservoirs reservoirs) {
    if (stages.shade) {
      const kernel::Exchange alone = {work_.history, work_.shifts, work_.pixels(), 0, 0, plan_.weighting};
      shift(*stages.shade, {alone, reservoirs, reservoirs, kernel::Route::kHome, 1});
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
