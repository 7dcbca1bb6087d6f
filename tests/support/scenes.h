#pragma once

#include "cistern/scene.h"
#include "scene/shapes.h"

namespace cistern::test {

inline constexpr Rgb kWhite = {1, 1, 1};
inline constexpr Rgb kBlack = {0, 0, 0};

/// Exactly Lambertian.
Material matte(const Rgb& albedo);
/// Reflects nothing.
Material lamp(const Rgb& radiance);
Material metal(const Rgb& colour, float roughness);
Material glass(float roughness, bool solid);

/// Adds a bitmap of one row, to be read without filtering.
Texture add_stripes(Scene& scene, const decltype(Bitmap::texels)& texels);

Image uniform_environment(const Rgb& radiance);

/// A square at y = 0 that faces up.
Mesh ground(float half_side);

Camera orthographic_camera(const Vec3& from, const Vec3& target, float half_height);

/// Every lobe, rough and smooth, under every kind of light, with alpha, absorption and a normal map. Its lights are
/// broad and its colours mild, so that estimates settle soon.
Scene showroom();

/// The same with clearcoat, sheen, anisotropy, diffuse transmission and iridescence.
Scene layered_showroom();

}  // namespace cistern::test
