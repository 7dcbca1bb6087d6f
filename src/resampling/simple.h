#pragma once

#include "kernel/resampling/technique.h"

namespace cistern::kernel {

#ifndef __SLANG__
/// A technique that asks its device for no rays: it needs none, or traces them itself.
///
/// `draw` offers a pixel's candidates, with random numbers that start from `seed`. `shift_to` and `moved` are
/// `Technique`'s `shift` and `moved`.
template <typename S>
concept SimpleTechnique = requires(S technique, typename S::Sample sample, uint pixel) {
  { technique.seed } -> std::same_as<uint&>;
  { technique.draw(pixel) } -> std::same_as<Resampler<typename S::Sample>>;
  { technique.shift_to(sample, pixel) } -> std::same_as<Shift>;
  { S::moved(sample, pixel, 1.0F) } -> std::same_as<typename S::Sample>;
};

/// Makes it a whole `Technique`, of a scene that stands still. It adds no data, and WGSL does without it.
template <SimpleTechnique S>
struct Simple : S {
  using Sample = typename S::Sample;
  using Detour = NoDetour;
  struct State {
    Draw<Sample> draw;
  };
  struct Carry {
    Sample sample;
    float jacobian;
  };

  HD State begin(uint pixel) const { return {{S::draw(pixel), float3(0)}}; }
  HD Trial shift(const Sample& sample, uint pixel, Detour& /*detour*/) const {
    return {S::shift_to(sample, pixel), {}};
  }
  static HD Carry begin_carry(const Sample& sample, const Simple& /*from*/) { return {sample, 1}; }
  static HD Query ask(auto& /*state*/) { return {}; }
  static HD bool resume(auto& /*state*/, const Answer& /*answer*/) { return false; }

  static HD bool has_domain(uint /*pixel*/) { return true; }
  static HD bool is_brief(uint /*pixel*/) { return true; }
  static HD bool takes_detour(const Sample& /*sample*/) { return false; }
  static HD uint origin(const Sample& /*sample*/) { return 0; }
  static HD Lead lead(const Sample& /*sample*/) { return {no_hit(), 0}; }
};
#endif

}  // namespace cistern::kernel
