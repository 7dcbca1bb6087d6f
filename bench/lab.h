#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "bench/metrics.h"
#include "cistern/renderer.h"

namespace cistern::bench {

inline constexpr std::uint32_t kProbe = 8;

struct LabOptions {
  std::filesystem::path scenes;       ///< holds scene files at any depth, perhaps beside NAME-exact.gltf and references
  std::filesystem::path environment;  ///< for scenes without light; by default the sky
  std::filesystem::path cache = "build/bench-cache";
  DeviceKind device = DeviceKind::kAuto;
  std::string size = "1920x1080";
  double seconds = 3;  ///< for each converged image
};

struct Measurement {
  Stats stats;
  Errors errors;  ///< the mean over the seeds
};

/// Loads each scene once, and measures settings on it. A scene is named as its file is, or "demo"; settings are given
/// as on the command line.
class Lab {
 public:
  explicit Lab(LabOptions options);

  const LabOptions& options() const { return options_; }
  std::vector<std::string> scene_names() const;
  /// Those of `wanted` that it has, or if none, all that it has.
  std::vector<std::string> scene_names(std::vector<std::string> wanted) const;
  /// The scene's form with materials that all renderers agree on.
  std::string exact(const std::string& scene) const;
  std::filesystem::path file_of(const std::string& scene) const { return files_.at(scene); }
  bool has(const std::string& scene) const { return files_.contains(scene); }

  Renderer& renderer(const std::string& scene);
  /// With its animation. It is not kept.
  Renderer moving(const std::string& scene) const;
  Settings settings(const std::string& arguments) const;

  Stats time(const std::string& scene, const std::string& arguments);
  /// A converged path-traced image of every eighth pixel each way.
  Image truth(const std::string& scene, const Settings& settings);
  /// Errors are over those pixels.
  Measurement measure(const std::string& scene, const std::string& arguments, std::uint32_t seeds);

 private:
  Scene load(const std::string& scene, bool animated) const;

  LabOptions options_;
  std::map<std::string, std::filesystem::path> files_;
  std::map<std::string, Renderer> renderers_;
};

}  // namespace cistern::bench
