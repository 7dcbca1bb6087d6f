#include "files/rich_scene.h"

namespace cistern::test {
namespace {

/// A floor, a wall, a glass, a lamp, a veil and a sign, each a tetrahedron; then three lights and two cameras.
constexpr const char* kNodes = R"([
    {"mesh": 0, "translation": [-4, -1, -4], "scale": [16, 0.1, 16]},
    {"mesh": 1, "translation": [-3, -1, -2], "scale": [8, 8, 0.5], "rotation": [0, 0.1, 0, 1]},
    {"mesh": 2, "translation": [-1, -0.8, 0], "scale": [1.5, 1.5, 1.5]},
    {"mesh": 3, "translation": [0.5, 0.5, 0], "scale": [1, 1, 1]},
    {"mesh": 4, "matrix": [-1.5, 0, 0, 0, 0, 1.5, 0, 0, 0, 0, 1, 0, 1.8, -1, 0.5, 1]},
    {"mesh": 5, "translation": [-1.8, 0.5, 0]},
    {"translation": [1, 1, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}},
    {"translation": [0, 0, 3], "scale": [1, 1, 1], "extensions": {"KHR_lights_punctual": {"light": 1}}},
    {"rotation": [-0.3, 0.1, 0, 0.9], "extensions": {"KHR_lights_punctual": {"light": 2}}},
    {"camera": 0, "translation": [0, 0, 4], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
    {"camera": 1, "translation": [0, 0, 4]}])";

constexpr const char* kMaterials = R"([
    {"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.8, 0.8, 1], "metallicFactor": 0, "roughnessFactor": 0.5,
         "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0, 0], "scale": [2, 2]}}}},
     "normalTexture": {"index": 0, "scale": 0.5},
     "extensions": {
         "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.2,
                                     "clearcoatNormalTexture": {"index": 0, "scale": 1}},
         "KHR_materials_specular": {"specularFactor": 1, "specularColorFactor": [1, 1, 1]},
         "KHR_materials_sheen": {"sheenColorFactor": [0.5, 0.5, 0.5], "sheenRoughnessFactor": 0.5}}},
    {"pbrMetallicRoughness": {"metallicFactor": 0.5, "roughnessFactor": 0.3},
     "extensions": {
         "KHR_materials_ior": {"ior": 1.5},
         "KHR_materials_anisotropy": {"anisotropyStrength": 0.7, "anisotropyRotation": 1, "anisotropyTexture": {"index": 0}},
         "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceIor": 1.3, "iridescenceThicknessMinimum": 100,
                                       "iridescenceThicknessMaximum": 400, "iridescenceThicknessTexture": {"index": 0}}}},
    {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.1},
     "extensions": {
         "KHR_materials_ior": {"ior": 1.5},
         "KHR_materials_transmission": {"transmissionFactor": 1},
         "KHR_materials_volume": {"thicknessFactor": 1, "attenuationColor": [0.5, 1, 0], "attenuationDistance": 1}}},
    {"emissiveFactor": [1, 1, 1],
     "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [1, 1]}}},
     "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}}},
    {"alphaMode": "BLEND", "doubleSided": true,
     "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.8], "metallicFactor": 0, "baseColorTexture": {"index": 0}},
     "extensions": {"KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.5}}},
    {"alphaMode": "MASK", "alphaCutoff": 0.5, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
     "extensions": {"KHR_materials_unlit": {}}}])";

constexpr const char* kLights = R"([
    {"type": "point", "intensity": 5, "color": [1, 1, 1], "range": 20},
    {"type": "spot", "intensity": 5, "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.6}},
    {"type": "directional", "intensity": 1}])";

constexpr const char* kCameras = R"([
    {"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}},
    {"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 2, "znear": 0.1, "zfar": 100}}])";

}  // namespace

std::size_t use_rich_scene(GltfFile& file) {
  constexpr int kMeshes = 6;
  for (int mesh = 0; mesh < kMeshes; ++mesh) {
    const std::string attributes = "/meshes/" + std::to_string(mesh) + "/primitives/0/attributes/";
    file.set(attributes + "POSITION", file.add_vectors<3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    file.set(attributes + "TEXCOORD_0", file.add_vectors<2>({{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
    if (mesh % 2 == 0) continue;
    file.set(attributes + "NORMAL", file.add_vectors<3>({{-1, -1, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    file.set(attributes + "TANGENT", file.add_vectors(std::vector<Vec4>(4, {1, 0, 0, 1})));
    file.set(attributes + "COLOR_0", file.add_vectors(std::vector<Vec4>(4, {1, 0.5F, 1, 1})));
  }
  const std::size_t vertex_bytes = file.buffer().size();

  const int indices =
      file.add_accessor(bytes_of<std::uint8_t>({0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}), 12, "SCALAR", kUnsignedByte);
  for (int mesh = 0; mesh < kMeshes; ++mesh) {
    const std::string primitive = "/meshes/" + std::to_string(mesh) + "/primitives/0/";
    file.set(primitive + "indices", indices);
    file.set(primitive + "material", mesh);
  }
  file.add_texture(png_of({{128, 128, 255, 255}, {0, 255, 128, 200}, {128, 128, 128, 0}, {255, 0, 0, 255}}));
  file.set("/nodes", kNodes);
  file.set("/nodes/-",
           R"({"children": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "translation": [0, 0, 0], "scale": [1, 1, 1]})");
  file.set("/scenes/0/nodes", "[11]");
  file.set("/materials", kMaterials);
  file.set("/extensions/KHR_lights_punctual/lights", kLights);
  file.set("/cameras", kCameras);
  return vertex_bytes;
}

}  // namespace cistern::test
