#pragma once

#include "kernel/pass/merge.h"
#include "resampling/simple.h"

// The passes that come before `MergePass`, where `T` is a `Simple` technique. It is their last field, so that the rest
// lie in the same places for every technique.
namespace cistern::kernel {

/// A job for each pixel.
template <Technique T>
struct DrawPass {
  MutableSpan<Reservoir<typename T::Sample>> reservoirs;
  T technique;

  HD void run(uint pixel) const { reservoirs.store(pixel, technique.draw(pixel).result(1)); }
};

/// Fills one route's lanes of the table of shifts, with `errands.lanes` jobs for each pixel. `technique` is that of the
/// frame where the samples arrive.
template <Technique T>
struct ExchangePass {
  Errands<T> errands;
  T technique;

  HD void run(uint job) const {
    const auto errand = errands.errand(job);
    Shift shift = {};
    if (errand.destination != kNone) shift = technique.shift_to(errands.sample(errand), errand.destination);
    errands.exchange.shifts.store(errand.entry, shift);
  }
};

}  // namespace cistern::kernel
