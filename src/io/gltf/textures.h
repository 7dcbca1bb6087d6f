#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cistern/scene.h"
#include "io/bitmap_table.h"
#include "io/gltf/document.h"
#include "io/gltf/extensions.h"

namespace cistern::io::gltf {

/// Turns a material's references into textures.
class TextureSource {
 public:
  virtual ~TextureSource() = default;

  /// From either of tinygltf's types for a core material's reference.
  template <typename Reference>
  std::optional<Texture> read(const Reference& reference) {
    return read(reference.index, reference.texCoord, Properties(reference.extensions, kTextureTransform));
  }

  /// From an extension's reference.
  std::optional<Texture> read(const Properties& reference);

  /// As `BitmapTable::pack`.
  virtual std::uint32_t pack(const ChannelPacking& packing) = 0;

 private:
  std::optional<Texture> read(int index, int uv_set, const Properties& transform);

  /// All of a texture but its `uv_map`.
  virtual std::optional<Texture> find(int index, int uv_set) = 0;
};

/// Reads the textures of one material, and gives the UV sets that they use the two slots of a `Mesh`.
class TextureReader final : public TextureSource {
 public:
  TextureReader(const Document& document, BitmapTable& bitmaps, std::vector<std::string>& notes)
      : document_(document), bitmaps_(bitmaps), notes_(notes) {}

  std::uint32_t pack(const ChannelPacking& packing) override { return bitmaps_.pack(packing); }

  /// The `n` of `TEXCOORD_n` for each slot in use.
  [[nodiscard]] const std::vector<int>& uv_sets() const { return uv_sets_; }

 private:
  std::optional<Texture> find(int index, int uv_set) override;
  std::uint32_t add_image(int index);

  const Document& document_;
  BitmapTable& bitmaps_;
  std::vector<std::string>& notes_;
  std::vector<int> uv_sets_;
};

}  // namespace cistern::io::gltf
