#include "scene/rig.h"

#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::float3;
using kernel::uint;

kernel::Form form_of(const MorphTarget& target, size_t vertex) {
  const auto of = [&](const std::vector<Vec3>& values) {
    return values.empty() ? float3(0) : to_kernel(values[vertex]);
  };
  return {of(target.positions), of(target.normals), of(target.tangents)};
}

void add_corner(const Deformer& deformer, const MeshPlace& place, size_t vertex, Rig& rig) {
  kernel::RestCorner corner = {form_of(deformer.rest, vertex), place.first_corner + uint(vertex),
                               uint(rig.offsets.size()),       0,
                               uint(rig.influences.size()),    0};
  for (uint target = 0; target < deformer.targets.size(); ++target) {
    auto form = form_of(deformer.targets[target], vertex);
    if (deformer.rest.normals.empty()) form.normal = float3(0);
    if (largest(abs(form.position) + abs(form.normal) + abs(form.tangent)) > 0)
      rig.offsets.push_back({form, rig.weights + target});
  }
  const size_t each = deformer.influences.size() / deformer.rest.positions.size();
  for (size_t i = vertex * each; i < (vertex + 1) * each; ++i) {
    const auto [joint, weight] = deformer.influences[i];
    if (weight != 0) rig.influences.push_back({rig.joints + joint, weight});
  }
  corner.last_offset = uint(rig.offsets.size());
  corner.last_influence = uint(rig.influences.size());
  // Otherwise its joints subtract the pivot.
  if (corner.first_influence == corner.last_influence) corner.form.position += -to_kernel(place.pivot);
  rig.corners.push_back(corner);
}

}  // namespace

Rig compile_rig(const std::vector<Deformer>& deformers, const std::vector<Shape>& shapes,
                const std::vector<MeshPlace>& places) {
  Rig rig;
  for (size_t i = 0; i < deformers.size(); ++i) {
    for (size_t vertex = 0; vertex < deformers[i].rest.positions.size(); ++vertex)
      add_corner(deformers[i], places[deformers[i].mesh], vertex, rig);
    rig.weights += uint(deformers[i].targets.size());
    rig.joints += uint(shapes[i].joints.size());
  }
  return rig;
}

}  // namespace cistern
