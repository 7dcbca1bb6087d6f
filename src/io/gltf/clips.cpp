#include "io/gltf/clips.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "io/gltf/document.h"
#include "io/gltf/extensions.h"
#include "io/gltf/json.h"

namespace cistern::io::gltf {
namespace {

Interpolation interpolation(const std::string& name) {
  if (name == "STEP") return Interpolation::kStep;
  if (name == "LINEAR") return Interpolation::kLinear;
  if (name == "CUBICSPLINE") return Interpolation::kCubic;
  fail("\"{}\" is not a kind of interpolation", name);
}

/// glTF has a channel ignored if it names no node, since it then belongs to an extension.
std::optional<std::string> pointer_of(const Json& target) {
  const auto path = target.at("path").get<std::string>();
  if (path == "pointer") return target.at("extensions").at(kPointer).at("pointer").get<std::string>();
  if (!target.contains("node")) return {};
  return fmt::format("/nodes/{}/{}", integer_member(target, "node", kAbsent), path);
}

}  // namespace

Clip read_clip(const Json& animation) {
  std::vector<Sampler> samplers;
  for (const Json& sampler : animation.value("samplers", Json())) {
    samplers.push_back({integer_member(sampler, "input", kAbsent), integer_member(sampler, "output", kAbsent),
                        interpolation(sampler.value("interpolation", "LINEAR"))});
  }
  Clip clip;
  for (const Json& channel : animation.value("channels", Json())) {
    if (const auto pointer = pointer_of(channel.at("target"))) {
      clip[*pointer] = item_at(samplers, integer_member(channel, "sampler", kAbsent), "sampler");
    }
  }
  return clip;
}

std::vector<std::size_t> default_clips(const std::vector<Clip>& clips) {
  std::vector<std::size_t> chosen;
  std::set<std::string_view> taken;
  for (std::size_t index = 0; index < clips.size(); ++index) {
    if (std::ranges::any_of(clips[index], [&](const auto& channel) { return taken.contains(channel.first); })) continue;
    chosen.push_back(index);
    for (const auto& channel : clips[index]) taken.insert(channel.first);
  }
  return chosen;
}

}  // namespace cistern::io::gltf
