#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "cistern/image.h"

// A scene's parts are plain data, with glTF's conventions and defaults: +Y is up, front faces wind anticlockwise, and
// cameras and lights look down their own -Z.
namespace cistern {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

/// An affine map from an object's space to the world's, column by column.
using Transform = std::array<double, 16>;
inline constexpr Transform kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// RGBA texels, row by row from the top left. The material slot that uses them decides whether they are sRGB.
struct Bitmap {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::array<std::uint8_t, 4>> texels;
};

enum class Wrap { kRepeat, kClamp, kMirror };

struct Texture {
  std::uint32_t bitmap = 0;  ///< in `Scene::bitmaps`
  std::uint32_t uv_set = 0;  ///< 0 or 1
  Wrap wrap_u = Wrap::kRepeat;
  Wrap wrap_v = Wrap::kRepeat;
  bool nearest = false;                                   ///< otherwise bilinear
  std::array<Vec3, 2> uv_map = {{{1, 0, 0}, {0, 1, 0}}};  ///< two rows, applied to (u, v, 1)

  bool operator==(const Texture&) const = default;
};

enum class AlphaMode { kOpaque, kMask, kBlend };

/// glTF's metallic-roughness material. A texture multiplies its factor, through the channels named here.
struct Material {
  std::string name;
  Rgb base_colour = {1, 1, 1};
  float alpha = 1;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  float metallic = 1;
  float roughness = 1;
  float normal_scale = 1;
  Rgb emission = {0, 0, 0};  ///< radiance
  float specular = 1;
  Rgb specular_colour = {1, 1, 1};
  float ior = 1.5F;
  float transmission = 0;
  bool solid = false;  ///< the mesh bounds a volume, which refracts and absorbs; otherwise it is a thin wall
  Rgb attenuation_colour = {1, 1, 1};
  float attenuation_distance = std::numeric_limits<float>::infinity();
  bool unlit = false;  ///< it shows its base colour, by emitting it, and reflects nothing
  float clearcoat = 0;
  float clearcoat_roughness = 0;
  float clearcoat_normal_scale = 1;
  Rgb sheen_colour = {0, 0, 0};
  float sheen_roughness = 0;
  float anisotropy = 0;
  float anisotropy_rotation = 0;  ///< radians from the tangent towards the bitangent
  float diffuse_transmission = 0;
  Rgb diffuse_transmission_colour = {1, 1, 1};
  float iridescence = 0;
  float iridescence_ior = 1.3F;
  float iridescence_thinnest = 100;  ///< nanometres
  float iridescence_thickest = 400;

  std::optional<Texture> base_colour_texture;                  ///< sRGB, and alpha
  std::optional<Texture> metallic_roughness_texture;           ///< roughness in G, metallic in B
  std::optional<Texture> normal_texture;                       ///< in tangent space
  std::optional<Texture> emission_texture;                     ///< sRGB
  std::optional<Texture> specular_texture;                     ///< A
  std::optional<Texture> specular_colour_texture;              ///< sRGB
  std::optional<Texture> transmission_texture;                 ///< R
  std::optional<Texture> clearcoat_texture;                    ///< R
  std::optional<Texture> clearcoat_roughness_texture;          ///< G
  std::optional<Texture> clearcoat_normal_texture;             ///< in tangent space
  std::optional<Texture> sheen_colour_texture;                 ///< sRGB
  std::optional<Texture> sheen_roughness_texture;              ///< A
  std::optional<Texture> anisotropy_texture;                   ///< direction in R and G, strength in B
  std::optional<Texture> diffuse_transmission_texture;         ///< A
  std::optional<Texture> diffuse_transmission_colour_texture;  ///< sRGB
  std::optional<Texture> iridescence_texture;                  ///< R
  std::optional<Texture> iridescence_thickness_texture;        ///< G, from thinnest to thickest; without it, thickest

  bool operator==(const Material&) const = default;
};

/// Triangles of one material. Each optional attribute is empty, or as long as `positions`.
struct Mesh {
  std::vector<Vec3> positions;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::vector<Vec3> normals;   ///< without them, or where they are zero, faces are flat
  std::vector<Vec4> tangents;  ///< w is the bitangent's sign; made from `uvs` where a material needs them
  std::array<std::vector<Vec2>, 2> uvs;
  std::vector<Vec4> colours;   ///< linear; they multiply base colour and alpha
  std::uint32_t material = 0;  ///< in `Scene::materials`
  bool may_lack_uvs = false;   ///< a texture is then read at (0, 0), as for a file without them, and not refused
};

struct Instance {
  std::uint32_t mesh = 0;  ///< in `Scene::meshes`
  Transform transform = kIdentity;
  std::uint32_t object = 0;  ///< what the id layer shows for it; loaders number from 1
};

enum class LightType { kPoint, kSpot, kDirectional };

/// A light without extent. The transform's scale does not affect it.
struct Light {
  LightType type = LightType::kPoint;
  Transform transform = kIdentity;
  Rgb intensity = {1, 1, 1};  ///< candela, or lux for a directional light
  float range = std::numeric_limits<float>::infinity();
  float inner_angle = 0;  ///< of a spot, in radians from its axis
  float outer_angle = std::numbers::pi_v<float> / 4;

  bool operator==(const Light&) const = default;
};

/// The vertical extent is fixed, and the horizontal one follows the image. The transform's scale is ignored.
struct Camera {
  std::string name;
  Transform transform = kIdentity;
  bool orthographic = false;
  float vertical_fov = 0.7F;  ///< radians, in perspective
  float half_height = 1;      ///< when orthographic
  float near = 0;

  bool operator==(const Camera&) const = default;
};

}  // namespace cistern
