#include "bench/lab.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cistern/builtin.h"
#include "cistern/io.h"
#include "cli/options.h"

namespace cistern::bench {
namespace {

constexpr std::string_view kExact = "-exact";

}  // namespace

Lab::Lab(LabOptions options) : options_(std::move(options)) {
  const std::set<std::filesystem::path> kinds = {".gltf", ".glb", ".obj", ".ply"};
  const std::set<std::filesystem::path> found(std::filesystem::recursive_directory_iterator(options_.scenes), {});
  for (const auto& file : found) {
    if (kinds.contains(file.extension())) files_.emplace(file.stem(), file);
  }
}

std::string Lab::exact(const std::string& scene) const {
  const auto name = scene + std::string(kExact);
  return has(name) ? name : scene;
}

std::vector<std::string> Lab::scene_names() const {
  std::vector<std::string> names;
  for (const auto& [name, file] : files_) {
    if (!name.ends_with(kExact)) names.push_back(name);
  }
  return names;
}

std::vector<std::string> Lab::scene_names(std::vector<std::string> wanted) const {
  std::erase_if(wanted, [&](const std::string& scene) { return !has(scene); });
  return wanted.empty() ? scene_names() : wanted;
}

Scene Lab::load(const std::string& scene, bool animated) const {
  const auto clip = animated ? std::optional(std::string()) : std::nullopt;
  Scene loaded = scene == "demo" ? demo_scene() : load_scene(file_of(scene), {.animation = clip});
  if (!animated) loaded.animation.reset();
  if (needs_sky(loaded))
    loaded.environment = options_.environment.empty() ? default_sky() : load_image(options_.environment);
  return loaded;
}

Renderer& Lab::renderer(const std::string& scene) {
  if (!renderers_.contains(scene)) renderers_.try_emplace(scene, load(scene, false), options_.device);
  return renderers_.at(scene);
}

Renderer Lab::moving(const std::string& scene) const { return Renderer(load(scene, true), options_.device); }

Settings Lab::settings(const std::string& arguments) const {
  Settings settings;
  CLI::App parser;
  parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  cli::add_settings(parser, settings);
  parser.parse(fmt::format("--size {} {}", options_.size, arguments));
  return settings;
}

Stats Lab::time(const std::string& scene, const std::string& arguments) {
  return renderer(scene).render(settings(arguments)).stats;
}

Image Lab::truth(const std::string& scene, const Settings& settings) {
  const bool direct = settings.method == Method::kDi && settings.bounces > 1;
  const auto file = options_.cache / fmt::format("{}-{}x{}-{}{}-{:g}s.exr", scene, settings.width, settings.height,
                                                 settings.bounces, direct ? "-direct" : "", options_.seconds);
  if (!exists(file)) {
    Settings plain = this->settings(fmt::format("--seed 1000 --probe {} --time-limit {}", kProbe, options_.seconds));
    std::tie(plain.width, plain.height, plain.bounces) = std::tie(settings.width, settings.height, settings.bounces);
    plain.method = direct ? Method::kDi : Method::kReference;
    create_directories(options_.cache);
    save_image(renderer(scene).render_reference_for(plain).image, file);
  }
  return load_image(file);
}

Measurement Lab::measure(const std::string& scene, const std::string& arguments, std::uint32_t seeds) {
  Settings run = settings(arguments);
  const Image reference = truth(scene, run);
  Measurement result;
  for (run.seed = 0; run.seed < seeds; ++run.seed) {
    const Rendering rendering = renderer(scene).render(run);
    const Errors errors = compare(every_nth_pixel(rendering.image, kProbe), reference);
    for (const auto field : {&Errors::mape, &Errors::relmse, &Errors::colour, &Errors::mean}) {
      result.errors.*field += errors.*field / seeds;
    }
    result.stats = rendering.stats;
  }
  return result;
}

}  // namespace cistern::bench
