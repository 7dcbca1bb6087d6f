#pragma once

#include "kernel/resampling/exchange.h"

namespace cistern::kernel {

/// The jobs whose shifts are costly.
struct ShiftList {
  MutableSpan<uint> jobs;
  MutableSpan<uint> count;
};

/// Compaction: lists the costly shifts, so that they run together and do not hold up the cheap ones.
template <Technique T>
struct ListShiftsPass {
  Errands<T> errands;
  ShiftList list;

  HD void run(uint job) const {
    const auto errand = errands.errand(job);
    if (errand.destination == kNone) return;
    if (T::is_costly(errands.sample(errand))) list.jobs.store(fetch_and_increment(list.count, 0), job);
  }
};

/// Fills one route's lanes of the table. `technique` is that of the frame where the samples arrive.
///
/// With a list it needs a thread for each job and for each that could be listed. The listed ones come first, so that
/// the launch does not end waiting for them.
template <Technique T>
struct ShiftPass {
  T technique;
  Errands<T> errands;
  ShiftList list;
  uint has_list;
  uint jobs;

  HD void run(uint place) const {
    // The rest start on a whole block of pixels.
    const uint listed = has_list != 0 ? list.count[0] : 0U;
    const uint first_unlisted = (listed + kBlockPixels - 1) / kBlockPixels * kBlockPixels;
    if (place >= listed && (place < first_unlisted || place - first_unlisted >= jobs)) return;
    const auto errand = errands.errand(place < listed ? list.jobs[place] : place - first_unlisted);
    Shift shift = {};
    if (errand.destination != kNone) {
      const auto sample = errands.sample(errand);
      if (has_list != 0 && place >= listed && T::is_costly(sample)) return;
      shift = technique.shift(sample, errand.destination);
    }
    errands.exchange.shifts.store(errand.entry, shift);
  }
};

}  // namespace cistern::kernel
