#pragma once

#include <cstddef>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace cistern::io::gltf {

enum class Interpolation { kStep, kLinear, kCubic };

struct Sampler {
  int times;  ///< an accessor, as is `values`
  int values;
  Interpolation interpolation;
};

/// One of a file's animations: the sampler of each property, by its JSON pointer, such as `/nodes/3/scale`.
using Clip = std::map<std::string, Sampler>;

Clip read_clip(const nlohmann::json& animation);

/// The first clip, and each later one that animates no property already taken.
std::vector<std::size_t> default_clips(const std::vector<Clip>& clips);

}  // namespace cistern::io::gltf
