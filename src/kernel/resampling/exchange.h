#pragma once

#include "kernel/resampling/mis.h"
#include "kernel/resampling/technique.h"

namespace cistern::kernel {

/// One round of reuse, temporal or spatial: who each pixel's partners are, and a table for the shifts between them.
///
/// The table has a lane for each kind of shift, with an entry for every pixel:
///
///     slots lanes    outgoing: the pixel's sample, at partner i
///     slots lanes    incoming: partner i's sample, at the pixel
///     slots² lanes   crossing: partner i's sample, by way of the pixel, at partner j
///
/// Only the lanes that the weighting needs are filled. Where partners are mutual, one's incoming shift is the other's
/// outgoing one, which halves the work.
struct Exchange {
  Span<uint> partners;  ///< by slot, then pixel; `kNone` where there is none
  MutableSpan<Shift> shifts;
  uint pixels;
  uint slots;
  uint mutual;
  Weighting weighting;

  HD uint partner(uint pixel, uint slot) const { return partners[slot * pixels + pixel]; }

  HD Shift outgoing(uint pixel, uint slot) const { return shifts[slot * pixels + pixel]; }
  HD Shift incoming(uint pixel, uint slot) const {
    return shifts[mutual != 0 ? slot * pixels + partner(pixel, slot) : (slots + slot) * pixels + pixel];
  }
  HD Shift crossing(uint pixel, uint from, uint to) const { return shifts[((2 + from) * slots + to) * pixels + pixel]; }
};

/// Which lanes of the table to fill. `kHome` is a pixel's own sample evaluated where it is, in the first lane.
enum class Route { kOutgoing, kIncoming, kCrossing, kHome };

/// One entry of the table.
struct Errand {
  uint entry;
  uint pixel;
  uint slot;         ///< of the partner whose sample travels, or `kNone` for the pixel's own
  uint destination;  ///< `kNone` if there is nothing to shift
};

/// The shifts of one route, numbered pixel by pixel: those of one sample trace much the same ray.
template <Technique T>
struct Errands {
  Exchange exchange;
  Span<Reservoir<typename T::Sample>> own;
  Span<Reservoir<typename T::Sample>> theirs;
  Route route;
  uint lanes;

  HD Errand errand(uint job) const {
    const uint lane = job % lanes;
    const uint pixel = job / lanes;
    const uint slots = exchange.slots;
    Errand errand = {lane * exchange.pixels + pixel, pixel, kNone, pixel};
    if (route == Route::kHome || route == Route::kOutgoing) {
      if (route == Route::kOutgoing) errand.destination = exchange.partner(pixel, lane);
      if (own[pixel].weight == 0) errand.destination = kNone;
      return errand;
    }
    errand.slot = route == Route::kIncoming ? lane : lane / slots;
    errand.entry += (route == Route::kIncoming ? slots : 2 * slots) * exchange.pixels;
    const uint partner = exchange.partner(pixel, errand.slot);
    errand.destination = kNone;
    if (partner == kNone) return errand;
    if (route == Route::kIncoming) {
      if (theirs[partner].weight > 0) errand.destination = pixel;
    } else if (lane % slots != errand.slot && exchange.incoming(pixel, errand.slot).target > 0) {
      errand.destination = exchange.partner(pixel, lane % slots);
    }
    return errand;
  }

  HD typename T::Sample sample(const Errand& errand) const {
    if (errand.slot == kNone) return own[errand.pixel].sample;
    const auto original = theirs[exchange.partner(errand.pixel, errand.slot)].sample;
    if (route == Route::kIncoming) return original;
    return T::moved(original, errand.pixel, exchange.incoming(errand.pixel, errand.slot).jacobian);
  }
};

}  // namespace cistern::kernel
