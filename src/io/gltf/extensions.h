#pragma once

#include <tiny_gltf.h>

#include <span>
#include <string>
#include <vector>

// Which extensions are read, and access to their properties, which tinygltf leaves as untyped values.
namespace cistern::io::gltf {

inline constexpr const char* kAnisotropy = "KHR_materials_anisotropy";
inline constexpr const char* kClearcoat = "KHR_materials_clearcoat";
inline constexpr const char* kDiffuseTransmission = "KHR_materials_diffuse_transmission";
inline constexpr const char* kDraco = "KHR_draco_mesh_compression";
inline constexpr const char* kEmissiveStrength = "KHR_materials_emissive_strength";
inline constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
inline constexpr const char* kIor = "KHR_materials_ior";
inline constexpr const char* kIridescence = "KHR_materials_iridescence";
inline constexpr const char* kLights = "KHR_lights_punctual";
inline constexpr const char* kMeshopt = "EXT_meshopt_compression";
inline constexpr const char* kPointer = "KHR_animation_pointer";
inline constexpr const char* kQuantisation = "KHR_mesh_quantization";
inline constexpr const char* kSheen = "KHR_materials_sheen";
inline constexpr const char* kSpecular = "KHR_materials_specular";
inline constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";
inline constexpr const char* kTextureTransform = "KHR_texture_transform";
inline constexpr const char* kTransmission = "KHR_materials_transmission";
inline constexpr const char* kUnlit = "KHR_materials_unlit";
inline constexpr const char* kVariants = "KHR_materials_variants";
inline constexpr const char* kVisibility = "KHR_node_visibility";
inline constexpr const char* kVolume = "KHR_materials_volume";
inline constexpr const char* kWebp = "EXT_texture_webp";

/// Fails, naming it, at the first extension that is not read.
void check_required_extensions(const std::vector<std::string>& required);

/// A sentence for each extension that is not read and may change the look.
std::vector<std::string> note_ignored_extensions(const std::vector<std::string>& used);

/// A JSON object that may be absent, in which case all its members are. A member of the wrong type is a failure.
class Properties {
 public:
  Properties(const tinygltf::ExtensionMap& extensions, const char* name);

  explicit operator bool() const { return object_ != nullptr; }

  [[nodiscard]] Properties object(const std::string& name) const { return Properties(find(name)); }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool flag(const std::string& name, bool otherwise) const;  ///< a number will do, as in a key
  [[nodiscard]] int integer(const std::string& name, int otherwise) const;
  [[nodiscard]] double number(const std::string& name, double otherwise) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& name) const;      ///< empty if absent
  [[nodiscard]] std::vector<Properties> objects(const std::string& name) const;  ///< empty if absent
  [[nodiscard]] std::string text(const std::string& name) const;                 ///< empty if absent

 private:
  explicit Properties(const tinygltf::Value* value) : object_(value) {}
  [[nodiscard]] const tinygltf::Value* find(const std::string& name) const;
  [[nodiscard]] std::span<const tinygltf::Value> elements(const std::string& name) const;

  const tinygltf::Value* object_;
};

}  // namespace cistern::io::gltf
