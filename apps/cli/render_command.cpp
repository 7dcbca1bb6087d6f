#include <nlohmann/json.hpp>

#include "cistern/io.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"

namespace cistern::cli {
namespace {

struct RenderRequest {
  Subject subject;
  Settings settings;
  std::string output;
  std::string stats;
  std::optional<float> exposure;
};

std::string to_json(const Stats& stats, double load_ms) {
  auto passes = nlohmann::ordered_json::object();
  for (const PassTime& pass : stats.passes) passes[pass.name] = pass.milliseconds;
  const nlohmann::ordered_json json = {
      {"device", stats.device},   {"load_ms", load_ms}, {"frame_ms", stats.frame_ms},
      {"samples", stats.samples}, {"passes", passes},   {"scene_memory_mb", stats.scene_memory_mb},
      {"peak_memory_mb", stats.peak_memory_mb}};
  return json.dump(2) + "\n";
}

void render(const RenderRequest& request) {
  check_settings(request.settings);
  check_image_output(request.output);
  if (!request.stats.empty()) check_writable(request.stats);

  const auto start = std::chrono::steady_clock::now();
  Renderer renderer = open_subject(request.subject);
  const std::chrono::duration<double, std::milli> loading = std::chrono::steady_clock::now() - start;
  ProgressBar bar;
  const Rendering result = renderer.render(request.settings, [&](double done) { bar.show(done); });
  save_image(result.image, request.output, request.exposure);
  if (!request.stats.empty()) save_file(to_json(result.stats, loading.count()), request.stats);
}

}  // namespace

void add_render_command(CLI::App& program) {
  const auto request = std::make_shared<RenderRequest>();
  CLI::App& command = *program.add_subcommand("render", "Render a scene to an image");
  add_subject(command, request->subject);
  command.add_option("-o,--output", request->output, "An .exr, .png or .jpg file")->type_name("FILE")->required();
  add_number(command, request->exposure, {"Options", "exposure", "Of a PNG or JPEG, in stops; automatic by default", -100, 100});
  command.add_option("--stats", request->stats, "Write times and memory to this JSON file")->type_name("FILE");
  add_settings(command, request->settings);
  command.callback([request] { render(*request); });
}

}  // namespace cistern::cli
