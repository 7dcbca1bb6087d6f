#include "io/gltf/deformation.h"

#include <algorithm>
#include <span>

#include "io/failure.h"
#include "io/gltf/accessors.h"
#include "io/gltf/deformer.h"
#include "io/gltf/primitives.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

/// A target with a weight of zero is left empty. An animated weight stands at its peak.
void read_morph(const Document& document, const Part& part, const Mesh& mesh, Deformation& deformation) {
  const std::vector<double>& weights = *part.morph_weights;
  const std::size_t count = std::min(weights.size(), part.primitive->targets.size());
  deformation.rig.weights = &weights;
  deformation.rig.targets = count;
  for (std::size_t target = 0; target < count; ++target) {
    const auto read = [&](const char* name, std::size_t vertices) {
      const int accessor = find_attribute(part.primitive->targets[target], name);
      if (weights[target] == 0 || accessor == kAbsent || vertices == 0) return std::vector<Vec3>();
      return read_vectors<3>(document, accessor, vertices);
    };
    deformation.deformer.targets.push_back({read("POSITION", mesh.positions.size()),
                                            read("NORMAL", mesh.normals.size()),
                                            read("TANGENT", mesh.tangents.size())});
  }
}

void read_joints(const Document& document, const tinygltf::Skin& skin, Rig& rig) {
  rig.joints = skin.joints;
  for (const int node : skin.joints) item_at(document.model.nodes, node, "node");
  rig.inverse_binds.assign(skin.joints.size(), glm::dmat4(1));
  if (skin.inverseBindMatrices == kAbsent) return;

  const auto matrices = read_vectors<16>(document, skin.inverseBindMatrices);
  if (matrices.size() < skin.joints.size()) fail("its skin has fewer inverse bind matrices than joints");
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
    rig.inverse_binds[joint] = to_matrix(matrices[joint]);
}

/// Weights are made to sum to one, which quantised ones seldom do.
void normalise(std::span<Influence> influences) {
  double total = 0;
  for (const Influence& influence : influences) total += influence.weight;
  for (Influence& influence : influences) {
    influence.weight = total == 0 ? 0 : finite_float(influence.weight / total, "a joint's weight");
  }
}

std::vector<Influence> read_influences(const Document& document, const tinygltf::Primitive& primitive,
                                       std::size_t vertices, std::size_t joint_count) {
  const auto accessor = [&](const char* name, std::size_t set) {
    return find_attribute(primitive.attributes, fmt::format("{}_{}", name, set));
  };
  std::size_t sets = 0;
  while (accessor("JOINTS", sets) != kAbsent && accessor("WEIGHTS", sets) != kAbsent) ++sets;

  std::vector<Influence> influences(4 * sets * vertices);
  for (std::size_t set = 0; set < sets; ++set) {
    const auto joints = read_vectors<4>(document, accessor("JOINTS", set), vertices);
    const auto weights = read_vectors<4>(document, accessor("WEIGHTS", set), vertices);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
      for (std::size_t index = 0; index < 4; ++index) {
        const double joint = joints[vertex][index];
        if (weights[vertex][index] == 0) continue;
        if (!(joint >= 0 && joint < static_cast<double>(joint_count))) fail("joint {} does not exist", joint);
        influences[4 * (vertex * sets + set) + index] = {static_cast<std::uint32_t>(joint), weights[vertex][index]};
      }
    }
  }
  for (std::size_t first = 0; first < influences.size(); first += 4 * sets) normalise({&influences[first], 4 * sets});
  if (joint_count == 0) influences.clear();
  return influences;
}

}  // namespace

Shape Rig::shape(const std::vector<glm::dmat4>& world) const {
  Shape shape = {std::vector<float>(targets), std::vector<Transform>(joints.size())};
  for (std::size_t target = 0; target < targets; ++target) {
    shape.weights[target] = finite_float((*weights)[target], "a morph weight");
  }
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    shape.joints[joint] = to_transform(world[joints[joint]] * inverse_binds[joint]);
  }
  return shape;
}

bool has_joints(const tinygltf::Primitive& primitive) {
  return primitive.attributes.contains("JOINTS_0") && primitive.attributes.contains("WEIGHTS_0");
}

Deformation bake_deformation(const Document& document, const MovingNodes& nodes, const Part& part, Mesh& mesh) {
  Deformation left;
  const auto bake = [&] {
    if (!left.empty()) {
      left.deformer.rest = shape_of(mesh);
      deform(left.deformer, left.rig.shape(nodes.world()), mesh);
    }
    left = {};
  };
  read_morph(document, part, mesh, left);
  if (!part.morphs) bake();
  if (part.skin != kAbsent) {
    read_joints(document, item_at(document.model.skins, part.skin, "skin"), left.rig);
    left.deformer.influences =
        read_influences(document, *part.primitive, mesh.positions.size(), left.rig.joints.size());
  }
  if (!part.morphs && std::ranges::none_of(left.rig.joints, [&](int node) { return nodes.moves(node); })) bake();
  if (!left.empty()) left.deformer.rest = shape_of(mesh);
  return left;
}

}  // namespace cistern::io::gltf
