#include <nanobind/stl/optional.h>

#include "bindings.h"
#include "cistern/verify.h"
#include "values.h"

namespace cistern::python {
namespace {

/// Runs `work(renderer, progress, released)` so that Ctrl-C can end it.
auto run_long(SharedRenderer& self, nb::handle progress, auto work) {
  if (!progress.is_none() && PyCallable_Check(progress.ptr()) == 0)
    fail(PyExc_TypeError, "progress must be a function, not {}", nb::inst_name(progress).c_str());
  return self.run(
      [&](Renderer& renderer, WithoutGil& released) { return work(renderer, released.progress(progress), released); });
}

void open_renderer(SharedRenderer* self, nb::handle source, nb::handle device) {
  const auto kind = read<DeviceKind>(device, device_setting());
  Scene scene = read_scene(source);
  new (self) SharedRenderer{without_gil([&] { return std::make_unique<Renderer>(std::move(scene), kind); })};
}

Tuple render(SharedRenderer& self, const Dict& keywords, nb::handle progress) {
  const Settings settings = read_settings(keywords);
  Rendering result = run_long(self, progress, [&](Renderer& renderer, const Progress& report, WithoutGil&) {
    return renderer.render(settings, report);
  });
  return nb::make_tuple(to_arrays(std::move(result.image)), to_dict(result.stats));
}

Tuple render_tensors(SharedRenderer& self, const Dict& keywords, nb::handle progress) {
  const Settings settings = read_settings(keywords);
  const TensorRendering result = run_long(self, progress, [&](Renderer& renderer, const Progress& report, WithoutGil&) {
    return renderer.render_tensors(settings, report);
  });
  return nb::make_tuple(to_dlpack(result.tensors), to_dict(result.stats));
}

/// A writer gets its frames without Python, and so without a copy.
Dict render_frames(SharedRenderer& self, const Dict& keywords, nb::handle frames, nb::handle fps, nb::handle sink,
                   nb::handle progress) {
  const Settings settings = read_settings(keywords);
  const Frames run = read_frames(frames, fps, settings);
  SharedWriter* writer = nb::isinstance<SharedWriter>(sink) ? nb::cast<SharedWriter*>(sink) : nullptr;
  return to_dict(run_long(self, progress, [&](Renderer& renderer, const Progress& report, WithoutGil& released) {
    const auto deliver = [&](std::uint32_t number, Image image) {
      if (writer == nullptr) return released.in_python([&] { sink(number, to_arrays(std::move(image))); });
      const std::scoped_lock turn(*writer->turns);
      writer->object->add(number, std::move(image));
    };
    return renderer.render_frames(settings, run, deliver, report);
  }));
}

const char* name_of(Outcome outcome) { return std::array{"unbiased", "biased", "undecided"}.at(std::size_t(outcome)); }

nb::tuple to_tuple(const Difference& difference) {
  return nb::make_tuple(difference.estimate, difference.margin, name_of(difference.outcome));
}

Tuple run_verify(SharedRenderer& self, const Dict& keywords, nb::handle frames, nb::handle fps, nb::handle tolerance,
                 nb::handle planted_error, nb::handle progress) {
  const Settings settings = read_settings(keywords);
  VerifyOptions options;
  const double share = read_number(tolerance, {"", "tolerance", "", 1e-5, 1});
  options.tile_tolerance *= share / options.image_tolerance;
  options.image_tolerance = share;
  options.planted_error = read_number(planted_error, {"", "planted_error", "", -1, 1});
  options.seconds = settings.time_limit.value_or(options.seconds);
  if (!frames.is_none()) options.frames = read_frames(frames, fps, settings);
  Verdict verdict = run_long(self, progress, [&](Renderer& renderer, const Progress& report, WithoutGil&) {
    return verify(renderer, settings, options, report);
  });
  nb::list tiles;
  for (const Difference& tile : verdict.tiles) tiles.append(to_tuple(tile));
  return nb::make_tuple(name_of(verdict.outcome), verdict.runs, verdict.frame, to_tuple(verdict.image), tiles,
                        to_arrays(std::move(verdict.picture)));
}

}  // namespace

Dict to_dict(const Stats& stats) {
  nb::dict passes;
  for (const PassTime& pass : stats.passes) passes[pass.name.c_str()] = pass.milliseconds;
  nb::dict fields;
  fields["device"] = to_text(stats.device);
  fields["samples"] = stats.samples;
  fields["frame_ms"] = stats.frame_ms;
  fields["slowest_frame_ms"] = stats.slowest_frame_ms;
  fields["passes"] = passes;
  fields["scene_memory_mb"] = stats.scene_memory_mb;
  fields["peak_memory_mb"] = stats.peak_memory_mb;
  return fields;
}

void bind_renderer(nb::module_& module) {
  nb::class_<SharedRenderer> renderer(module, "Renderer");
  define(renderer, "__init__", open_renderer);
  define(renderer, "render", render);
  define(renderer, "render_tensors", render_tensors);
  define(renderer, "render_frames", render_frames);
  define(renderer, "verify", run_verify);
  define(renderer, "cancel", [](SharedRenderer& self) { self.object->cancel(); });
  bind_edits(renderer);
}

}  // namespace cistern::python
