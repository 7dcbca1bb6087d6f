#include <nlohmann/json.hpp>

#include "cistern/io.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"

namespace cistern::cli {
namespace {

std::string to_json(const Stats& stats, double load_ms) {
  auto passes = nlohmann::ordered_json::object();
  for (const PassTime& pass : stats.passes) passes[pass.name] = pass.milliseconds;
  const nlohmann::ordered_json json = {{"device", stats.device},
                                       {"load_ms", load_ms},
                                       {"frame_ms", stats.frame_ms},
                                       {"samples", stats.samples},
                                       {"passes", passes},
                                       {"scene_memory_mb", stats.scene_memory_mb},
                                       {"peak_memory_mb", stats.peak_memory_mb}};
  return json.dump(2) + "\n";
}

}  // namespace

void run_render(const RenderRequest& request) {
  check_settings(request.settings);
  check_image_output(request.output, {.alpha = request.settings.transparent, .layers = request.settings.layers});
  if (!request.stats.empty()) check_writable(request.stats);

  const auto start = std::chrono::steady_clock::now();
  auto [renderer, known_exposure] = open_subject(request.subject);
  const std::chrono::duration<double, std::milli> loading = std::chrono::steady_clock::now() - start;
  ProgressBar bar;
  const Rendering result = renderer.render(request.settings, [&](double done) { bar.show(done); });
  save_image(result.image, request.output, request.exposure ? request.exposure : known_exposure);
  if (!request.stats.empty()) save_file(to_json(result.stats, loading.count()), request.stats);
}

}  // namespace cistern::cli
