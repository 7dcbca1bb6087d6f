#include "scene/recorder.h"

#include <cstring>
#include <span>

#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::uint;

template <typename T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), std::span(a).size_bytes()) == 0);
}

float size_of(const kernel::Basis& axes) { return largest(max(abs(axes.x), max(abs(axes.y), abs(axes.z)))); }

}  // namespace

bool Edits::operator==(const Edits& other) const {
  return same_bytes(instances, other.instances) && same_bytes(materials, other.materials) &&
         same_bytes(extras, other.extras) && same_bytes(textures, other.textures) && same_bytes(lights, other.lights) &&
         same_bytes(weights, other.weights) && same_bytes(joints, other.joints);
}

Recorder::Recorder(const Scene& scene, const CompiledScene& compiled)
    : shift_(compiled.shift),
      radius_(compiled.bounds.radius),
      has_large_lights_(compiled.has_large_lights),
      instances_(compiled.instances),
      light_places_(compiled.light_places),
      first_textures_(compiled.first_textures),
      textures_(compiled.textures) {
  for (const Instance& instance : scene.instances) pivots_.push_back(compiled.places[instance.mesh].pivot);
  for (const uint place : light_places_) chances_.push_back(place == kernel::kNone ? 0 : compiled.lights[place].chance);
  for (const kernel::Material& material : compiled.materials) flags_.push_back(material.flags);
}

void Recorder::add(uint instance, const Transform& transform, Edits& edits) const {
  edits.instances.push_back({instances_[instance], instance});
  place_instance(edits.instances.back().record, transform, pivots_[instance], shift_);
}

void Recorder::add(uint index, const Light& light, Edits& edits) const {
  edits.lights.push_back({light_record(light, shift_), light_places_[index]});
  edits.lights.back().record.chance = chances_[index];
}

void Recorder::add(uint index, const Material& material, Edits& edits) const {
  constexpr uint kFixed = kernel::kEmits | kernel::kVertexColours;
  uint next = first_textures_[index];
  auto [record, extras] = material_records(material, [&](const std::optional<Texture>& texture) {
    if (!texture) return kernel::kNone;
    edits.textures.push_back({textures_[next], next});
    edits.textures.back().record.u_row = to_kernel(texture->uv_map[0]);
    edits.textures.back().record.v_row = to_kernel(texture->uv_map[1]);
    return next++;
  });
  record.flags = (record.flags & ~kFixed) | (flags_[index] & kFixed);
  edits.materials.push_back({record, index});
  edits.extras.push_back({extras, index});
}

void Recorder::record(const Scene& scene, const Parts& parts, Edits& edits) const {
  [](auto&... lists) { (lists.clear(), ...); }(edits.instances, edits.lights, edits.materials, edits.extras,
                                               edits.textures);
  for (const uint index : parts.instances) add(index, scene.instances[index].transform, edits);
  for (const uint index : parts.lights) add(index, scene.lights[index], edits);
  for (const uint index : parts.materials) add(index, scene.materials[index], edits);
}

Transform Recorder::transform_of(uint instance, const kernel::Instance& record) const {
  const auto& [x, y, z] = record.axes;
  const Vec3& pivot = pivots_[instance];
  const Vec3 origin = {record.origin.x, record.origin.y, record.origin.z};
  Transform transform = {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1};
  for (size_t row = 0; row < 3; ++row) {
    transform[12 + row] = origin[row] + shift_[row];
    for (size_t axis = 0; axis < 3; ++axis) transform[12 + row] -= transform[4 * axis + row] * pivot[axis];
  }
  return transform;
}

bool Recorder::is_outgrown_by(uint instance, const Transform& transform) const {
  constexpr double kFarthest = 256;  // radii of the scene, beyond which floats may be too coarse without a new shift
  constexpr float kMostGrowth = 8;
  const kernel::Instance& first = instances_[instance];
  if (radius_ > 0 && largest(abs(placed(transform, pivots_[instance], shift_) - first.origin)) > kFarthest * radius_)
    return true;
  return !has_large_lights_ && (flags_[first.material] & kernel::kEmits) != 0 &&
         size_of(axes_of(transform)) > kMostGrowth * size_of(first.axes);
}

}  // namespace cistern
