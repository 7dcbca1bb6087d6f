#pragma once

#include "kernel/resampling/exchange.h"
#include "kernel/world/world.h"

// The passes that fill one route's lanes of the table of shifts. `technique` and `world` are those of the frame where
// the samples arrive.
namespace cistern::kernel {

/// Compaction: the jobs whose shifts take a detour, gathered so that they do not run beside quicker ones.
struct DetourList {
  MutableSpan<uint> jobs;
  Counters count;
};

template <Technique T>
struct Shifting {
  uint job;
  uint entry;
  typename T::Detour detour;
};

template <Technique T>
struct Shifts {
  T technique;
  Errands<T> errands;

  /// False, with the entry filled, if there is nothing to shift.
  HD bool has_work(const Errand& errand) const {
    const Shift failed = {};
    if (errand.destination == kNone) errands.exchange.shifts.store(errand.entry, failed);
    return errand.destination != kNone;
  }

  /// The entry is filled before the shadow ray is traced, so that nothing need wait for it.
  HD Query attempt(const Errand& errand, const typename T::Sample& sample, typename T::Detour& detour) const {
    const auto trial = technique.shift(sample, errand.destination, detour);
    if (trial.rays.onward.reach == 0) errands.exchange.shifts.store(errand.entry, trial.shift);
    return trial.rays;
  }

  HD void settle(uint entry, const Answer& answer) const {
    const Shift failed = {};
    if (answer.blocked) errands.exchange.shifts.store(entry, failed);
  }
};

template <Technique T>
struct ListDetoursPass {
  Errands<T> errands;
  DetourList list;

  HD void run(uint job) const {
    const auto errand = errands.errand(job);
    if (errand.destination == kNone) return;
    if (T::takes_detour(errands.sample(errand))) list.jobs.store(list.count.fetch_and_increment(0), job);
  }
};

/// Does the shifts that need one shadow ray at most.
template <Technique T>
struct QuickShiftPass {
  World world;
  Shifts<T> shifts;

  HD bool admits(uint job) const {
    const auto errand = shifts.errands.errand(job);
    if (!shifts.has_work(errand)) return false;
    return !T::takes_detour(shifts.errands.sample(errand));
  }

  /// Its state is the job, and then the entry.
  HD uint begin(uint job) const { return job; }

  HD Query ask(uint& state) const {
    const Query none = {};
    const auto errand = shifts.errands.errand(state);
    const auto sample = shifts.errands.sample(errand);
    state = errand.entry;
    if (T::takes_detour(sample)) return none;  // never, but it lets the compiler leave detours out
    typename T::Detour unused = {};
    return shifts.attempt(errand, sample, unused);
  }

  HD bool resume(uint& state, const Answer& answer) const {
    shifts.settle(state, answer);
    return false;
  }
  HD void finish(uint /*job*/, const uint& /*state*/) const {}
};

/// Does the listed shifts, or without a list all of them.
template <Technique T>
struct ShiftPass {
  World world;
  Shifts<T> shifts;
  DetourList list;
  uint is_listed;
  uint unused;

  HD uint jobs(uint at_most) const { return is_listed != 0 ? list.count.read(0) : at_most; }
  HD bool admits(uint job) const {
    if (is_listed != 0) return job < list.count.read(0);
    return shifts.has_work(shifts.errands.errand(job));
  }

  HD Shifting<T> begin(uint job) const {
    Shifting<T> state = {};
    state.job = job;
    if (is_listed != 0) state.job = list.jobs[job];
    return state;
  }

  HD Query ask(Shifting<T>& state) const {
    const auto errand = shifts.errands.errand(state.job);
    state.entry = errand.entry;
    return shifts.attempt(errand, shifts.errands.sample(errand), state.detour);
  }

  HD bool resume(Shifting<T>& state, const Answer& answer) const {
    shifts.settle(state.entry, answer);
    state.detour.hit = answer.hit;
    return answer.followed;
  }
  HD void finish(uint /*job*/, const Shifting<T>& /*state*/) const {}
};

}  // namespace cistern::kernel
