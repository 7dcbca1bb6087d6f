#pragma once

#include <array>

#include "resampling/toy_frames.h"

namespace cistern::test {

/// A pixel's domain: the image of the shared parameters from `first` to `last` under x = u (stretch + bend u).
struct Interval {
  float first, last;
  float stretch, bend;

  [[nodiscard]] float at(float u) const { return u * (stretch + bend * u); }
  [[nodiscard]] float slope(float u) const { return stretch + 2 * bend * u; }

  /// The last channel is the target, so that its estimate, p̂(Y) W, is the sum of the resampling weights.
  static float3 integrand(float x) { return {1, x * x, 0.3F + x}; }
  static float3 antiderivative(float x) { return {x, x * x * x / 3, 0.3F * x + x * x / 2}; }
  [[nodiscard]] float3 integral() const { return antiderivative(at(last)) - antiderivative(at(first)); }
};

/// The second and third do not overlap at all.
inline constexpr std::array<Interval, 3> kIntervals = {{{0, 1, 1, 0}, {0, 0.45F, 3, -1}, {0.5F, 1, 0.3F, 1.5F}}};

struct IntervalSample {
  float u;
  float slope;  ///< dx / du in the pixel that holds it
};

/// Each pixel integrates over one of `kIntervals`, and over another in the next frame. A shift keeps u, so its Jacobian
/// varies along the interval. Candidates cover every u, so some reservoirs stay empty.
struct Intervals : Toy<IntervalSample> {
  uint seed;
  uint frame;
  bool stand_in;  ///< gives the target alone, as cheap targets do

  [[nodiscard]] uint kind(uint pixel) const { return kernel::hash(frame, pixel) % kIntervals.size(); }

  [[nodiscard]] kernel::Shift value_at(const Sample& sample, uint pixel) const {
    const Interval& interval = kIntervals[kind(pixel)];
    if (sample.u < interval.first || sample.u > interval.last) return {};
    const float3 value = Interval::integrand(interval.at(sample.u));
    return {stand_in ? float3(0) : value, value.z, interval.slope(sample.u) / sample.slope};
  }

  [[nodiscard]] kernel::Trial shift(const Sample& sample, uint pixel, Detour& /*detour*/) const {
    return {value_at(sample, pixel), {}};
  }

  /// One candidate of density 1 in u and one of density 2u, under the balance heuristic.
  [[nodiscard]] State begin(uint pixel) const {
    State state = {};
    auto& candidates = state.draw.candidates;
    kernel::Random& random = candidates.selection.random;
    random.state = kernel::hash(kernel::hash(seed, frame), pixel);
    for (const float u : {random.next(), std::sqrt(random.next())}) {
      const Sample sample = {u, kIntervals[kind(pixel)].slope(u)};
      const kernel::Shift value = value_at(sample, pixel);
      if (candidates.offer(value.integrand, value.target, sample.slope / (1 + 2 * u))) candidates.held.sample = sample;
    }
    return state;
  }

  static Sample moved(const Sample& sample, uint /*pixel*/, float jacobian) {
    return {sample.u, sample.slope * jacobian};
  }
  static bool takes_detour(const Sample& sample) { return sample.u > 0.7F; }
  static uint origin(const Sample& sample) { return kernel::asuint(sample.u); }
};

}  // namespace cistern::test
