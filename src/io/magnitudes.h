#pragma once

#include <string_view>

#include "cistern/scene.h"

namespace cistern::io {

// A light's power is an area times a radiance, so these keep it below 10^38.
inline constexpr double kFarthest = 1e12;
inline constexpr float kBrightest = 1e12F;

/// Fails if anything is so far from the origin, or so bright, that single precision would overflow in rendering.
void check_magnitudes(const Scene& scene);

/// The same, for one distance from the origin.
void check_distance(double distance, std::string_view what);

/// The same, for something that extends `extent` along each of its own axes.
void check_reach(const Transform& matrix, double extent, std::string_view what);
std::vector<double> extents_of(const std::vector<Mesh>& meshes);

/// The same, for one radiance or intensity.
void check_brightness(const Rgb& colour, std::string_view what);

}  // namespace cistern::io
