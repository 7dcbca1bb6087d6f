#include <nlohmann/json.hpp>

#include "bench/tables.h"
#include "cistern/io.h"

namespace cistern::bench {
namespace {

/// Renders one scene at growing budgets, and keeps what `race.py` needs.
class Race {
 public:
  Race(Lab& lab, std::filesystem::path folder) : lab_(lab), folder_(std::move(folder)) { create_directories(folder_); }

  void run(const std::string& name) {
    for (const char* method : {"di --bounces 1", "pt --bounces 10"})
      enter(name, "frame", fmt::format("--samples 1 --warmup 32 --method {}", method));
    double longest = 0;
    for (int frames = 1; frames <= 16 || 2 * longest < 1000 * lab_.options().seconds; frames *= 2)
      longest = enter(name, "default", fmt::format("--bounces 10 --samples {}", frames));
    double spent = 0;
    for (int samples = 1; samples <= 2 || spent < longest; samples *= 2)
      spent = enter(name, "reference", fmt::format("--bounces 10 --method reference --samples {}", samples));
    save_file(runs_.dump(1), folder_ / "runs.json");
  }

 private:
  /// Returns its milliseconds: a frame's on the device, and a still's from the call to the image in host memory.
  double enter(const std::string& name, const std::string& kind, const std::string& arguments) {
    const Settings settings = lab_.settings(arguments);
    const Image truth = lab_.truth(lab_.exact(name), settings);
    Renderer& renderer = lab_.renderer(lab_.exact(name));
    Rendering result;
    double milliseconds = milliseconds_for([&] { result = renderer.render(settings); });
    if (kind == "frame") milliseconds = result.stats.frame_ms;

    const Image image = every_nth_pixel(result.image, kProbe);
    const auto file = fmt::format("{}.exr", runs_.size());
    const auto truth_file = fmt::format("{}-{}.exr", name, settings.bounces);
    save_image(image, folder_ / file);
    save_image(truth, folder_ / truth_file);
    const Errors errors = compare(image, truth);
    runs_.push_back({{"scene", name},
                     {"device", result.stats.device},
                     {"kind", kind},
                     {"bounces", settings.bounces},
                     {"frames", *settings.samples},
                     {"reused", result.stats.samples == settings.samples},
                     {"ms", milliseconds},
                     {"mape", errors.mape},
                     {"relmse", errors.relmse},
                     {"image", file},
                     {"truth", truth_file}});
    return milliseconds;
  }

  Lab& lab_;
  std::filesystem::path folder_;
  nlohmann::json runs_ = nlohmann::json::array();
};

}  // namespace

void race_table(Lab& lab) {
  const auto folder = lab.options().cache / "race";
  Race race(lab, folder);
  for (const std::string& name : lab.scene_names()) race.run(name);
  fmt::print("`bench/race.py {}` makes the tables and plots.\n", folder.string());
}

}  // namespace cistern::bench
