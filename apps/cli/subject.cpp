#include "cli/subject.h"

#include <fmt/format.h>

#include <future>
#include <utility>

#include "cli/terminal.h"

namespace cistern::cli {
namespace {

std::string name_of(const Source& source) { return source.path.empty() ? "the demo" : source.path; }

}  // namespace

LitScene load_subject(const Subject& subject, bool animated) {
  // CUDA takes a while to start, which it can do while files are read. `prepare` is what reports a failure.
  std::future<void> starting;
  if (subject.device == DeviceKind::kAuto || subject.device == DeviceKind::kCuda)
    starting = std::async(std::launch::async, [] { Renderer(Scene(), DeviceKind::kCuda); });
  LitScene lit = load_lit_scene(subject.source, subject.lighting, animated);
  for (const std::string& note : lit.scene.notes) report(name_of(subject.source), note);
  return lit;
}

Renderer prepare(Scene&& scene, const Subject& subject) {
  try {
    return Renderer(std::exchange(scene, {}), subject.device);
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot prepare {}: {}.", name_of(subject.source), error.what()));
  }
}

}  // namespace cistern::cli
