#pragma once

#include "kernel/resampling/technique.h"
#include "kernel/world/bsdf.h"

namespace cistern::kernel {

/// What stands for the first vertex's f |cos| in a target.
enum class Target {
  kFull,     ///< itself
  kPhong,    ///< the diffuse lobe and a Blinn-Phong one, with the cosine
  kCosine,   ///< the cosine
  kRadiance  ///< a constant
};

/// How a technique evaluates its samples. The integrand that it returns is the true one only with shadows and `kFull`.
struct Evaluation {
  uint shadows;
  Target target;
};

/// What a surface does to light from one direction.
struct Gain {
  float3 value;  ///< f |cos|; zero where a cheaper target has spared working it out
  float target;  ///< over the albedo, so that in MIS a bright pixel's samples count no more than a dark one's

  /// The shift, of Jacobian 1, that brings `light`.
  HD Shift apply(float3 light) const { return {value * light, target * brightness(light), 1}; }
};

/// A target must be positive wherever the integrand is, and zero wherever the pixel's own candidates cannot reach. So
/// the cheap ones serve only where the diffuse lobe does, which holds on both counts.
HD Gain gain_towards(const Bsdf& bsdf, float3 light, Target target) {
  if (target == Target::kFull || !bsdf.diffuses_towards(light)) {
    const auto value = bsdf.evaluate(light, kAllLobes).value;
    return {value, brightness(value) / bsdf.albedo};
  }
  float shape = target == Target::kRadiance ? 0.5F : dot(bsdf.normal, light);
  if (target == Target::kPhong && !bsdf.facets.is_smooth()) {
    const float exponent = 2 / square(bsdf.facets.alpha) - 2;
    const float lobe = pow(clamp(dot(bsdf.normal, normalize(light + bsdf.view)), 1e-6F, 1), exponent);
    shape *= bsdf.chances.diffuse + bsdf.chances.reflection * lobe * (exponent + 8) / 8;
  }
  return {float3(0), shape / kPi};
}

}  // namespace cistern::kernel
