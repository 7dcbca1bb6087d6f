#include "render/take.h"

#include <bit>
#include <chrono>

#include "render/images.h"
#include "render/lead_in.h"
#include "render/oidn.h"
#include "render/tensors.h"
#include "render/trial.h"

namespace cistern {
namespace {

/// When neither samples nor a time limit is given: a few seconds on a GPU, and about a minute on a CPU.
constexpr std::uint32_t kGpuSamples = 256;
constexpr std::uint32_t kCpuSamples = 16;

/// Of what the middle of the image shows.
std::optional<float> depth_ahead(Device& device, DeviceScene& scene, Plan plan) {
  plan.method = Method::kReference;
  plan.grid = {1, 1};
  plan.layers = true;
  plan.denoise.reset();
  Pipeline pipeline(device, scene, plan, 0);
  pipeline.run_frame(0, true);
  const float depth = pipeline.image().layers[0].depth;
  return depth > 0 ? std::optional(depth) : std::nullopt;
}

void fall_back_if_faster(Device& device, DeviceScene& scene, Settings settings, Plan& plan, std::uint32_t& samples,
                         const Pulse& pulse) {
  settings.method = Method::kReference;
  settings.view = plan.view;
  const Plan plain = make_plan(settings, scene, device);
  if (reuse_pays(device, scene, plan, plain, settings.seed, pulse)) return;
  plan = plain;
  samples = std::min(samples, INT32_MAX / kSamplesPerFrame) * kSamplesPerFrame;
}

/// The frames of one image.
struct Burst {
  std::uint32_t first;  ///< the number of the first one that is shown
  std::uint32_t warmup;
  std::uint32_t samples;
  std::optional<float> time_limit;
};

/// Returns how many were shown.
std::uint32_t run_burst(Pipeline& pipeline, const Burst& burst, const Progress& progress) {
  const auto& [first, warmup, samples, time_limit] = burst;
  const auto start = std::chrono::steady_clock::now();
  std::uint32_t frames = 0;
  for (double done = 0; frames <= warmup || done < 1;) {
    pipeline.run_frame(first + frames - warmup, frames >= warmup);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    done = std::max(double(++frames) / (warmup + samples), time_limit ? spent.count() / *time_limit : 0);
    progress(std::min(done, 1.0));
  }
  return frames - warmup;
}

/// Is called when the pipeline's film holds a finished image.
using Finish = std::function<void(std::uint32_t number, Pipeline&)>;

Stats run_take(Device& device, DeviceScene& scene, const Settings& settings, const std::optional<Frames>& frames,
               bool plainly, const Finish& finish, const Progress& progress) {
  double done = 0;
  const Pulse pulse = [&] {
    if (progress) progress(done);
  };
  Plan plan = make_plan(settings, scene, device, {.film = frames.has_value(), .plainly = plainly});
  if (View& view = plan.view; view.aperture > 0 && !view.focus && !view.target) {
    scene.start_at(settings.at.value_or(0));  // a film keeps one focus, wherever it is resumed
    view.focus = depth_ahead(device, scene, plan);
  }
  const Frames run = frames.value_or(Frames());
  std::uint32_t samples = settings.samples.value_or(settings.time_limit ? INT32_MAX
                                                    : device.is_gpu()   ? kGpuSamples
                                                                        : kCpuSamples);
  const LeadIn lead_in(run, plan, samples);
  scene.start_at(frames ? lead_in.start() : settings.at.value_or(0));
  if (!frames && !plainly && may_fall_back(settings))
    fall_back_if_faster(device, scene, settings, plan, samples, pulse);
  Pipeline pipeline(device, scene, plan, settings.seed, pulse);

  // An image's frames are numbered from a power of two, so that they take a stratified part of each pixel's sequence.
  const std::uint32_t stride = std::bit_ceil(std::min(samples, 1U << 16));
  const double images = double(run.last - run.first) + 1;
  if (frames) lead_in.run(pipeline, scene, stride, pulse);

  Stats stats;
  for (std::uint64_t number = run.first; number <= run.last; ++number) {
    const bool is_warm = frames && pipeline.advance_to(double(number) / run.fps);
    if (number < run.last) scene.expect(double(number + 1) / run.fps);
    const Burst burst = {std::uint32_t(number) * stride, is_warm ? 0 : plan.warmup, samples, settings.time_limit};
    stats.samples = run_burst(pipeline, burst, [&](double share) {
      done = (double(number - run.first) + share) / images;
      pulse();
    });
    finish(std::uint32_t(number), pipeline);
  }
  pipeline.report(stats);
  stats.device = device.name();
  stats.scene_memory_mb = double(scene.bytes()) / 1e6;
  stats.peak_memory_mb = double(scene.bytes() + pipeline.bytes()) / 1e6;
  return stats;
}

Image develop(Pipeline& pipeline, const DeviceScene& scene, const Settings& settings, std::optional<Oidn>& oidn) {
  Image image = block_means(pipeline.image(), settings.probe);
  if (oidn) oidn->denoise(image);
  if (!settings.layers) image.layers = {};
  shift_positions(image, scene.shift());
  return image;
}

}  // namespace

Stats shoot(Device& device, DeviceScene& scene, const Settings& settings, const std::optional<Frames>& frames,
            bool plainly, const FrameSink& sink, const Progress& progress) {
  std::optional<Oidn> oidn;
  if (!plainly && settings.active_denoiser() == Denoiser::kOidn) oidn.emplace();
  const auto finish = [&](std::uint32_t number, Pipeline& pipeline) {
    sink(number, develop(pipeline, scene, settings, oidn));
  };
  return run_take(device, scene, settings, frames, plainly, finish, progress);
}

TensorRendering shoot_tensors(Device& device, Outlet* outlet, DeviceScene& scene, const Settings& settings,
                              const Progress& progress) {
  std::optional<Oidn> oidn;
  if (settings.active_denoiser() == Denoiser::kOidn) oidn.emplace();
  TensorRendering result;
  const auto finish = [&](std::uint32_t /*number*/, Pipeline& pipeline) {
    Film& film = pipeline.film();
    if (outlet == nullptr || oidn || settings.probe > 1 || !film.is_whole()) {
      Image image = develop(pipeline, scene, settings, oidn);
      if (outlet == nullptr) {
        result.tensors = tensors_of(std::move(image));
        return;
      }
      device.upload_all(film.colour().data, image.pixels);
    }
    result.tensors = tensors_of(*outlet, film, settings, scene.shift());
  };
  result.stats = run_take(device, scene, settings, {}, false, finish, progress);
  return result;
}

}  // namespace cistern
