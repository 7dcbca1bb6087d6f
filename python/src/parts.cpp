#include "bindings.h"
#include "part_class.h"

namespace cistern::python {
namespace {

constexpr const char* kTransform = "A 4x4 matrix from its own space to the world's, which acts on column vectors.";

void bind_texture(nb::module_& module) {
  const std::vector<std::string> wraps = {"repeat", "clamp", "mirror"};
  Part<Texture>(module, "Texture", "How a material reads a bitmap. It cannot be changed, but `replace` makes another.",
                true)
      .field("bitmap", &Texture::bitmap, "Its index in `Scene.bitmaps`.")
      .field("uv_set", &Texture::uv_set, "0 for `Mesh.uvs`, or 1 for `Mesh.second_uvs`.")
      .field("wrap_u", &Texture::wrap_u, "What lies beyond the left and right edges.", wraps)
      .field("wrap_v", &Texture::wrap_v, "What lies beyond the top and bottom edges.", wraps)
      .field("nearest", &Texture::nearest, "Whether the nearest texel is taken, and not a blend of four.")
      .field("uv_map", &Texture::uv_map, "A 2x3 matrix, applied to (u, v, 1).")
      .finish();
}

void bind_material(nb::module_& module) {
  using M = Material;
  Part<M>(module, "Material",
          "glTF's material, with its defaults. Colours are linear, and a texture multiplies its factor.")
      .field("name", &M::name, "For the user alone.")
      .field("base_colour", &M::base_colour, "The albedo, or a metal's colour.")
      .field("alpha", &M::alpha, "Coverage, unless `alpha_mode` is 'opaque'.")
      .field("alpha_mode", &M::alpha_mode, "What alpha does.", {"opaque", "mask", "blend"})
      .field("alpha_cutoff", &M::alpha_cutoff, "The least alpha that a mask shows.")
      .field("double_sided", &M::double_sided, "Whether backs are seen, and emit.")
      .field("metallic", &M::metallic, "From 0 to 1.")
      .field("roughness", &M::roughness, "From 0 to 1.")
      .field("normal_scale", &M::normal_scale, "The strength of `normal_texture`.")
      .field("emission", &M::emission, "Radiance.")
      .field("specular", &M::specular, "The strength of a dielectric's reflection.")
      .field("specular_colour", &M::specular_colour, "The tint of a dielectric's reflection.")
      .field("ior", &M::ior, "The index of refraction.")
      .field("transmission", &M::transmission, "The share of light that passes through, as in glass.")
      .field("solid", &M::solid, "Whether the mesh bounds a volume that refracts and absorbs, or is a thin wall.")
      .field("attenuation_colour", &M::attenuation_colour, "What white becomes after `attenuation_distance`.")
      .field("attenuation_distance", &M::attenuation_distance, "In scene units, inside a solid.")
      .field("unlit", &M::unlit, "Whether it emits its base colour, and reflects nothing.")
      .field("clearcoat", &M::clearcoat, "The strength of a varnish.")
      .field("clearcoat_roughness", &M::clearcoat_roughness, "From 0 to 1.")
      .field("clearcoat_normal_scale", &M::clearcoat_normal_scale, "The strength of `clearcoat_normal_texture`.")
      .field("sheen_colour", &M::sheen_colour, "That of the fibres of a cloth.")
      .field("sheen_roughness", &M::sheen_roughness, "From 0 to 1.")
      .field("anisotropy", &M::anisotropy, "From 0 to 1. It needs the mesh's `uvs` or `tangents`.")
      .field("anisotropy_rotation", &M::anisotropy_rotation, "Radians from the tangent towards the bitangent.")
      .field("diffuse_transmission", &M::diffuse_transmission, "The share of diffuse light that passes through.")
      .field("diffuse_transmission_colour", &M::diffuse_transmission_colour, "The tint of that light.")
      .field("iridescence", &M::iridescence, "The strength of a thin film.")
      .field("iridescence_ior", &M::iridescence_ior, "The film's index of refraction.")
      .field("iridescence_thinnest", &M::iridescence_thinnest, "In nanometres.")
      .field("iridescence_thickest", &M::iridescence_thickest, "In nanometres.")
      .field("base_colour_texture", &M::base_colour_texture, "sRGB, and alpha.")
      .field("metallic_roughness_texture", &M::metallic_roughness_texture, "Roughness in G, and metallic in B.")
      .field("normal_texture", &M::normal_texture, "In tangent space.")
      .field("emission_texture", &M::emission_texture, "sRGB.")
      .field("specular_texture", &M::specular_texture, "In A.")
      .field("specular_colour_texture", &M::specular_colour_texture, "sRGB.")
      .field("transmission_texture", &M::transmission_texture, "In R.")
      .field("clearcoat_texture", &M::clearcoat_texture, "In R.")
      .field("clearcoat_roughness_texture", &M::clearcoat_roughness_texture, "In G.")
      .field("clearcoat_normal_texture", &M::clearcoat_normal_texture, "In tangent space.")
      .field("sheen_colour_texture", &M::sheen_colour_texture, "sRGB.")
      .field("sheen_roughness_texture", &M::sheen_roughness_texture, "In A.")
      .field("anisotropy_texture", &M::anisotropy_texture, "Direction in R and G, and strength in B.")
      .field("diffuse_transmission_texture", &M::diffuse_transmission_texture, "In A.")
      .field("diffuse_transmission_colour_texture", &M::diffuse_transmission_colour_texture, "sRGB.")
      .field("iridescence_texture", &M::iridescence_texture, "In R.")
      .field("iridescence_thickness_texture", &M::iridescence_thickness_texture, "In G, from thinnest to thickest.")
      .finish();
}

}  // namespace

void bind_parts(nb::module_& module) {
  bind_texture(module);
  bind_material(module);

  Part<Instance>(module, "Instance", "A mesh, placed in the world.")
      .field("mesh", &Instance::mesh, "Its index in `Scene.meshes`.")
      .field("transform", &Instance::transform, kTransform)
      .field("object", &Instance::object, "What the object layer shows for it; 0 is also the background.")
      .finish();

  Part<Light>(module, "Light", "A light without extent, which shines down its own -Z.")
      .field("type", &Light::type, "Its kind.", {"point", "spot", "directional"})
      .field("transform", &Light::transform, kTransform)
      .field("intensity", &Light::intensity, "RGB in candela, or in lux for a directional light.")
      .field("range", &Light::range, "The distance at which it has faded to nothing.")
      .field("inner_angle", &Light::inner_angle, "Where a spot begins to fade, in radians from its axis.")
      .field("outer_angle", &Light::outer_angle, "Where a spot ends, in radians from its axis.")
      .finish();

  Part<Camera>(module, "Camera", "It looks down its own -Z, with +Y up. Its width follows the image's.")
      .field("name", &Camera::name, "What the setting `camera` calls it.")
      .field("transform", &Camera::transform, kTransform)
      .field("orthographic", &Camera::orthographic, "Whether its rays are parallel.")
      .field("vertical_fov", &Camera::vertical_fov, "In radians, in perspective.")
      .field("half_height", &Camera::half_height, "In scene units, when orthographic.")
      .field("near", &Camera::near, "The depth at which it begins to see.")
      .finish();
}

}  // namespace cistern::python
