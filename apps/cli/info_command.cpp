#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "cistern/builtin.h"
#include "cli/census.h"
#include "cli/commands.h"
#include "cli/terminal.h"

// The facts are gathered once, as JSON, and the text is another layout of them.
namespace cistern::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe_counts(const Scene& scene, const Census& census) {
  return {{"triangles", census.triangles},
          {"stored_triangles", census.stored_triangles},
          {"vertices", census.vertices},
          {"meshes", scene.meshes.size()},
          {"instances", scene.instances.size()},
          {"objects", census.objects},
          {"materials", scene.materials.size()},
          {"textures", scene.bitmaps.size()},
          {"texels", census.texels}};
}

Json describe_lights(const Scene& scene, const Census& census) {
  const auto count = [&](LightType type) { return std::ranges::count(scene.lights, type, &Light::type); };
  return {{"point", count(LightType::kPoint)},
          {"spot", count(LightType::kSpot)},
          {"directional", count(LightType::kDirectional)},
          {"emissive_triangles", census.emissive_triangles},
          {"default_sky", needs_sky(scene)}};
}

Json describe_cameras(const std::vector<Camera>& cameras) {
  Json list = Json::array();
  for (const Camera& camera : cameras) {
    const Transform& matrix = camera.transform;
    Json item = {{"name", camera.name},
                 {"type", camera.orthographic ? "orthographic" : "perspective"},
                 {"position", {matrix[12], matrix[13], matrix[14]}}};
    if (camera.orthographic) {
      item["height"] = 2.0 * camera.half_height;
    } else {
      item["fov"] = camera.vertical_fov * 180 / std::numbers::pi;
    }
    list.push_back(item);
  }
  return list;
}

Json describe_animations(const std::vector<AnimationInfo>& animations) {
  Json list = Json::array();
  for (const auto& [name, seconds] : animations) list.push_back({{"name", name}, {"seconds", seconds}});
  return list;
}

Json describe_choices(const std::vector<std::string>& names, std::optional<std::size_t> loaded) {
  Json list = Json::array();
  for (const std::string& name : names) list.push_back({{"name", name}, {"loaded", list.size() == loaded}});
  return list;
}

Json describe(const SceneFile& file) {
  const auto& [scene, catalogue] = file;
  const Census census = take_census(scene);
  return {{"counts", describe_counts(scene, census)},
          {"bounds", census.bounds ? Json{{"min", census.bounds->low}, {"max", census.bounds->high}} : Json()},
          {"cameras", describe_cameras(scene.cameras)},
          {"lights", describe_lights(scene, census)},
          {"animations", describe_animations(catalogue.animations)},
          {"scenes", describe_choices(catalogue.scenes, catalogue.loaded_scene)},
          {"variants", describe_choices(catalogue.variants, catalogue.loaded_variant)},
          {"memory_mb", {{"scene", census.scene_memory_mb}, {"frame_at_1080p", frame_memory_mb(1920, 1080)}}},
          {"not_loaded", scene.notes}};
}

std::string label(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

/// A value on one line. A vector is written as the options take it.
std::string spell(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
  if (value.is_array()) return fmt::format("{:.7g}", fmt::join(value.get<std::vector<double>>(), ","));
  if (!value.is_object()) return value.dump();
  std::vector<std::string> members;
  for (const auto& [key, member] : value.items()) {
    members.push_back(key == "name" ? fmt::format("\"{}\"", spell(member)) : label(key) + " " + spell(member));
  }
  return fmt::format("{}", fmt::join(members, "; "));
}

/// A heading for each section, then a line for each member under its name, or each element under its number.
std::string as_text(const Json& facts) {
  std::string text;
  for (const auto& [heading, section] : facts.items()) {
    text += label(heading) + (section.empty() ? ": none\n" : ":\n");
    for (const auto& [key, value] : section.items()) {
      text += fmt::format("  {:{}} {}\n", label(key), section.is_array() ? 2 : 19, spell(value));
    }
  }
  return text;
}

}  // namespace

void run_info(const InfoRequest& request) {
  const Json facts = describe(load_scene_file(request.source.path, request.source.options));
  // In ASCII, so that no control character of any script reaches a terminal.
  const std::string text =
      request.json ? facts.dump(2, ' ', true, Json::error_handler_t::replace) + "\n" : as_text(facts);
  fmt::print("{}", text);
  if (std::fflush(stdout) != 0) throw fmt::system_error(errno, "Cannot write to standard output");
}

}  // namespace cistern::cli
