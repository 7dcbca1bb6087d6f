#pragma once

#include <concepts>

#include "kernel/math/ray.h"
#include "kernel/resampling/reservoir.h"

namespace cistern::kernel {

/// A sample as another pixel sees it. All zero where the shift fails.
struct Shift {
  float3 integrand;
  float target;
  float jacobian;  ///< |∂ shifted / ∂ original|
};

/// Where a sample's path goes from its pixel's first hit. A denoiser tells diffuse light from glossy by it.
struct Lead {
  Hit towards;    ///< for a light: no instance, its index as the triangle, and its coordinates
  uint seed;      ///< of the `Sequence` that scatters it instead,
  uint scatters;  ///< if this is set
};

/// A pixel's canonical reservoir in the making.
template <typename S>
struct Draw {
  Resampler<S> candidates;
  float3 unreused;  ///< the estimate of whatever the technique keeps out of its reservoirs
};

#ifndef __SLANG__
/// An integral for each pixel of one frame, and a way to carry samples between them.
///
/// After `begin`, `ask` and `resume` take turns to fill `state.draw`, until `resume` returns false. Between them the
/// device traces the rays that were asked for, however suits it best. The candidates must cover the pixel's target, and
/// the target its integrand.
///
/// `shift` is one-to-one where it succeeds, and shifting back undoes it. Its result is stored without the shifted
/// sample, which few shifts ever need: `moved` makes that for the winner, cheaply. Shifts that are `is_costly` are
/// gathered and run together. Copies of one original sample share its `origin`.
///
/// When the scene has changed, a sample is first carried over from the other frame's technique. That is one-to-one as
/// well, and takes turns like a draw: it ends with `carry.sample` and `carry.jacobian`, which is 0 where it fails.
template <typename T>
concept Technique = requires(const T technique, typename T::Sample sample, typename T::State state,
                             typename T::Carry carry, uint pixel) {
  { technique.begin(pixel) } -> std::same_as<typename T::State>;
  { technique.ask(state) } -> std::same_as<Query>;
  { technique.resume(state, Answer()) } -> std::same_as<bool>;
  { state.draw } -> std::same_as<Draw<typename T::Sample>&>;
  { technique.shift(sample, pixel) } -> std::same_as<Shift>;
  { T::moved(sample, pixel, 1.0F) } -> std::same_as<typename T::Sample>;
  { T::is_costly(sample) } -> std::same_as<bool>;
  { T::origin(sample) } -> std::same_as<uint>;
  { T::lead(sample) } -> std::same_as<Lead>;
  { technique.begin_carry(sample, technique) } -> std::same_as<typename T::Carry>;
  { technique.ask(carry) } -> std::same_as<Query>;
  { technique.resume(carry, Answer()) } -> std::same_as<bool>;
};
#endif

}  // namespace cistern::kernel
