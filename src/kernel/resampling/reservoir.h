#pragma once

#include "kernel/math/random.h"

namespace cistern::kernel {

/// One sample Y with a contribution weight W, for which E[f(Y) W] = ∫ f wherever the target is positive.
/// It is aligned for the widest loads that need no padding.
template <typename S>
struct alignas(sizeof(S) % 16 == 8 ? 16 : 8) Reservoir {
  S sample;
  float3 integrand;  ///< f(Y)
  float target;      ///< p̂(Y)
  float weight;      ///< W; 0 when the reservoir is empty
  float confidence;  ///< c, which counts in MIS weights even when the reservoir is empty
};

/// Streaming selection: after any number of offers, each is the last one accepted in proportion to its weight.
struct Selection {
  Random random;
  float total;  ///< Σw

  HD bool offer(float weight) {
    if (weight < kTiny) return false;
    total += weight;
    return random.next() * total <= weight;
  }

  /// W = Σw / p̂(Y)
  HD float contribution_weight(float target) const { return total > 0 ? total / target : 0.0F; }
};

/// Resampled importance sampling in progress.
template <typename S>
struct Resampler {
  Selection selection;
  Reservoir<S> held;

  /// `weight` is m W J: the candidate's MIS weight, its contribution weight (for a fresh one, 1 / pdf) and the
  /// Jacobian of the shift that brought it here. On true, the caller sets `held.sample`.
  HD bool offer(float3 integrand, float target, float weight) {
    if (target < kTiny || !selection.offer(target * weight)) return false;
    held.integrand = integrand;
    held.target = target;
    return true;
  }

  HD Reservoir<S> result(float confidence) const {
    auto reservoir = held;
    reservoir.weight = selection.contribution_weight(held.target);
    reservoir.confidence = confidence;
    return reservoir;
  }
};

}  // namespace cistern::kernel
