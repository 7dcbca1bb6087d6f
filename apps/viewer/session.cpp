#include "viewer/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "cistern/error.h"

namespace cistern::viewer {
namespace {

constexpr std::array kChannels = {"colour", "albedo", "normal", "depth", "confidence", "weight", "failures"};

Channel channel_named(const std::string& name) {
  const auto found = std::ranges::find(kChannels, name);
  if (found == kChannels.end()) throw Error(fmt::format("the viewer has no channel '{}'", name));
  return Channel(found - kChannels.begin());
}

std::uint32_t side_from(const Json& value) {
  if (value.is_number_unsigned() && value >= 1 && value <= limits::kImageSide) return value;
  throw Error(fmt::format("the size must be from 1 to {} each way", limits::kImageSide));
}

/// The arguments of `cistern render` that name the scene and its lighting.
Json arguments_for(const cli::Subject& subject) {
  Json words = Json::array();
  const std::string& path = subject.source.path;
  if (!path.empty()) words.push_back(path.starts_with('-') ? "./" + path : path);
  for (const auto& [name, value] : choices_of(subject.source.options, subject.lighting))
    words.push_back(fmt::format("--{}={}", name, name == "environment" ? subject.lighting.environment : value));
  return words;
}

/// The plain path tracer as it runs by default, on the same view.
Settings yardstick_for(const Settings& settings) {
  Settings plain;
  plain.method = settings.method;
  plain.width = settings.width;
  plain.height = settings.height;
  plain.bounces = settings.bounces;
  plain.view = settings.view;
  plain.candidates = 1;
  plain.roulette = 1;
  plain.indirect_rate = 1;
  return plain;
}

void paste_right_part(const DisplayImage& from, double split, DisplayImage& to) {
  const auto left = size_t(std::clamp(split, 0.0, 1.0) * to.width);
  for (size_t row = 0; row < to.pixels.size(); row += to.width)
    std::copy_n(from.pixels.data() + row + left, to.width - left, to.pixels.data() + row + left);
}

Json status_of(const Viewport& viewport, const Stats& stats) {
  Json passes = Json::object();
  for (const PassTime& pass : stats.passes) passes[pass.name] = pass.milliseconds;
  const Viewpoint viewpoint = viewport.viewpoint();
  return {{"device", stats.device},
          {"samples", stats.samples},
          {"finished", stats.samples == Viewport::kMostSamples},
          {"frame_ms", stats.frame_ms},
          {"passes", passes},
          {"settings", values_of(viewport.settings())},
          {"viewpoint", {{"position", viewpoint.position}, {"forward", viewpoint.forward}, {"fov", viewpoint.fov}}}};
}

}  // namespace

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Session::Session(const cli::Subject& subject, const Settings& settings, std::optional<float> exposure)
    : renderer_(load(subject, exposure)) {
  Settings tiny = settings;
  tiny.width = tiny.height = 1;
  const Viewport trial(renderer_, tiny);  // so that a camera that the scene lacks is an error now
  description_["settings"] = describe_settings();
  description_["values"] = values_of(settings);
}

Renderer Session::load(const cli::Subject& subject, std::optional<float> exposure) {
  LitScene lit = cli::load_subject(subject, true);
  if (!exposure) exposure = lit.exposure;
  Json cameras = Json::array();
  for (const Camera& camera : lit.scene.cameras) cameras.push_back(camera.name);
  description_ = {{"name", std::filesystem::path(subject.source.path).filename().string()},
                  {"arguments", arguments_for(subject)},
                  {"notes", lit.scene.notes},
                  {"cameras", cameras},
                  {"seconds", lit.scene.animation ? lit.scene.animation->seconds : 0},
                  {"exposure", exposure ? Json(*exposure) : Json()}};
  return cli::prepare(std::move(lit.scene), subject);
}

void Session::set_up(const Settings& settings, Channel channel, bool compares) {
  Settings lasting = settings;
  lasting.view = {};
  lasting.at.reset();
  const Json setup = {values_of(lasting), settings.width, settings.height, channel, compares};
  if (setup == setup_) return;
  setup_ = {};
  main_.reset();
  reference_.reset();
  main_.emplace(renderer_, settings, ViewportOptions{.channel = channel});
  if (compares) reference_.emplace(renderer_, yardstick_for(settings), ViewportOptions{.reference = true});
  setup_ = setup;
  frames_ = 0;
}

std::uint32_t Session::keep_up(const Stats& frame) {
  constexpr std::uint32_t kSettlingFrames = 2;  // whose times include compiling shaders
  constexpr int kMostSteps = 256;
  if (frame.samples == 1) owed_ms_ = 0;
  owed_ms_ += frame.frame_ms;
  const bool is_timed = frames_ >= kSettlingFrames;
  // It stops at the count of frames that comes nearest, but a new image gets one at least.
  double last_ms = 0;
  for (int steps = 0; steps < (is_timed ? kMostSteps : 1); ++steps) {
    if (owed_ms_ <= last_ms / 2 && (steps > 0 || frame.samples > 1)) break;
    const Stats stats = reference_->step();
    last_ms = stats.frame_ms;
    owed_ms_ -= last_ms;
    reference_samples_ = stats.samples;
    if (stats.samples == Viewport::kMostSamples) break;
  }
  if (!is_timed) owed_ms_ = 0;
  return reference_samples_;
}

Reply Session::frame(const Json& request) {
  Settings settings = settings_from(request.value("settings", Json::object()));
  settings.width = side_from(request.at("width"));
  settings.height = side_from(request.at("height"));
  const Channel channel = channel_named(request.value("channel", "colour"));
  const bool compares = request.contains("split") && channel == Channel::kColour;
  if (compares) settings.denoise = false;
  set_up(settings, channel, compares);

  const bool restarts = !request.value("refine", true);
  const bool moved = restarts || settings.view != main_->settings().view ||
                     settings.at.value_or(0) != main_->settings().at.value_or(0) || frames_ == 0;
  for (auto* viewport : {&main_, &reference_}) {
    if (!*viewport) continue;
    if (restarts) (*viewport)->restart();
    (*viewport)->look(settings.view);
    (*viewport)->seek(settings.at.value_or(0));
  }
  // Once the path tracer's image is finished, more frames on the other side would not be equal time.
  if (moved || !compares || reference_samples_ < Viewport::kMostSamples) {
    const Stats stats = main_->step();
    status_ = status_of(*main_, stats);
    if (compares) status_["reference_samples"] = keep_up(stats);
    if (compares && reference_samples_ == Viewport::kMostSamples) status_["finished"] = true;
    ++frames_;
  }

  Reply reply = {status_, {}};
  auto exposure = float(request.value("exposure", 0.0));
  if (request.value("meter", false)) reply.status["exposure"] = exposure = meter(main_->image()).value_or(exposure);
  if (request.value("probe_depth", false)) reply.status["depth"] = main_->depth_ahead();
  reply.picture = main_->picture(exposure);
  if (compares) paste_right_part(reference_->picture(exposure), request.at("split"), reply.picture);
  return reply;
}

}  // namespace cistern::viewer
