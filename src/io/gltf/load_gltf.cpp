#include "io/gltf/load_gltf.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>

#include "io/bitmap_table.h"
#include "io/failure.h"
#include "io/gltf/animator.h"
#include "io/gltf/catalogue.h"
#include "io/gltf/compression.h"
#include "io/gltf/deformation.h"
#include "io/gltf/deformer.h"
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
      : document_(path, options.animation.has_value()),
        catalogue_(make_catalogue(document_, options)),
        notes_(note_ignored_extensions(document_.model.extensionsUsed)),
        timeline_(read_timeline(document_, options.animation, notes_)),
        hierarchy_(document_.model, catalogue_.loaded_scene),
        animator_(document_.model, hierarchy_, timeline_) {}

  SceneFile load() && {
    note_other_scenes();
    if (catalogue_.loaded_variant) apply_variant(document_.model, *catalogue_.loaded_variant);
    plan_ = make_plan(document_, hierarchy_, timeline_, notes_);
    add_lights_and_cameras();
    decode_meshopt(document_);
    add_materials();
    add_instances();
    decode_draco(document_, used_primitives());
    tbb::parallel_invoke([this] { scene_.bitmaps = bitmaps_.decode(); }, [this] { add_meshes(); });
    std::move(animator_).finish(scene_);
    scene_.notes = std::move(notes_);
    return {std::move(scene_), std::move(catalogue_)};
  }

 private:
  void note_other_scenes() {
    if (const std::size_t count = catalogue_.scenes.size(); count > 1) {
      add_note(notes_, fmt::format("Of the file's {} scenes, only scene {} is loaded.", count,
                                   catalogue_.loaded_scene.value_or(0)));
    }
  }

  bool is_visible(const glm::dmat4& transform) {
    if (is_collapsed(transform)) add_note(notes_, "Nodes with a scale of zero are skipped.");
    return !is_collapsed(transform);
  }

  /// A node that moves is kept whatever its scale, since that may change.
  void add_lights_and_cameras() {
    const tinygltf::Model& model = document_.model;
    for (const int index : hierarchy_.shown) {
      if (!animator_.nodes().moves(index) && !is_visible(hierarchy_.world[index])) continue;
      const tinygltf::Node& node = model.nodes[index];
      const Transform transform = to_transform(hierarchy_.world[index]);
      if (const Properties light(node.extensions, kLights); light && !hierarchy_.hidden[index]) {
        const int record = light.integer("light", kAbsent);
        scene_.lights.emplace_back(read_light(item_at(model.lights, record, "light"))).transform = transform;
        animator_.add_light(scene_, index, record);
      }
      if (node.camera != kAbsent) {
        scene_.cameras.emplace_back(read_camera(item_at(model.cameras, node.camera, "camera"), node.name)).transform =
            transform;
        animator_.add_camera(scene_, index, node.camera);
      }
    }
  }

  void add_materials() {
    for (const Part& part : plan_.parts) {
      const int source = part.primitive->material;
      if (!material_indices_.try_emplace(source, materials_.size()).second) continue;
      materials_.push_back(read_material(document_, source, bitmaps_, notes_));
      scene_.materials.push_back(materials_.back().material);
      animator_.add_material(scene_, source);
    }
  }

  void add_instances() {
    std::uint32_t object = 0;
    for (const Placement& placement : plan_.placements) {
      for (const glm::dmat4& copy : read_copies(document_, document_.model.nodes[placement.node])) {
        const glm::dmat4 placed = hierarchy_.world[placement.node] * copy;
        ++object;
        for (std::uint32_t part = placement.first_part; part < placement.first_part + placement.part_count; ++part) {
          const bool skinned = plan_.parts[part].skin != kAbsent;
          const glm::dmat4& transform = skinned ? copy : placed;
          if (!is_visible(animator_.nodes().moves(placement.node) ? copy : transform)) continue;
          scene_.instances.push_back({part, to_transform(transform), object});
          animator_.add_instance(scene_, placement.node, skinned, copy);
        }
      }
    }
  }

  [[nodiscard]] std::vector<tinygltf::Primitive*> used_primitives() const {
    std::vector<tinygltf::Primitive*> primitives(plan_.parts.size());
    std::ranges::transform(plan_.parts, primitives.begin(), &Part::primitive);
    std::ranges::sort(primitives);
    primitives.erase(std::ranges::unique(primitives).begin(), primitives.end());
    return primitives;
  }

  [[nodiscard]] Mesh read_part(const Part& part, Deformation& deformation) const {
    const std::uint32_t material = material_indices_.at(part.primitive->material);
    Mesh mesh = read_primitive(document_, *part.primitive, materials_[material]);
    mesh.material = material;
    deformation = bake_deformation(document_, animator_.nodes(), part, mesh);
    const std::vector<std::uint32_t> sources = finish_mesh(mesh, scene_.materials[material]);
    if (!deformation.empty()) renumber(deformation.deformer, mesh, sources);
    return mesh;
  }

  void add_meshes() {
    scene_.meshes.resize(plan_.parts.size());
    std::vector<Deformation> deformations(plan_.parts.size());
    tbb::parallel_for(std::size_t{0}, plan_.parts.size(), [&](std::size_t index) {
      const Part& part = plan_.parts[index];
      scene_.meshes[index] =
          within(fmt::format("mesh {}", part.mesh), [&] { return read_part(part, deformations[index]); });
    });
    for (std::uint32_t mesh = 0; mesh < deformations.size(); ++mesh) {
      animator_.add_deformation(mesh, std::move(deformations[mesh]));
    }
  }

  Document document_;
  Catalogue catalogue_;
  std::vector<std::string> notes_;
  Timeline timeline_;
  Hierarchy hierarchy_;
  Animator animator_;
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
