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
template <typename T>
concept Technique = requires(const T technique, typename T::Sample sample, typename T::State state, uint pixel) {
  { technique.begin(pixel) } -> std::same_as<typename T::State>;
  { technique.ask(state) } -> std::same_as<Query>;
  { technique.resume(state, Answer()) } -> std::same_as<bool>;
  { state.draw } -> std::same_as<Draw<typename T::Sample>&>;
  { technique.shift(sample, pixel) } -> std::same_as<Shift>;
  { T::moved(sample, pixel, 1.0F) } -> std::same_as<typename T::Sample>;
  { T::is_costly(sample) } -> std::same_as<bool>;
  { T::origin(sample) } -> std::same_as<uint>;
};
#endif

}  // namespace cistern::kernel
