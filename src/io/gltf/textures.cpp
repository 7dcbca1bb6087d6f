#include "io/gltf/textures.h"

#include <algorithm>
#include <cmath>

#include "io/failure.h"
#include "io/gltf/numbers.h"
#include "io/gltf/uri.h"
#include "io/notes.h"

namespace cistern::io::gltf {
namespace {

Wrap wrap_mode(int code) {
  switch (code) {
    case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return Wrap::kClamp;
    case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return Wrap::kMirror;
    default: return Wrap::kRepeat;
  }
}

/// Scales, then turns anticlockwise as seen on the image, where v points down, and then offsets.
std::array<Vec3, 2> uv_map(const Properties& transform) {
  const Vec2 offset = fixed_array(transform.numbers("offset"), Vec2{0, 0}, "a texture's offset");
  const Vec2 scale = fixed_array(transform.numbers("scale"), Vec2{1, 1}, "a texture's scale");
  const float angle = finite_float(transform.number("rotation", 0), "a texture's rotation");
  const float cosine = std::cos(angle);
  const float sine = std::sin(angle);
  return {{{cosine * scale[0], sine * scale[1], offset[0]}, {-sine * scale[0], cosine * scale[1], offset[1]}}};
}

}  // namespace

std::optional<Texture> TextureSource::read(const Properties& reference) {
  return read(reference.integer("index", kAbsent), reference.integer("texCoord", 0),
              reference.object("extensions").object(kTextureTransform));
}

std::optional<Texture> TextureSource::read(int index, int uv_set, const Properties& transform) {
  if (index == kAbsent) return {};
  std::optional<Texture> texture = find(index, transform.integer("texCoord", uv_set));
  if (texture) texture->uv_map = uv_map(transform);
  return texture;
}

std::optional<Texture> TextureReader::find(int index, int uv_set) {
  const tinygltf::Texture& source = item_at(document_.model.textures, index, "texture");
  const int image = Properties(source.extensions, kWebp).integer("source", source.source);
  if (image == kAbsent) {
    add_note(notes_, "Textures without an image in a supported format are ignored.");
    return {};
  }

  const auto slot = static_cast<std::uint32_t>(std::ranges::find(uv_sets_, uv_set) - uv_sets_.begin());
  if (slot == std::tuple_size_v<decltype(Mesh::uvs)>) {
    add_note(notes_, "Textures that need a third UV set in one material are ignored.");
    return {};
  }
  if (slot == uv_sets_.size()) uv_sets_.push_back(uv_set);

  Texture texture = {.bitmap = add_image(image), .uv_set = slot};
  if (source.sampler != kAbsent) {
    const tinygltf::Sampler& sampler = item_at(document_.model.samplers, source.sampler, "sampler");
    texture.wrap_u = wrap_mode(sampler.wrapS);
    texture.wrap_v = wrap_mode(sampler.wrapT);
    texture.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  }
  return texture;
}

std::uint32_t TextureReader::add_image(int index) {
  const ImageSource& image = item_at(document_.images, index, "image");
  return bitmaps_.add(resource_name("image", index, image.uri), [&] {
    return image.uri.empty() ? std::string(item_at(document_.views, image.view, "buffer view"))
                             : read_uri(image.uri, document_.folder);
  });
}

}  // namespace cistern::io::gltf
