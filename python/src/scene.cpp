#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "bindings.h"
#include "values.h"

// In Python a scene is lists of objects that own their data, so nothing can dangle. A `Scene` is a copy of them.
namespace cistern::python {
namespace {

/// Calls `visit(keyword, rows)` for each of a mesh's arrays.
void for_each_attribute(Mesh& mesh, auto visit) {
  visit("positions", mesh.positions);
  visit("triangles", mesh.triangles);
  visit("normals", mesh.normals);
  visit("tangents", mesh.tangents);
  visit("uvs", mesh.uvs[0]);
  visit("second_uvs", mesh.uvs[1]);
  visit("colours", mesh.colours);
}

Mesh read_mesh(nb::handle source, const std::string& name) {
  if (!nb::hasattr(source, "triangles"))
    fail(PyExc_TypeError, "{} must be a Mesh, not {}", name, nb::inst_name(source).c_str());
  Mesh mesh;
  for_each_attribute(mesh, [&]<typename Row>(const char* keyword, std::vector<Row>& rows) {
    rows = read_rows<Row>(source.attr(keyword), name + "." + keyword);
  });
  mesh.material = read_whole(source.attr("material"), {"", name + ".material", ""});
  return mesh;
}

Bitmap read_bitmap(nb::handle source, const std::string& name) {
  const auto texels = array_of<std::uint8_t>(source, name, {kAny, kAny, 4});
  return {std::uint32_t(texels.shape(1)), std::uint32_t(texels.shape(0)),
          copy_rows<std::array<std::uint8_t, 4>>(texels)};
}

template <typename T>
T read_part(nb::handle source, const std::string& name) {
  return read<T>(source, {"", name, ""});
}

template <typename T>
std::vector<T> read_list(nb::handle scene, const char* name,
                         T (*read_item)(nb::handle, const std::string&) = read_part) {
  std::vector<T> items;
  for (const nb::handle item : scene.attr(name))
    items.push_back(read_item(item, fmt::format("{}[{}]", name, items.size())));
  return items;
}

/// The keywords of a `cistern.Scene`, but that meshes are keywords too.
Dict to_fields(LitScene lit) {
  Scene& scene = lit.scene;
  nb::list bitmaps;
  for (Bitmap& bitmap : scene.bitmaps)
    bitmaps.append(to_numpy<std::uint8_t>(std::move(bitmap.texels), {bitmap.height, bitmap.width, 4}));
  nb::list meshes;
  for (Mesh& mesh : scene.meshes) {
    nb::dict arrays;
    for_each_attribute(mesh, [&](std::string_view keyword, auto& rows) {
      const bool is_needed = keyword == "positions" || keyword == "triangles";
      if (is_needed || !rows.empty()) arrays[keyword.data()] = to_numpy(std::move(rows));
    });
    arrays["material"] = mesh.material;
    meshes.append(arrays);
  }
  nb::list notes;
  for (const std::string& note : scene.notes) notes.append(in_keywords(note));

  nb::dict fields;
  fields["bitmaps"] = bitmaps;
  fields["materials"] = std::move(scene.materials);
  fields["meshes"] = meshes;
  fields["instances"] = std::move(scene.instances);
  fields["lights"] = std::move(scene.lights);
  fields["cameras"] = std::move(scene.cameras);
  if (scene.environment) fields["environment"] = to_arrays(*std::move(scene.environment))[0];
  fields["environment_rotation"] = widen(scene.environment_rotation);
  fields["animation"] = std::move(scene.animation);
  fields["exposure"] = lit.exposure;
  fields["notes"] = notes;
  return fields;
}

Dict load(nb::handle path, bool animated, const Dict& keywords) {
  const auto loading = read_loading(keywords);
  const Source source = {path.is_none() ? "" : read_path(path).string(), loading.first};
  Dict fields = to_fields(without_gil([&] { return load_lit_scene(source, loading.second, animated); }));
  nb::dict choices;
  for (const auto& [name, value] : choices_of(source.options, loading.second)) choices[name.c_str()] = to_text(value);
  fields["choices"] = choices;
  return fields;
}

void bind_animation(nb::module_& module) {
  nb::class_<Animation>(module, "Animation",
                        "A clip of a file or of the demo. It knows the parts that it moves by index.")
      .def_prop_ro(
          "name", [](const Animation& self) { return nb::str(to_text(self.name)); }, "It may be empty.")
      .def_ro("seconds", &Animation::seconds, "Its length.")
      .def("__deepcopy__", [](nb::pointer_and_handle<Animation> self, nb::handle) { return nb::borrow(self.h); })
      .def("__repr__", [](const Animation& self) {
        return nb::str("<Animation {!r} of {:g} s>").format(to_text(self.name), self.seconds);
      });
}

}  // namespace

Scene read_scene(nb::handle source) {
  if (!nb::hasattr(source, "instances"))
    fail(PyExc_TypeError, "the scene must be a cistern.Scene, not {}", nb::inst_name(source).c_str());
  Scene scene;
  scene.bitmaps = read_list(source, "bitmaps", read_bitmap);
  scene.materials = read_list<Material>(source, "materials");
  scene.meshes = read_list(source, "meshes", read_mesh);
  scene.instances = read_list<Instance>(source, "instances");
  scene.lights = read_list<Light>(source, "lights");
  scene.cameras = read_list<Camera>(source, "cameras");
  if (const nb::object map = source.attr("environment"); !map.is_none()) {
    scene.environment = read_image(map, {}, "environment");
    scene.environment->alpha = {};
  }
  scene.environment_rotation = read_part<float>(source.attr("environment_rotation"), "environment_rotation");
  scene.animation = read_part<std::optional<Animation>>(source.attr("animation"), "animation");
  return scene;
}

void bind_scene(nb::module_& module) {
  bind_animation(module);
  define(module, "load", load);
  define(module, "light", [](nb::handle source, const Dict& keywords) {
    const Lighting lighting = read_lighting(keywords);
    Scene scene = read_scene(source);
    return to_fields(without_gil([&] { return light_scene(std::move(scene), lighting); }));
  });
  define(module, "fingerprint", [](nb::handle source, nb::handle path) {
    const Scene scene = read_scene(source);
    const auto file = path.is_none() ? std::filesystem::path() : read_path(path);
    return without_gil([&] { return fingerprint(scene, file); });
  });
  define(module, "whole_clip", [](nb::handle animation, nb::handle fps) {
    Scene scene;
    scene.animation = read_part<std::optional<Animation>>(animation, "animation");
    return to_range(whole_clip(scene, read_number(fps, fps_setting())));
  });
  define(module, "check_mesh", [](nb::handle mesh) { read_mesh(mesh, "the mesh"); });
}

}  // namespace cistern::python
