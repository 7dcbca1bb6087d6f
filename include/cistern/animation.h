#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cistern/parts.h"

namespace cistern {

/// Offsets from a mesh's rest shape. Each attribute is empty, or has one for each vertex.
struct MorphTarget {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> tangents;
};

struct Influence {
  std::uint32_t joint = 0;  ///< in `Shape::joints`
  float weight = 0;
};

/// How a mesh changes shape: its morph targets are added to its rest shape, and then its joints move it.
struct Deformer {
  std::uint32_t mesh = 0;  ///< in `Scene::meshes`; no other deformer has it
  MorphTarget rest;        ///< not offsets; it has the attributes that the mesh has
  std::vector<MorphTarget> targets;
  /// Equally many for each vertex, one vertex after another, or none. A vertex's weights add up to 1, or are all 0, and
  /// then no joint moves it.
  std::vector<Influence> influences;
};

/// A deformer's state.
struct Shape {
  std::vector<float> weights;     ///< one for each morph target
  std::vector<Transform> joints;  ///< from the morphed shape to the mesh's space
};

/// The animated parts of a scene at one moment. Each list stands beside that of the same name in `Animation`.
struct Pose {
  std::vector<Transform> instances;
  std::vector<Shape> deformers;
  std::vector<Light> lights;  ///< each keeps its type
  std::vector<Camera> cameras;
  /// Each keeps its alpha mode, its sides, `solid` and `unlit`. Its textures keep all but their `uv_map`.
  std::vector<Material> materials;
};

/// What changes with time. The scene itself holds every part as it is at time 0.
struct Animation {
  std::string name;
  double seconds = 0;
  std::vector<std::uint32_t> instances;  ///< in `Scene::instances`, each at most once; likewise below
  std::vector<Deformer> deformers;
  std::vector<std::uint32_t> lights;
  std::vector<std::uint32_t> cameras;
  std::vector<std::uint32_t> materials;
  std::vector<std::uint32_t> emitters;  ///< those of `materials` whose emission changes

  /// The pose at a time in seconds, which may lie outside the clip. It owns what it reads, since a renderer keeps a
  /// copy, and any thread may call it.
  std::function<Pose(double)> pose_at;
};

}  // namespace cistern
