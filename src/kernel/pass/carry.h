#pragma once

#include "kernel/resampling/technique.h"
#include "kernel/world/world.h"

namespace cistern::kernel {

/// Carries reservoirs from one frame's scene into another's. Each stays a reservoir of its own pixel and frame: its
/// target and W change only by the Jacobian, as they would with a change of measure.
template <Technique T>
struct CarryPass {
  World world;  ///< that of `to`
  T to;
  T from;
  Span<Reservoir<typename T::Sample>> reservoirs;
  MutableSpan<Reservoir<typename T::Sample>> carried;  ///< may be the same

  HD bool admits(uint pixel) const {
    if (reservoirs[pixel].weight > 0) return true;
    carried.store(pixel, reservoirs[pixel]);
    return false;
  }

  HD typename T::Carry begin(uint pixel) const { return to.begin_carry(reservoirs[pixel].sample, from); }

  HD Query ask(typename T::Carry& carry) const {
    const Query none = {};
    if (carry.jacobian == 0) return none;
    return to.ask(carry);
  }

  HD bool resume(typename T::Carry& carry, const Answer& answer) const {
    if (carry.jacobian == 0) return false;
    return to.resume(carry, answer);
  }

  HD void finish(uint pixel, const typename T::Carry& carry) const {
    auto reservoir = reservoirs[pixel];
    reservoir.sample = carry.sample;
    reservoir.weight *= carry.jacobian;
    if (carry.jacobian > 0) reservoir.target /= carry.jacobian;
    carried.store(pixel, reservoir);
  }
};

}  // namespace cistern::kernel
