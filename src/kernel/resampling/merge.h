#pragma once

#include "kernel/resampling/exchange.h"

namespace cistern::kernel {

/// Generalised RIS (Lin et al. 2022) over a pixel's own reservoir and its partners', from the shifts in `exchange`.
template <Technique T>
struct Merge {
  Exchange exchange;
  Span<Reservoir<typename T::Sample>> own;
  Span<Reservoir<typename T::Sample>> theirs;  ///< last frame's, or `own` again
  Span<Reservoir<typename T::Sample>> sent;    ///< `own` as it is shifted out: carried to last frame's scene, or itself
  float cap;                                   ///< on a partner's confidence
  uint seed;

  /// 0 for a missing partner.
  HD float confidence(uint pixel, uint slot) const {
    const uint partner = exchange.partner(pixel, slot);
    return partner == kNone ? 0.0F : min(theirs[partner].confidence, cap);
  }

  HD Pairwise confidences(uint pixel) const {
    Pairwise all = {own[pixel].confidence, 0};
    for (uint slot = 0; slot < exchange.slots; ++slot) all.others += confidence(pixel, slot);
    return all;
  }

  /// m for the pixel's own sample.
  HD float canonical_weight(uint pixel, const Pairwise& all) const {
    if (exchange.weighting != Weighting::kPairwise && exchange.weighting != Weighting::kBalance) {
      return all.canonical / (all.canonical + all.others);
    }
    const float target = sent[pixel].target;
    float pairwise = all.uncontested();
    float rest = 0;
    for (uint slot = 0; slot < exchange.slots; ++slot) {
      const float c = confidence(pixel, slot);
      if (c == 0) continue;
      const auto there = exchange.outgoing(pixel, slot);
      pairwise += all.won_by_canonical(c, target, there.target * there.jacobian);
      rest += c * there.target * there.jacobian;
    }
    return exchange.weighting == Weighting::kPairwise ? pairwise : share(all.canonical * target, rest);
  }

  /// m for a partner's sample, which has the target `at_home` there and arrives as `here`. Every term is multiplied by
  /// the Jacobian, where q = p̂ / J would divide by it.
  HD float partner_weight(uint pixel, uint slot, const Pairwise& all, float at_home, const Shift& here) const {
    const float c = confidence(pixel, slot);
    const float target = here.target * here.jacobian;
    if (exchange.weighting == Weighting::kPairwise) return all.kept_by_other(c, target, at_home);
    if (exchange.weighting != Weighting::kBalance) return c / (all.canonical + all.others);
    float rest = all.canonical * target;
    for (uint other = 0; other < exchange.slots; ++other) {
      if (other == slot || exchange.partner(pixel, other) == kNone) continue;
      const auto there = exchange.crossing(pixel, slot, other);
      rest += confidence(pixel, other) * there.target * there.jacobian * here.jacobian;
    }
    return share(c * at_home, rest);
  }

  /// Also gives Σ m f W J over all inputs: an estimate as good as the winner's in brightness, and better in colour.
  HD Reservoir<typename T::Sample> run(uint pixel, float3& estimate) const {
    const auto all = confidences(pixel);
    Resampler<uint> slots = {};
    slots.selection.random.state = hash(seed + pixel);
    slots.held.sample = kNone;
    estimate = float3(0);
    if (own[pixel].weight > 0) {
      const float weight = canonical_weight(pixel, all) * own[pixel].weight;
      estimate = own[pixel].integrand * weight;
      slots.offer(own[pixel].integrand, own[pixel].target, weight);
    }
    for (uint slot = 0; slot < exchange.slots; ++slot) {
      const uint partner = exchange.partner(pixel, slot);
      if (partner == kNone) continue;
      const auto here = exchange.incoming(pixel, slot);
      if (here.target == 0) continue;
      const float weight =
          partner_weight(pixel, slot, all, theirs[partner].target, here) * theirs[partner].weight * here.jacobian;
      estimate += here.integrand * weight;
      if (slots.offer(here.integrand, here.target, weight)) slots.held.sample = slot;
    }
    const auto winner = slots.result(all.canonical + all.others);
    return {sample_from(pixel, winner.sample), winner.integrand, winner.target, winner.weight, winner.confidence};
  }

  HD typename T::Sample sample_from(uint pixel, uint slot) const {
    if (slot == kNone) return own[pixel].sample;
    return T::moved(theirs[exchange.partner(pixel, slot)].sample, pixel, exchange.incoming(pixel, slot).jacobian);
  }

  /// Σc / Z, which `kSupport` multiplies W by. Here `own` holds the winners, and the outgoing lanes their shifts.
  HD float support_correction(uint pixel) const {
    float supporting = own[pixel].confidence;
    for (uint slot = 0; slot < exchange.slots; ++slot) {
      if (exchange.outgoing(pixel, slot).target == 0) supporting -= confidence(pixel, slot);
    }
    return own[pixel].confidence / supporting;
  }
};

}  // namespace cistern::kernel
