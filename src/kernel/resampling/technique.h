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

/// A shift in the making. With an onward ray it has further to go. Otherwise it stands, unless the shadow ray is
/// blocked.
struct Trial {
  Shift shift;
  Query rays;
};

/// For a technique whose shifts never ask for an onward ray.
struct NoDetour {
  Hit hit;
};

/// A shift that needs this segment to be clear, if shadows count. One of reach 0 leads nowhere.
HD Trial subject_to(const Shift& shift, const Ray& segment, bool shadows) {
  Trial trial = {};
  if (shadows && segment.reach == 0) return trial;
  trial.shift = shift;
  if (shadows) trial.rays.shadow = segment;
  return trial;
}

/// Where a sample's path goes from its pixel's first hit. A denoiser tells diffuse light from glossy by it.
struct Lead {
  Hit towards;  ///< for a light: no instance, its index as the triangle, and its coordinates
  uint seed;    ///< of the `Sequence` that scatters it instead, if there is no triangle either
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
/// In a pixel that `has_domain`, after `begin`, `ask` and `resume` take turns to fill `state.draw`, until `resume`
/// returns false. Between them the device traces the rays that were asked for, however suits it best. The candidates
/// must cover the pixel's target, and the target its integrand.
///
/// `shift` is one-to-one where it succeeds, and shifting back undoes it. Its result is stored without the shifted
/// sample, which few shifts ever need: `moved` makes that for the winner, cheaply. If a sample `takes_detour`, its
/// shift may ask for onward rays, and is called again with `detour.hit` set to what each finds; `detour` starts as
/// zero. Copies of one original sample share its `origin`.
///
/// When the scene has changed, a sample is first carried over from the other frame's technique. That is one-to-one as
/// well, and takes turns like a draw: it ends with `carry.sample` and `carry.jacobian`, which is 0 where it fails.
template <typename T>
concept Technique = requires(const T technique, typename T::Sample sample, typename T::State state,
                             typename T::Detour detour, typename T::Carry carry, uint pixel) {
  { technique.has_domain(pixel) } -> std::same_as<bool>;
  { technique.is_brief(pixel) } -> std::same_as<bool>;  // a guess, which decides only the order of work
  { technique.begin(pixel) } -> std::same_as<typename T::State>;
  { technique.ask(state) } -> std::same_as<Query>;
  { technique.resume(state, Answer()) } -> std::same_as<bool>;
  { state.draw } -> std::same_as<Draw<typename T::Sample>&>;
  { technique.shift(sample, pixel, detour) } -> std::same_as<Trial>;
  { detour.hit } -> std::same_as<Hit&>;
  { T::moved(sample, pixel, 1.0F) } -> std::same_as<typename T::Sample>;
  { T::takes_detour(sample) } -> std::same_as<bool>;
  { T::origin(sample) } -> std::same_as<uint>;
  { T::lead(sample) } -> std::same_as<Lead>;
  { technique.begin_carry(sample, technique) } -> std::same_as<typename T::Carry>;
  { technique.ask(carry) } -> std::same_as<Query>;
  { technique.resume(carry, Answer()) } -> std::same_as<bool>;
};
#endif

}  // namespace cistern::kernel
