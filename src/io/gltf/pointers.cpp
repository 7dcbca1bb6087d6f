#include "io/gltf/pointers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "io/failure.h"
#include "io/gltf/material_pointers.h"
#include "io/gltf/record_fields.h"

namespace cistern::io::gltf {
namespace {

constexpr std::array<std::pair<std::string_view, Owner>, 5> kCollections = {
    {{"/nodes/", Owner::kNode},
     {"/extensions/KHR_lights_punctual/lights/", Owner::kLight},
     {"/cameras/", Owner::kCamera},
     {"/materials/", Owner::kMaterial},
     {"/meshes/", Owner::kOther}}};

/// A pointer has one spelling for each index.
int parse_index(std::string_view text) {
  int index = 0;
  std::from_chars(text.data(), text.data() + text.size(), index);
  if (std::to_string(index) != text) fail("\"{}\" is not an index", text);
  return index;
}

Property find_weights(const tinygltf::Model& model, tinygltf::Node& node, std::optional<int> only) {
  if (node.mesh == kAbsent) return {};
  const tinygltf::Mesh& mesh = item_at(model.meshes, node.mesh, "mesh");
  std::size_t targets = 0;
  for (const tinygltf::Primitive& primitive : mesh.primitives) targets = std::max(targets, primitive.targets.size());
  if (node.weights.empty()) node.weights = mesh.weights;
  Property weights = vector_field(node.weights, targets);
  weights.form = Form::kList;
  return only ? scalar_field(item_at(node.weights, *only, "morph target")) : weights;
}

Property find_in_node(const tinygltf::Model& model, tinygltf::Node& node, std::string_view path) {
  if (path == kVisiblePath) return extension_field(node.extensions, path, 1);
  if (path == "weights") return find_weights(model, node, {});
  if (consume(path, "weights/")) return find_weights(model, node, parse_index(path));
  if (path != "translation" && path != "rotation" && path != "scale") return {};
  if (!node.matrix.empty()) fail("a node with a matrix cannot be animated");
  if (path == "rotation") return {vector_field(node.rotation, 4).numbers, Form::kRotation};
  return vector_field(path == "scale" ? node.scale : node.translation, 3);
}

Property find_in_light(tinygltf::Light& light, std::string_view path) {
  if (path == "color") return vector_field(light.color, 3);
  if (path == "intensity") return scalar_field(light.intensity);
  if (path == "range") return positive(scalar_field(light.range));
  if (path == "spot/innerConeAngle") return scalar_field(light.spot.innerConeAngle);
  if (path == "spot/outerConeAngle") return scalar_field(light.spot.outerConeAngle);
  return {};
}

Property find_in_camera(tinygltf::Camera& camera, std::string_view path) {
  constexpr double kWidest = 3.1415;
  if (path == "perspective/yfov") return positive({.numbers = {&camera.perspective.yfov}, .highest = kWidest});
  if (path == "perspective/znear") return scalar_field(camera.perspective.znear);
  if (path == "orthographic/ymag") return positive(scalar_field(camera.orthographic.ymag));
  if (path == "orthographic/znear") return scalar_field(camera.orthographic.znear);
  return {};
}

}  // namespace

Pointer::Pointer(const std::string& text) : pattern(text) {
  if (!text.starts_with('/')) fail("a pointer must start with a slash");
  for (const auto& [collection, kind] : kCollections) {
    std::string_view rest = text;
    if (!consume(rest, collection)) continue;
    owner = kind;
    index = parse_index(next_token(rest));
    if (rest.empty()) fail("the pointer names no property");
    path = rest;
    pattern = fmt::format("{}*/{}", collection, path);
  }
}

Property find_property(tinygltf::Model& model, const Pointer& pointer) {
  const int index = pointer.index;
  switch (pointer.owner) {
    case Owner::kNode: return find_in_node(model, item_at(model.nodes, index, "node"), pointer.path);
    case Owner::kLight: return find_in_light(item_at(model.lights, index, "light"), pointer.path);
    case Owner::kCamera: return find_in_camera(item_at(model.cameras, index, "camera"), pointer.path);
    case Owner::kMaterial: return find_in_material(item_at(model.materials, index, "material"), pointer.path);
    default: return {};
  }
}

}  // namespace cistern::io::gltf
