#include "io/gltf/extensions.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "io/failure.h"

namespace cistern::io::gltf {
namespace {

constexpr std::array kRead = {kAnisotropy,
                              kClearcoat,
                              kDiffuseTransmission,
                              kDraco,
                              kEmissiveStrength,
                              kInstancing,
                              kIor,
                              kIridescence,
                              kLights,
                              kMeshopt,
                              kPointer,
                              kQuantisation,
                              kSheen,
                              kSpecular,
                              kSpecularGlossiness,
                              kTextureTransform,
                              kTransmission,
                              kUnlit,
                              kVariants,
                              kVisibility,
                              kVolume,
                              kWebp};
constexpr std::array kMetadata = {"KHR_xmp", "KHR_xmp_json_ld", "EXT_mesh_features", "EXT_instance_features",
                                  "EXT_structural_metadata"};

bool is_understood(std::string_view name) {
  return std::ranges::contains(kRead, name) || std::ranges::contains(kMetadata, name);
}

double as_number(const tinygltf::Value& value, std::string_view name) {
  if (!value.IsNumber()) fail("{} is not a number", name);
  return value.GetNumberAsDouble();
}

}  // namespace

void check_required_extensions(const std::vector<std::string>& required) {
  for (const std::string& name : required) {
    if (!is_understood(name)) fail("it requires the extension {}, which is not supported", name);
  }
}

std::vector<std::string> note_ignored_extensions(const std::vector<std::string>& used) {
  std::vector<std::string> notes;
  for (const std::string& name : std::set(used.begin(), used.end())) {
    if (!is_understood(name)) notes.push_back(fmt::format("The extension {} is not supported and is ignored.", name));
  }
  return notes;
}

Properties::Properties(const tinygltf::ExtensionMap& extensions, const char* name)
    : object_(extensions.contains(name) ? &extensions.at(name) : nullptr) {}

const tinygltf::Value* Properties::find(const std::string& name) const {
  return object_ != nullptr && object_->Has(name) ? &object_->Get(name) : nullptr;
}

std::vector<std::string> Properties::names() const {
  return object_ != nullptr ? object_->Keys() : std::vector<std::string>();
}

bool Properties::flag(const std::string& name, bool otherwise) const {
  const tinygltf::Value* value = find(name);
  if (value == nullptr) return otherwise;
  return value->IsBool() ? value->Get<bool>() : as_number(*value, name) != 0;
}

int Properties::integer(const std::string& name, int otherwise) const {
  const tinygltf::Value* value = find(name);
  if (value == nullptr) return otherwise;
  if (!value->IsInt()) fail("{} is not a whole number", name);
  return value->GetNumberAsInt();
}

double Properties::number(const std::string& name, double otherwise) const {
  const tinygltf::Value* value = find(name);
  return value != nullptr ? as_number(*value, name) : otherwise;
}

std::span<const tinygltf::Value> Properties::elements(const std::string& name) const {
  const tinygltf::Value* value = find(name);
  if (value == nullptr) return {};
  if (!value->IsArray()) fail("{} is not an array", name);
  return value->Get<tinygltf::Value::Array>();
}

std::vector<double> Properties::numbers(const std::string& name) const {
  std::vector<double> numbers;
  for (const tinygltf::Value& element : elements(name)) numbers.push_back(as_number(element, name));
  return numbers;
}

std::vector<Properties> Properties::objects(const std::string& name) const {
  std::vector<Properties> objects;
  for (const tinygltf::Value& element : elements(name)) objects.push_back(Properties(&element));
  return objects;
}

std::string Properties::text(const std::string& name) const {
  const tinygltf::Value* value = find(name);
  if (value == nullptr) return {};
  if (!value->IsString()) fail("{} is not a string", name);
  return value->Get<std::string>();
}

}  // namespace cistern::io::gltf
