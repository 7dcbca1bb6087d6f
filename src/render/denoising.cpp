#include "render/denoising.h"

#include <utility>

#include "kernel/pass/denoise/blur.h"

namespace cistern {

using kernel::uint;

Denoising::Denoising(Workspace& workspace, const Plan& plan) : work_(workspace), plan_(*plan.denoise) {
  const size_t pixels = work_.pixels();
  const size_t techniques = plan.method == Method::kReference ? 0 : plan.method == Method::kGi ? 2 : 1;
  work_.make_room_for_denoising();
  work_.arena.request(parts_, techniques * pixels);
  work_.arena.request(albedos_, pixels);
  work_.arena.request(spots_, pixels);
  work_.arena.request(flows_, pixels);
  for (size_t i = 0; i < 2; ++i) {
    work_.arena.request(signals_[i], pixels);
    work_.arena.request(memories_[i], pixels);
    work_.arena.request(shown_[i], pixels);
  }
}

void Denoising::blur(float pixel_size) {
  constexpr int kLevels = 5;
  for (int level = 0; level < kLevels; ++level) {
    const int step = 1 << level;
    std::swap(signals_[0], signals_[1]);
    const float correlation = plan_.persistence > 1 ? std::exp(float(step) / (1 - plan_.persistence)) : 0;
    work_.device.launch(kernel::BlurPass{signals_[0], spots_, albedos_, signals_[1], work_.colour, work_.grid, step,
                                         pixel_size, correlation, level + 1 == kLevels ? 1U : 0U},
                        work_.pixels());
  }
}

void Denoising::run(const kernel::Frame& frame, const kernel::Reprojection& views, const kernel::GuideImage& last,
                    Film& film) {
  constexpr uint kFramesOfDoubt = 8;
  if (!work_.has_history) light_frames_ = colour_frames_ = 0;
  if (views.anything_changed != 0) {
    light_frames_ = std::min(light_frames_, plan_.light_frames);
    colour_frames_ = std::min(colour_frames_, plan_.colour_frames);
    frames_of_doubt_ = kFramesOfDoubt;
  }
  const uint doubt = frames_of_doubt_ > 0 ? 1 : 0;
  frames_of_doubt_ -= doubt;
  // An orthographic view is treated like a usual perspective one, at whatever depth.
  const float pixel_size =
      2 * (views.camera.orthographic != 0 ? 0.35F : views.camera.half_extent.y) / float(work_.grid.height);

  work_.device.launch(kernel::SplitPass{frame, views, parts_, work_.scattered, work_.reused, signals_[0], albedos_,
                                        spots_, flows_, work_.grid, std::exchange(techniques_, 0), 0},
                      work_.pixels());
  work_.device.launch(
      kernel::RememberPass{signals_[0], spots_, flows_, work_.guides, work_.history, memories_[1], memories_[0],
                           signals_[1], last, pixel_size, light_frames_, plan_.persistence, doubt},
      work_.pixels());
  blur(pixel_size);
  work_.stopwatch.lap("denoise");

  work_.device.launch(
      kernel::AntialiasPass{work_.colour, spots_, flows_, shown_[1], shown_[0], film.colour(), film.coverage(),
                            work_.grid, colour_frames_, doubt, film.coverage().count > 0 ? 1U : 0U, 0},
      work_.pixels());
  work_.stopwatch.lap("anti-alias");
  std::swap(memories_[0], memories_[1]);
  std::swap(shown_[0], shown_[1]);
  light_frames_ += 1;
  colour_frames_ += 1;
}

}  // namespace cistern
