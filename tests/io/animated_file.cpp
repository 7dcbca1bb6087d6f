#include "animated_file.h"

#include <algorithm>

namespace cistern::test {
namespace {

void add_channel(GltfFile& file, const std::string& target, const Keys& keys) {
  const std::string clip = "/animations/" + std::to_string(keys.clip);
  const std::string index = std::to_string(std::ranges::count_if(file.leaves(), [&](const std::string& leaf) {
    return leaf.starts_with(clip + '/') && leaf.ends_with("/input");
  }));
  const std::string sampler = clip + "/samplers/" + index;
  const std::size_t components = keys.type == "SCALAR" ? 1 : keys.type.back() - '0';
  file.set(sampler + "/input", file.add_accessor(bytes_of(keys.times), keys.times.size(), "SCALAR", kFloat));
  file.set(sampler + "/output",
           file.add_accessor(bytes_of(keys.values), keys.values.size() / components, keys.type, kFloat));
  file.set(sampler + "/interpolation", '"' + keys.interpolation + '"');
  file.set(clip + "/channels/-", R"({"sampler": )" + index + R"(, "target": )" + target + "}");
}

}  // namespace

void animate(GltfFile& file, int node, const std::string& path, const Keys& keys) {
  add_channel(file, R"({"node": )" + std::to_string(node) + R"(, "path": ")" + path + R"("})", keys);
}

void animate(GltfFile& file, const std::string& pointer, const Keys& keys) {
  add_channel(
      file, R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + pointer + R"("}}})", keys);
}

Scene load_animated(GltfFile& file, const std::string& clip) { return load_scene(file.write(), {.animation = clip}); }

std::string animated_refusal(GltfFile& file, const std::string& clip) {
  return refusal(file.folder / "scene.gltf", [&] { load_animated(file, clip); });
}

Pose pose_of(GltfFile& file, double time) { return load_animated(file).animation.value().pose_at(time); }

}  // namespace cistern::test
