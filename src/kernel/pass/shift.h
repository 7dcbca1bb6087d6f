#pragma once

#include "kernel/resampling/exchange.h"

namespace cistern::kernel {

/// Compaction: which shifts are gathered, so that they do not run beside idle or quicker threads.
enum class Listing { kNone, kCostly, kAll };

/// Costly jobs fill it from the front, and cheap ones from the back.
struct ShiftList {
  MutableSpan<uint> jobs;
  Counters counts;  ///< of the costly and of the cheap
  uint capacity;    ///< the number of jobs, listed or not
  Listing listing;

  HD bool takes(bool costly) const { return listing == Listing::kAll || (listing == Listing::kCostly && costly); }

  HD void add(uint job, bool costly) const {
    if (costly) {
      jobs.store(counts.fetch_and_increment(0), job);
    } else {
      jobs.store(capacity - 1 - counts.fetch_and_increment(1), job);
    }
  }

  /// Of a `ShiftPass`: enough for the costly jobs, and then for the rest.
  HD uint threads() const { return listing == Listing::kCostly ? 2 * capacity : capacity; }
};

template <Technique T>
struct ListShiftsPass {
  Errands<T> errands;
  ShiftList list;

  HD void run(uint job) const {
    const Shift failed = {};
    const auto errand = errands.errand(job);
    if (errand.destination != kNone) {
      const bool costly = T::is_costly(errands.sample(errand));
      if (list.takes(costly)) list.add(job, costly);
    } else if (list.listing == Listing::kAll) {
      errands.exchange.shifts.store(errand.entry, failed);
    }
  }
};

/// Fills one route's lanes of the table. `technique` is that of the frame where the samples arrive.
template <Technique T>
struct ShiftPass {
  T technique;
  Errands<T> errands;
  ShiftList list;

  /// The costly jobs come first, so that the launch does not end waiting for them.
  HD uint job_for(uint thread, uint costly) const {
    if (thread < costly) return list.jobs[thread];
    if (list.listing == Listing::kAll)
      return thread - costly < list.counts.read(1) ? list.jobs[list.capacity - 1 - (thread - costly)] : kNone;
    const uint job = thread - (costly + kBlockPixels - 1) / kBlockPixels * kBlockPixels;  // keeps blocks whole
    return job < list.capacity ? job : kNone;
  }

  HD void run(uint thread) const {
    const uint costly = list.listing == Listing::kNone ? 0U : list.counts.read(0);
    const uint job = job_for(thread, costly);
    if (job == kNone) return;
    const auto errand = errands.errand(job);
    Shift shift = {};
    if (errand.destination != kNone) {
      const auto sample = errands.sample(errand);
      if (thread >= costly && list.listing != Listing::kNone && T::is_costly(sample)) return;
      shift = technique.shift(sample, errand.destination);
    }
    errands.exchange.shifts.store(errand.entry, shift);
  }
};

}  // namespace cistern::kernel
