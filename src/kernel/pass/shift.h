#pragma once

#include "kernel/resampling/exchange.h"

namespace cistern::kernel {

/// The jobs that have a sample to shift: the costly ones from the front, and the cheap ones from the back.
struct ShiftList {
  MutableSpan<uint> jobs;
  MutableSpan<uint> counts;  ///< of the costly and of the cheap
  uint capacity;
  uint in_use;

  HD void add(uint job, bool costly) const {
    if (costly) {
      jobs.store(fetch_and_increment(counts, 0), job);
    } else {
      jobs.store(capacity - 1 - fetch_and_increment(counts, 1), job);
    }
  }

  /// The costly ones come first, so that a launch does not end waiting for them. `kNone` past the end.
  HD uint job(uint place) const {
    if (in_use == 0) return place;
    if (place < counts[0]) return jobs[place];
    return place - counts[0] < counts[1] ? jobs[capacity - 1 - (place - counts[0])] : kNone;
  }
};

/// Compaction: lists the shifts, so that threads that run together have the same kind of work, and none is idle.
template <Technique T>
struct ListShiftsPass {
  Errands<T> errands;
  ShiftList list;

  HD void run(uint job) const {
    const Shift failed = {};
    const auto errand = errands.errand(job);
    if (errand.destination == kNone) {
      errands.exchange.shifts.store(errand.entry, failed);
    } else {
      list.add(job, T::is_costly(errands.sample(errand)));
    }
  }
};

/// Fills one route's lanes of the table. `technique` is that of the frame where the samples arrive.
template <Technique T>
struct ShiftPass {
  T technique;
  Errands<T> errands;
  ShiftList list;

  HD void run(uint place) const {
    const uint job = list.job(place);
    if (job == kNone) return;
    const auto errand = errands.errand(job);
    Shift shift = {};
    if (errand.destination != kNone) shift = technique.shift(errands.sample(errand), errand.destination);
    errands.exchange.shifts.store(errand.entry, shift);
  }
};

}  // namespace cistern::kernel
