#pragma once

#include "kernel/math/packing.h"
#include "kernel/world/tier.h"

// The scene as kernels read it. Records are aligned so that a GPU fetches them 16 bytes at a time.
namespace cistern::kernel {

struct alignas(16) Corner {
  float3 position;
  uint normal;  ///< packed; 0 for a flat face
  float2 uv;
  uint tangent;  ///< packed, with the lowest bit set where the bitangent is reversed
  uint colour;   ///< as a texel: sRGB and alpha
};

struct Triangle {
  uint a, b, c;  ///< in `World::corners`
};

struct alignas(16) Instance {
  Basis axes;
  float3 origin;
  uint material;
  uint light_offset;  ///< if the material emits, a triangle's index plus this is its light's
  float handedness;   ///< -1 where the transform mirrors
  uint object;

  HD float3 place(float3 point) const { return axes.apply(point) + origin; }
};

inline constexpr uint kTextureNearest = 1;
inline constexpr uint kTextureSecondUv = 2;

enum class Wrap { kRepeat, kClamp, kMirror };

struct alignas(16) Texture {
  float3 u_row;  ///< applied to (u, v, 1)
  uint first_texel;
  float3 v_row;
  uint flags;
  uint width, height;
  Wrap wrap_u, wrap_v;
};

inline constexpr uint kDoubleSided = 1;
inline constexpr uint kMasked = 2;
inline constexpr uint kBlended = 4;
inline constexpr uint kEmits = 8;
inline constexpr uint kSolid = 16;
inline constexpr uint kVertexColours = 32;
inline constexpr uint kUnlit = 64;
inline constexpr uint kHasExtras = 128;
inline constexpr uint kSeeThrough = kMasked | kBlended;

struct alignas(16) Material {
  float3 base_colour;
  float alpha;
  float3 dielectric_f0;  ///< reflectance at normal incidence, from ior and specular colour
  float specular;
  float metallic, roughness, transmission, ior;
  float3 absorption;  ///< per unit length
  uint flags;
  // In `World::textures`, or `kNone`.
  uint base_colour_texture, metallic_roughness_texture, normal_texture, emission_texture;
  uint specular_texture, specular_colour_texture, transmission_texture;
  float normal_scale;
  float3 emission;
  float alpha_cutoff;
};

/// See `Extras`.
struct alignas(16) MaterialExtras {
  float3 sheen_colour;
  float sheen_roughness;
  float3 translucent_colour;
  float translucency;
  float clearcoat, clearcoat_roughness, clearcoat_normal_scale, anisotropy;
  float2 grain;  ///< cosine and sine, from the tangent
  float film, film_ior, film_thinnest, film_thickest;
  uint clearcoat_texture, clearcoat_roughness_texture, clearcoat_normal_texture;
  uint sheen_colour_texture, sheen_roughness_texture, anisotropy_texture;
  uint translucency_texture, translucent_colour_texture, film_texture, film_thickness_texture;
};

enum class LightKind { kTriangle, kPoint, kDirectional, kEnvironment };

/// | kind          | `position` | `first`                  | `second`                              |
/// |---------------|------------|--------------------------|---------------------------------------|
/// | triangle      | a corner   | an edge                  | another edge                          |
/// | point or spot | the light  | its axis, over its ramp  | the ramp's offset, and 1 / range      |
/// | directional   |            | towards the light        |                                       |
/// | environment   |            | x: 1 / ∫ brightness      | the cosine and sine of its rotation   |
struct alignas(16) Light {
  float3 position;
  uint traits;  ///< the kind in the lowest two bits, then the flags below
  float3 first;
  float chance;  ///< of being drawn by power
  float3 second;
  uint instance;
  float3 emission;
  uint triangle;

  HD LightKind kind() const { return kBeyondBasic ? LightKind(traits & 3U) : LightKind::kTriangle; }
  HD bool is(uint trait) const { return kBeyondBasic && (traits & trait) != 0; }
};

inline constexpr uint kLightFront = 4;  ///< emits towards first × second
inline constexpr uint kLightBack = 8;
inline constexpr uint kLightTextured = 16;
inline constexpr uint kLightSeeThrough = 32;
inline constexpr uint kLightUnlit = 64;  ///< it emits its base colour

/// Set in a link of either tree that leads to a leaf.
inline constexpr uint kLeaf = 0x80000000U;

/// Lights within a sphere. `axis · d + spread` is positive for every direction d in which one of them shines.
struct alignas(16) LightCluster {
  float3 centre;
  float radius;
  uint axis_xy;  ///< these two are packed coarsely
  uint axis_z_and_spread;
  float intensity;
  uint link;  ///< the first of two adjacent children, or a light
};

struct Box {
  float3 low, high;

  HD bool is_empty() const { return low.x > high.x; }
};

HD Box empty_box() { return {float3(kFar), float3(-kFar)}; }
HD Box box_around(const Box& a, const Box& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

struct alignas(16) TreeChild {
  float3 centre;
  uint link;  ///< a node, a leaf's first triangle, or `kNone`
};

/// Half the sides of two boxes, packed coarsely and rounded up. They are negative where there is no child.
struct HalfSides {
  uint x, y, z;
};

struct alignas(32) TreeNode {
  TreeChild a, b, c, d;
  HalfSides ab, cd;
  uint2 unused;
};

inline constexpr uint kLastInLeaf = 256;
inline constexpr uint kMirrored = 512;

struct alignas(16) TreeTriangle {
  float3 a;
  uint instance;
  float3 b;
  uint triangle;
  float3 c;
  uint flags;  ///< the material's, and the two above
};

static_assert(sizeof(Corner) == 32 && sizeof(Instance) == 64 && sizeof(Texture) == 48 && sizeof(Material) == 112 &&
                  sizeof(MaterialExtras) == 112 && sizeof(Light) == 64 && sizeof(LightCluster) == 32 &&
                  sizeof(TreeNode) == 96 && sizeof(TreeTriangle) == 48,
              "every compiler must lay these out alike, with no padding");

struct World {
  Span<Instance> instances;
  Span<Triangle> triangles;
  Span<Corner> corners;
  Span<float2> second_uvs;  ///< beside `corners`, if any texture needs them
  Span<Material> materials;
  Span<MaterialExtras> extras;  ///< beside `materials`
  Span<Texture> textures;
  Span<uint> texels;
  Span<float> srgb_table;     ///< 256 linear values
  Span<float2> albedo_table;  ///< see `albedo_from`

  Span<Light> lights;       ///< the environment if there is one, other distant lights, then local ones
  Span<uint> light_totals;  ///< two distributions by power: of the distant lights, and of the local ones
  Span<LightCluster> light_tree;
  Span<float3> environment;
  Span<uint> environment_totals;  ///< the distribution of its rows, then one within each row

  Span<TreeNode> tree;
  Span<TreeTriangle> tree_triangles;
  NativeScene native;
  /// Walked in turn, up to a `kNone`: what stands still, unless `native` has that, then what moves.
  alignas(8) uint2 tree_roots;

  uint environment_width;  ///< 0 without an environment
  uint environment_height;
  uint distant_lights;
  uint local_lights;
  float light_variance;  ///< the local lights' mean squared distance from their centre
  float distant_share;   ///< of light samples
};

}  // namespace cistern::kernel
