#include <algorithm>

#include "io/check_parts.h"
#include "io/magnitudes.h"
#include "io/tangents.h"
#include "render/edited_scene.h"

namespace cistern {
namespace {

using kernel::uint;

template <typename T>
bool replace(T& old, const T& value) {
  if (old == value) return false;
  old = value;
  return true;
}

}  // namespace

template <typename Value, typename Check, typename Write, typename Note>
void EditedScene::edit(Ledger& ledger, std::span<const Value> values, Indices indices, Check check, Write write,
                       Note note) {
  const size_t parts = ledger.is_edited.size();
  if (const size_t wanted = indices ? indices->size() : parts; values.size() != wanted)
    io::fail("the edit is for {} {}s, but has {} values", wanted, ledger.kind, values.size());
  const auto index_at = [&](size_t i) { return indices ? (*indices)[i] : uint(i); };
  for (size_t i = 0; i < values.size(); ++i) {
    io::check_index(ledger.kind, index_at(i), parts);
    try {
      check(index_at(i), values[i]);
    } catch (const Error& error) {
      io::fail("{} {}: {}", ledger.kind, index_at(i), error.what());
    }
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const uint index = index_at(i);
    const bool is_first = !ledger.is_edited[index];
    const bool leaves_animation = is_first && ledger.is_animated[index];
    if (!write(index, values[i]) && !leaves_animation) continue;
    if (is_first) ledger.edited.push_back(index);
    ledger.is_edited[index] = true;
    needs_pruning_ |= leaves_animation;
    note(index);
  }
}

void EditedScene::set_transforms(std::span<const Transform> transforms, Indices indices) {
  if (extents_.empty()) extents_ = io::extents_of(scene_.meshes);
  const auto check = [&](uint index, const Transform& transform) {
    io::check_transform(transform);
    io::check_reach(transform, extents_[scene_.instances[index].mesh], "it");
  };
  const auto write = [&](uint index, const Transform& to) { return replace(scene_.instances[index].transform, to); };
  edit(instances_, transforms, indices, check, write, [&](uint index) {
    news.world = true;
    if (!changeable_.instances[index]) changeable_.instances[index] = has_freed_instances_ = news.structure = true;
  });
}

template <typename Value, typename Check, typename Write>
void EditedScene::edit_lights(std::span<const Value> values, Indices indices, Check check, Write write) {
  const auto note = [&](uint index) {
    news.world = true;
    if (changeable_.lights[index]) return;
    changeable_.lights.assign(scene_.lights.size(), true);
    news.structure = true;
  };
  edit(
      lights_, values, indices, [&](uint /*index*/, const Value& value) { check(value); },
      [&](uint index, const Value& value) { return write(scene_.lights[index], value); }, note);
}

void EditedScene::set_lights(std::span<const Light> lights, Indices indices) {
  edit_lights(lights, indices, io::check_light, [&](Light& old, const Light& light) {
    news.structure |= !io::is_built_alike(old, light);
    news.powers |= old.intensity != light.intensity || old.type != light.type || old.outer_angle != light.outer_angle;
    return replace(old, light);
  });
}

void EditedScene::move_lights(std::span<const Vec3> positions, Indices indices) {
  edit_lights(positions, indices, io::check_position, [](Light& light, const Vec3& position) {
    bool has_moved = false;
    for (size_t axis = 0; axis < 3; ++axis) has_moved |= replace(light.transform[12 + axis], double{position[axis]});
    return has_moved;
  });
}

void EditedScene::set_intensities(std::span<const Rgb> intensities, Indices indices) {
  edit_lights(intensities, indices, io::check_intensity, [&](Light& light, const Rgb& intensity) {
    news.powers |= light.intensity != intensity;
    return replace(light.intensity, intensity);
  });
}

void EditedScene::set_material(uint index, const Material& material) {
  const auto check = [&](uint /*index*/, const Material& /*material*/) {
    io::check_material(material, scene_.bitmaps.size());
    if (io::is_built_alike(material, scene_.materials[index])) return;
    for (const Mesh& mesh : scene_.meshes) {
      if (mesh.material == index && !io::has_uvs_for(mesh, material))
        io::fail("mesh {} lacks the uvs for one of its textures", &mesh - scene_.meshes.data());
    }
  };
  const auto write = [&](uint /*index*/, const Material& /*material*/) {
    Material& old = scene_.materials[index];
    news.structure |= !io::is_built_alike(old, material) || (io::tangent_guide(material) && !io::tangent_guide(old));
    if (io::emission_of(old) != io::emission_of(material)) note_emitter(index);
    return replace(old, material);
  };
  edit(materials_, std::span(&material, 1), std::span(&index, 1), check, write, [&](uint /*index*/) {
    news.world = true;
    if (changeable_.materials[index]) return;
    changeable_.materials.assign(scene_.materials.size(), true);
    news.structure = true;
  });
}

void EditedScene::note_emitter(uint index) {
  news.powers = true;
  if (changeable_.emitters[index]) return;
  for (size_t i = 0; i < scene_.materials.size(); ++i) {
    if (i == index || std::ranges::max(io::emission_of(scene_.materials[i])) > 0) changeable_.emitters[i] = true;
  }
  news.structure = true;
}

void EditedScene::set_camera(uint index, const Camera& camera) {
  edit(
      cameras_, std::span(&camera, 1), std::span(&index, 1),
      [](uint /*index*/, const Camera& value) { io::check_camera(value); },
      [&](uint /*index*/, const Camera& value) { return replace(scene_.cameras[index], value); },
      [&](uint /*index*/) { news.cameras = true; });
}

}  // namespace cistern
