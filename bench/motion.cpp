#include <sys/resource.h>

#include <cmath>
#include <utility>

#include "bench/tables.h"
#include "render/images.h"

namespace cistern::bench {

void motion_table(Lab& lab) {
  if (!lab.has("night-city")) return;
  print_head({"options", "frame, ms", "slowest, ms", "peak, MB", "passes, ms"});
  Renderer renderer = lab.moving("night-city");
  for (const char* method : {"di", "di --denoise on", "gi", "pt", "pt --denoise on", "reference --denoise on"}) {
    const auto settings = lab.settings(fmt::format("--bounces 10 --samples 1 --method {}", method));
    const Stats stats = renderer.render_frames(settings, {0, 239, 60}, [](std::uint32_t, const Image&) {});
    print_row({fmt::format("`{}`", method), fmt::format("{:.2f}", stats.frame_ms),
               fmt::format("{:.2f}", stats.slowest_frame_ms), fmt::format("{:.0f}", stats.peak_memory_mb),
               pass_times(stats)});
  }
}

/// How much a film changes from frame 63 to frame 64, if that begins a run and if it does not.
void seams_table(Lab& lab) {
  constexpr std::uint32_t kJoin = 64;
  print_head({"scene", "options", "change in one film", "at a join", "brightness at a join"});
  for (const std::string scene : {"demo", "night-city"}) {
    if (scene != "demo" && !lab.has(scene)) continue;
    Renderer renderer = lab.moving(scene);
    for (const char* options : {"--samples 1", "--samples 1 --denoise on", "--samples 16"}) {
      const auto ending = [&](std::uint32_t first) {
        std::array<Image, 2> images;
        const auto keep = [&](std::uint32_t /*number*/, Image image) {
          images[0] = std::exchange(images[1], std::move(image));
        };
        renderer.render_frames(lab.settings(fmt::format("--bounces 10 {}", options)), {first, kJoin, 60}, keep);
        return images;
      };
      const auto [before, unbroken] = ending(0);
      const Image joined = ending(kJoin)[1];
      print_row({scene, fmt::format("`{}`", options), fmt::format("{:.4f}", compare(unbroken, before).mape),
                 fmt::format("{:.4f}", compare(joined, before).mape), percent(compare(joined, unbroken).mean)});
    }
  }
}

/// The demo repeats itself every 200 frames, so every run of 2,000 should be as bright as the first.
void endurance_table(Lab& lab) {
  constexpr std::uint32_t kRun = 2000;
  print_head({"frames", "mean brightness", "pixels not finite", "the process's peak, MB"});
  double sum = 0;
  size_t broken = 0;
  const auto tally = [&](std::uint32_t number, const Image& image) {
    sum += mean_grey(image);
    for (const Rgb& pixel : image.pixels) broken += std::isfinite(grey(pixel)) ? 0 : 1;
    if ((number + 1) % kRun != 0) return;
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    print_row({fmt::format("{} to {}", number + 1 - kRun, number), fmt::format("{:.4f}", std::exchange(sum, 0) / kRun),
               std::to_string(std::exchange(broken, 0)), fmt::format("{:.0f}", double(usage.ru_maxrss) * 1024 / 1e6)});
  };
  lab.moving("demo").render_frames(lab.settings("--samples 1 --denoise on"), {0, 5 * kRun - 1, 50}, tally);
}

}  // namespace cistern::bench
