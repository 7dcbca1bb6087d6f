#pragma once

#include <vector>

#include "cistern/scene.h"

// Meshes and transforms for scenes made in code.
namespace cistern::shapes {

/// The parallelogram of `centre` ± `across` ± `up`, whose front is towards across × up.
Mesh quad(const Vec3& centre, const Vec3& across, const Vec3& up);

/// Turns a profile of (radius, height), given from the bottom up, about the Y axis. It faces outwards.
Mesh lathe(const std::vector<Vec2>& profile, std::uint32_t sides, bool smooth);

Mesh box(const Vec3& low, const Vec3& high);

/// Of radius 1, about the origin.
Mesh sphere(std::uint32_t sides);

/// Scales, turns about Y, and moves.
Transform placement(const Vec3& position, float scale = 1, float turn = 0);

/// For a camera or light, with +Y up.
Transform looking_at(const Vec3& from, const Vec3& target);

/// Adds a mesh with a material of its own, and one instance of it for each transform.
void add(Scene& scene, Mesh mesh, const Material& material, const std::vector<Transform>& transforms = {kIdentity});

}  // namespace cistern::shapes
