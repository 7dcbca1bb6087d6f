#pragma once

#include "kernel/pass/edit.h"
#include "scene/compiled_scene.h"

namespace cistern {

/// A record and its place, as `kernel::EditPass` reads them.
template <typename Record>
struct Edit {
  Record record;
  kernel::uint index;
  std::array<kernel::uint, 3> unused = {};
};

/// Records that take the place of compiled ones.
struct Edits {
  std::vector<Edit<kernel::Instance>> instances;
  std::vector<Edit<kernel::Material>> materials;
  std::vector<Edit<kernel::MaterialExtras>> extras;
  std::vector<Edit<kernel::Texture>> textures;
  std::vector<Edit<kernel::Light>> lights;
  std::vector<float> weights;
  std::vector<kernel::Joint> joints;

  bool operator==(const Edits& other) const;
};

/// Some of a scene's parts, by their indices.
struct Parts {
  std::vector<std::uint32_t> instances;
  std::vector<std::uint32_t> lights;
  std::vector<std::uint32_t> materials;
  std::vector<std::uint32_t> cameras;
};

/// Makes new records for the parts that a scene was compiled to let change.
class Recorder {
 public:
  Recorder(const Scene& scene, const CompiledScene& compiled);

  void add(std::uint32_t instance, const Transform& transform, Edits& edits) const;
  void add(std::uint32_t index, const Light& light, Edits& edits) const;
  void add(std::uint32_t index, const Material& material, Edits& edits) const;
  /// Replaces `edits` by the records of these parts, and keeps their memory.
  void record(const Scene& scene, const Parts& parts, Edits& edits) const;

  /// What an instance's record was made from.
  Transform transform_of(std::uint32_t instance, const kernel::Instance& record) const;
  /// Whether an instance has gone so far, or a lamp has grown so much, that compiling again would choose otherwise.
  bool is_outgrown_by(std::uint32_t instance, const Transform& transform) const;

 private:
  std::array<double, 3> shift_;
  double radius_;
  bool has_large_lights_;
  std::vector<kernel::Instance> instances_;
  std::vector<Vec3> pivots_;  ///< by instance
  std::vector<kernel::uint> light_places_;
  std::vector<float> chances_;       ///< beside `light_places_`
  std::vector<kernel::uint> flags_;  ///< by material
  std::vector<kernel::uint> first_textures_;
  std::vector<kernel::Texture> textures_;
};

}  // namespace cistern
