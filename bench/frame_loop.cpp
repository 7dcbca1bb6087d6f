// Prints the milliseconds of a frame of the still demo through the C++ API, for interfaces.py.

#include <algorithm>
#include <chrono>
#include <print>

#include "cistern/builtin.h"
#include "cistern/viewport.h"

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

double by_render(cistern::Renderer& renderer, const cistern::Settings& wanted, float seconds) {
  cistern::Settings settings = wanted;
  settings.warmup = 1;
  settings.time_limit = seconds;
  const auto start = Clock::now();
  const std::uint32_t frames = 1 + renderer.render(settings).stats.samples;
  return seconds_since(start) / frames;
}

double by_viewport(cistern::Renderer& renderer, const cistern::Settings& settings, float seconds) {
  cistern::Viewport viewport(renderer, settings);
  viewport.step();
  const auto start = Clock::now();
  int frames = 0;
  for (; seconds_since(start) < seconds; ++frames) {
    if (viewport.step().samples == cistern::Viewport::kMostSamples) viewport.restart();
  }
  return seconds_since(start) / frames;
}

}  // namespace

int main(int argc, char** argv) try {  // NOLINT(bugprone-exception-escape): only if printing the error fails
  if (argc != 6) throw cistern::Error("usage: cistern-loop render|step DEVICE WIDTH HEIGHT SECONDS");
  const auto devices = cistern::device_setting().choices;
  const auto device = std::ranges::find(devices, argv[2]);
  if (device == devices.end()) throw cistern::Error("there is no such device");
  cistern::Scene scene = cistern::demo_scene();
  scene.animation.reset();
  cistern::Renderer renderer(std::move(scene), cistern::DeviceKind(device - devices.begin()));
  cistern::Settings settings;
  settings.width = std::stoul(argv[3]);
  settings.height = std::stoul(argv[4]);
  const auto way = std::string_view(argv[1]) == "render" ? by_render : by_viewport;
  std::println("{:f}", 1000 * way(renderer, settings, std::stof(argv[5])));
} catch (const std::exception& error) {
  std::println(stderr, "cistern-loop: {}", error.what());
  return 2;
}
