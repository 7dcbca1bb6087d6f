#include "io/gltf/load_gltf.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>

#include "io/bitmap_table.h"
#include "io/failure.h"
#include "io/gltf/catalogue.h"
#include "io/gltf/compression.h"
#include "io/gltf/deformation.h"
#include "io/gltf/document.h"
#include "io/gltf/extensions.h"
#include "io/gltf/hierarchy.h"
#include "io/gltf/lights_and_cameras.h"
#include "io/gltf/materials.h"
#include "io/gltf/plan.h"
#include "io/gltf/primitives.h"
#include "io/notes.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

/// The steps from a file to a scene, ordered so that the cheap checks come before the long work.
class Loader {
 public:
  Loader(const std::filesystem::path& path, const LoadOptions& options)
      : document_(path),
        catalogue_(make_catalogue(document_, options)),
        hierarchy_(document_.model, catalogue_.loaded_scene) {}

  SceneFile load() && {
    note_omissions();
    if (catalogue_.loaded_variant) apply_variant(document_.model, *catalogue_.loaded_variant);
    plan_ = make_plan(document_, hierarchy_, scene_.notes);
    add_lights_and_cameras();
    decode_meshopt(document_);
    add_materials();
    add_instances();
    decode_draco(document_, used_primitives());
    tbb::parallel_invoke([this] { scene_.bitmaps = bitmaps_.decode(); }, [this] { add_meshes(); });
    return {std::move(scene_), std::move(catalogue_)};
  }

 private:
  void note_omissions() {
    scene_.notes = note_ignored_extensions(document_.model.extensionsUsed);
    if (!catalogue_.animations.empty())
      add_note(scene_.notes, "Animation is ignored, and nodes keep their stored pose.");
    if (const std::size_t count = catalogue_.scenes.size(); count > 1) {
      add_note(scene_.notes, fmt::format("Of the file's {} scenes, only scene {} is loaded.", count,
                                         catalogue_.loaded_scene.value_or(0)));
    }
  }

  /// A scale of zero is how files hide things, and leaves a transform that has no inverse.
  bool is_visible(const glm::dmat4& transform) {
    const bool visible = glm::determinant(glm::dmat3(transform)) != 0;
    if (!visible) add_note(scene_.notes, "Nodes with a scale of zero are skipped.");
    return visible;
  }

  void add_lights_and_cameras() {
    for (const int node : hierarchy_.shown) {
      const glm::dmat4& transform = hierarchy_.world[node];
      if (!is_visible(transform)) continue;
      add_light_and_camera(document_.model, document_.model.nodes[node], to_transform(transform), scene_);
    }
  }

  void add_materials() {
    for (const Part& part : plan_.parts) {
      const int source = part.primitive->material;
      if (!material_indices_.try_emplace(source, materials_.size()).second) continue;
      materials_.push_back(read_material(document_, source, bitmaps_, scene_.notes));
      scene_.materials.push_back(materials_.back().material);
    }
  }

  void add_instances() {
    std::uint32_t object = 0;
    for (const Placement& placement : plan_.placements) {
      for (const glm::dmat4& copy : read_copies(document_, document_.model.nodes[placement.node])) {
        const glm::dmat4 placed = hierarchy_.world[placement.node] * copy;
        ++object;
        for (std::uint32_t part = placement.first_part; part < placement.first_part + placement.part_count; ++part) {
          const glm::dmat4& transform = plan_.parts[part].skin == kAbsent ? placed : copy;
          if (is_visible(transform)) scene_.instances.push_back({part, to_transform(transform), object});
        }
      }
    }
  }

  [[nodiscard]] std::vector<tinygltf::Primitive*> used_primitives() const {
    std::vector<tinygltf::Primitive*> primitives(plan_.parts.size());
    std::ranges::transform(plan_.parts, primitives.begin(), &Part::primitive);
    std::ranges::sort(primitives);
    primitives.erase(std::unique(primitives.begin(), primitives.end()), primitives.end());
    return primitives;
  }

  [[nodiscard]] Mesh read_part(const Part& part) const {
    const std::uint32_t material = material_indices_.at(part.primitive->material);
    Mesh mesh = read_primitive(document_, *part.primitive, materials_[material]);
    mesh.material = material;
    apply_morph(document_, *part.primitive, *part.morph_weights, mesh);
    if (part.skin != kAbsent) apply_skin(document_, hierarchy_, *part.primitive, part.skin, mesh);
    finish_mesh(mesh, scene_.materials[material]);
    return mesh;
  }

  void add_meshes() {
    scene_.meshes.resize(plan_.parts.size());
    tbb::parallel_for(std::size_t{0}, plan_.parts.size(), [this](std::size_t index) {
      const Part& part = plan_.parts[index];
      scene_.meshes[index] = within(fmt::format("mesh {}", part.mesh), [&] { return read_part(part); });
    });
  }

  Document document_;
  Catalogue catalogue_;
  Hierarchy hierarchy_;
  Plan plan_;
  BitmapTable bitmaps_;
  std::vector<MappedMaterial> materials_;
  std::map<int, std::uint32_t> material_indices_;  ///< from the file's to the scene's
  Scene scene_;
};

}  // namespace

SceneFile load_gltf(const std::filesystem::path& path, const LoadOptions& options) {
  return Loader(path, options).load();
}

}  // namespace cistern::io::gltf
