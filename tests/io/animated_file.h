#pragma once

#include <string>
#include <vector>

#include "gltf_file.h"

namespace cistern::test {

/// A channel with its sampler. `type` is that of the values' accessor.
struct Keys {
  std::string type;
  std::vector<float> values;
  std::vector<float> times = {0, 1};
  std::string interpolation = "LINEAR";
  int clip = 0;
};

/// Each adds two accessors, times first, and a sampler and a channel.
void animate(GltfFile& file, int node, const std::string& path, const Keys& keys);
void animate(GltfFile& file, const std::string& pointer, const Keys& keys);

Scene load_animated(GltfFile& file, const std::string& clip = "");
std::string animated_refusal(GltfFile& file, const std::string& clip = "");

/// Of the default clip.
Pose pose_of(GltfFile& file, double time);

}  // namespace cistern::test
