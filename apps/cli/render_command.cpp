#include <nlohmann/json.hpp>

#include "cistern/error.h"
#include "cistern/film.h"
#include "cistern/io.h"
#include "cli/commands.h"
#include "cli/interruption.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"

namespace cistern::cli {
namespace {

using Json = nlohmann::ordered_json;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Json to_json(const Stats& stats, double load_seconds) {
  Json passes = Json::object();
  for (const PassTime& pass : stats.passes) passes[pass.name] = pass.milliseconds;
  return {{"device", stats.device},
          {"load_ms", 1000 * load_seconds},
          {"frame_ms", stats.frame_ms},
          {"slowest_frame_ms", stats.slowest_frame_ms},
          {"samples", stats.samples},
          {"passes", passes},
          {"scene_memory_mb", stats.scene_memory_mb},
          {"peak_memory_mb", stats.peak_memory_mb}};
}

Json render_still(const RenderRequest& request) {
  if (request.resume) throw Error("--resume needs --frames, or a video as the output");
  check_settings(request.settings);
  check_image_output(request.output, {.alpha = request.settings.transparent, .layers = request.settings.layers});

  const auto start = Clock::now();
  LitScene lit = load_subject(request.subject, request.settings.at.has_value());
  Renderer renderer = prepare(std::move(lit.scene), request.subject);
  const double loading = seconds_since(start);
  ProgressBar bar;
  const Rendering result = renderer.render(request.settings, [&](double done) { bar.show(done); });
  save_image(result.image, request.output, request.exposure ? request.exposure : lit.exposure);
  return to_json(result.stats, loading);
}

Frames frames_of_clip(const Scene& scene, double fps, const std::string& output) {
  if (const auto frames = whole_clip(scene, fps)) return *frames;
  throw Error(fmt::format("The scene has no animation to give {} a length, so it needs --frames", output));
}

/// However it stops, the frames that were rendered are written.
Stats shoot(Renderer& renderer, const Settings& settings, const Frames& frames, FilmWriter& writer) {
  defer_interruptions();
  ProgressBar bar;
  try {
    Stats stats = renderer.render_frames(
        settings, frames, [&](std::uint32_t number, Image image) { writer.add(number, std::move(image)); },
        [&](double done) {
          throw_if_interrupted();
          bar.show(done);
        });
    writer.close();
    return stats;
  } catch (const std::exception&) {
    writer.close();
    throw;
  }
}

Json render_film(const RenderRequest& request) {
  const auto start = Clock::now();
  const Settings& settings = request.settings;
  if (settings.at && is_video(request.output)) throw Error("--at makes one image, so it cannot write a video");
  Frames frames = request.timing.frames().value_or(Frames{.fps = request.timing.frame_rate()});
  check_settings(settings, frames);
  check_film_output(request.output, settings, frames);

  LitScene lit = load_subject(request.subject, true);
  if (!request.timing.range) frames = frames_of_clip(lit.scene, frames.fps, request.output);
  FilmWriter writer(request.output, settings, frames,
                    {.exposure = request.exposure ? request.exposure : lit.exposure,
                     .resume = request.resume,
                     .scene = fingerprint(lit.scene, request.subject.source.path),
                     .choices = choices_of(request.subject.source.options, request.subject.lighting)});
  const std::optional<Frames> remaining = writer.remaining();
  if (!remaining) {
    report(request.output, "it is already finished");
    return {};
  }
  Renderer renderer = prepare(std::move(lit.scene), request.subject);
  const double loading = seconds_since(start);
  try {
    Json json = to_json(shoot(renderer, settings, *remaining, writer), loading);
    const std::uint64_t count = std::uint64_t{remaining->last} - remaining->first + 1;
    json["frames"] = count;
    json["frames_per_second"] = double(count) / seconds_since(start);
    return json;
  } catch (const std::exception&) {
    if (const std::uint64_t kept = writer.kept_frames()) {
      report(writer.kept_in().string(), fmt::format("frames {}:{} are kept; the same command with --resume continues",
                                                    frames.first, frames.first + kept - 1));
    }
    throw;
  }
}

}  // namespace

void run_render(const RenderRequest& request) {
  const bool film = request.timing.range || is_video(request.output);
  if (request.timing.fps && !film) throw Error("--fps needs --frames, or a video as the output");
  if (!request.stats.empty()) check_writable(request.stats);
  const Json stats = film ? render_film(request) : render_still(request);
  if (!request.stats.empty() && !stats.is_null()) save_file(stats.dump(2) + "\n", request.stats);
}

}  // namespace cistern::cli
