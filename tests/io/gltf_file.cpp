#include "gltf_file.h"

#include <nlohmann/json.hpp>

namespace cistern::test {
namespace {

using Json = nlohmann::json;

int append(Json& array, Json item) {
  array.push_back(std::move(item));
  return static_cast<int>(array.size() - 1);
}

std::string padded(std::string bytes, char padding) {
  bytes.resize((bytes.size() + 3) / 4 * 4, padding);
  return bytes;
}

std::string word(std::size_t value) { return bytes_of(std::vector{static_cast<std::uint32_t>(value)}); }

}  // namespace

GltfFile::GltfFile() : root_(std::make_unique<Json>()) {
  set("", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
              "meshes": [{"primitives": [{"material": 0}]}], "materials": [{}], "buffers": [{"uri": "scene.bin"}]})");
  set_attribute("POSITION", add_vectors(kPositions));
}

GltfFile::~GltfFile() = default;

void GltfFile::set(const std::string& pointer, const std::string& json) {
  (*root_)[Json::json_pointer(pointer)] = Json::parse(json);
}

void GltfFile::erase(const std::string& pointer) { *root_ = root_->patch({{{"op", "remove"}, {"path", pointer}}}); }

int GltfFile::add_view(const std::string& bytes) {
  const Json view = {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  buffer_ += padded(bytes, '\0');
  (*root_)["buffers"][0]["byteLength"] = buffer_.size();
  return append((*root_)["bufferViews"], view);
}

int GltfFile::add_accessor(const std::string& bytes, std::size_t count, const std::string& type,
                           ComponentType component) {
  Json accessor = {{"count", count}, {"type", type}, {"componentType", static_cast<int>(component)}};
  if (!bytes.empty()) accessor["bufferView"] = add_view(bytes);
  return append((*root_)["accessors"], accessor);
}

int GltfFile::add_texture(const std::string& encoded_image) {
  const int view = add_view(encoded_image);
  const int image = append((*root_)["images"], {{"bufferView", view}});
  return append((*root_)["textures"], {{"source", image}});
}

void GltfFile::set_indices(const std::vector<std::uint16_t>& indices) {
  set(kPrimitive + "/indices", add_accessor(bytes_of(indices), indices.size(), "SCALAR", kUnsignedShort));
}

std::vector<std::string> GltfFile::leaves() const {
  const Json flat = root_->flatten();
  std::vector<std::string> pointers;
  for (const auto& item : flat.items()) pointers.push_back(item.key());
  return pointers;
}

std::string GltfFile::json() const { return root_->dump(1); }

std::string GltfFile::glb() const {
  Json root = *root_;
  root["buffers"][0].erase("uri");
  const std::string text = padded(root.dump(), ' ');
  const std::string chunks = word(text.size()) + "JSON" + text + word(buffer_.size()) + "BIN" + '\0' + buffer_;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::filesystem::path GltfFile::write() {
  folder.write("scene.bin", buffer_);
  return folder.write("scene.gltf", json());
}

}  // namespace cistern::test
