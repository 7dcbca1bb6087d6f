#pragma once

#include <string_view>

#include "cistern/scene.h"
#include "io/linear_algebra.h"

// Bounds that hold at every moment of an animation, so that its magnitudes can be checked once.
namespace cistern::io::gltf {

/// The most by which a transform lengthens anything, and by which it moves the origin.
struct Reach {
  double stretch = 1;
  double shift = 0;

  [[nodiscard]] Reach operator*(const Reach& inner) const {
    return {stretch * inner.stretch, shift + stretch * inner.shift};
  }

  /// How far from the origin it can take a point within `radius`. Fails if that is beyond the limit.
  double check(double radius, std::string_view what) const;
};

Reach reach_of(const glm::dmat4& matrix);

/// The greatest length. Fails if one is not finite.
double radius_of(const std::vector<Vec3>& vectors);

/// The radius of a deformed mesh, given the peaks of its morph weights and the reach of its joints.
double radius_of(const Deformer& deformer, const std::vector<float>& weights, const std::vector<Reach>& joints);

}  // namespace cistern::io::gltf
