#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cistern/image.h"
#include "cistern/scene.h"
#include "cistern/settings.h"

// Files in and out. Every failure is an `Error` that names the file.
namespace cistern {

/// Choices among what a glTF file offers, each by its name or else its number from 0.
struct LoadOptions {
  std::string scene = {};    ///< empty for the file's default
  std::string variant = {};  ///< of the materials; empty for none
  /// The clip for `Scene::animation`; empty for the default. Without one, nodes keep their stored pose.
  std::optional<std::string> animation = {};
};

/// Like `for_each_setting`.
template <typename SomeOptions, typename Visitor>
void for_each_load_option(SomeOptions& options, Visitor visit) {
  visit(options.scene, SettingInfo{"Options", "scene", "Which of a glTF file's scenes, by name or number"});
  visit(options.variant, SettingInfo{"Options", "variant", "A variant of its materials, by name or number"});
  visit(options.animation, SettingInfo{"Film", "animation", "Which of a glTF file's clips, by name or number"});
}

struct AnimationInfo {
  std::string name;
  double seconds = 0;
};

/// What a file offers, whether or not it was loaded. A name may be empty.
struct Catalogue {
  std::vector<std::string> scenes;
  std::vector<std::string> variants;
  std::vector<AnimationInfo> animations;
  std::optional<std::size_t> loaded_scene;
  std::optional<std::size_t> loaded_variant;
};

struct SceneFile {
  Scene scene;
  Catalogue catalogue = {};
};

/// Reads a scene. All indices in the result are in range, and all its numbers are usable.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same, together with what else the file offers.
SceneFile load_scene_file(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads radiance from an .exr or .hdr file.
Image load_image(const std::filesystem::path& path);

/// Writes .exr, which holds the values untouched, or .png or .jpg, which are exposed and tone-mapped.
/// `exposure` is in stops, 0 showing a radiance of 1 as about white; without it the image's own brightness decides.
/// Alpha needs .exr or .png, and layers need .exr.
void save_image(const Image& image, const std::filesystem::path& path, std::optional<float> exposure = {});

/// The exposure that `save_image` chooses by itself, or none for an image in which nothing is lit.
std::optional<float> meter(const Image& image);

/// The bytes of a file.
std::string to_jpeg(const DisplayImage& image);
std::string to_png(const DisplayImage& image);

/// Replaces a file whole, or not at all. A pipe, a device or an open stream such as /dev/stdout is written into.
void save_file(std::string_view bytes, const std::filesystem::path& path);

/// What an image will have besides colour.
struct ImageExtras {
  bool alpha = false;
  bool layers = false;
};

/// Throw what `save_file` and `save_image` would for this path, so that no long work is done in vain. They leave no
/// trace.
void check_writable(const std::filesystem::path& path);
void check_image_output(const std::filesystem::path& path, const ImageExtras& extras = {});

}  // namespace cistern
