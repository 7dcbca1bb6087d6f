#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "support.h"

namespace cistern::test {

enum ComponentType { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kUnsignedInt = 5125, kFloat };

/// A glTF file under construction. It starts as one node that shows the triangle (0,0,0), (1,0,0), (0,1,0) in
/// material 0, with the positions in accessor 0 and view 0, and no indices.
class GltfFile {
 public:
  static inline const std::string kPrimitive = "/meshes/0/primitives/0";
  static inline const std::vector<Vec3> kPositions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

  GltfFile();
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;
  ~GltfFile();

  /// Sets what a JSON pointer names to some JSON text, or to a number. An index of `-` appends.
  void set(const std::string& pointer, const std::string& json);
  void set(const std::string& pointer, std::int64_t number) { set(pointer, std::to_string(number)); }
  void erase(const std::string& pointer);

  /// Each returns the new thing's index.
  int add_view(const std::string& bytes);
  int add_accessor(const std::string& bytes, std::size_t count, const std::string& type, ComponentType component);
  int add_texture(const std::string& encoded_image);

  template <std::size_t Size>
  int add_vectors(const std::vector<std::array<float, Size>>& vectors) {
    return add_accessor(bytes_of(vectors), vectors.size(), Size == 16 ? "MAT4" : "VEC" + std::to_string(Size), kFloat);
  }

  void set_attribute(const std::string& name, int accessor) { set(kPrimitive + "/attributes/" + name, accessor); }
  void set_indices(const std::vector<std::uint16_t>& indices);

  /// The JSON pointer of every value in the file.
  [[nodiscard]] std::vector<std::string> leaves() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string glb() const;
  [[nodiscard]] const std::string& buffer() const { return buffer_; }

  /// Writes scene.gltf and scene.bin.
  std::filesystem::path write();
  Scene load() { return load_scene(write()); }
  Mesh mesh() { return load().meshes.at(0); }
  std::string refusal() { return scene_refusal(write()); }

  Folder folder;

 private:
  std::unique_ptr<nlohmann::json> root_;
  std::string buffer_;
};

/// Replace the triangle by a compressed unit square with texture coordinates equal to its x and y.
void use_draco_square(GltfFile& file);
void use_meshopt_square(GltfFile& file);

}  // namespace cistern::test
