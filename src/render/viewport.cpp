#include "cistern/viewport.h"

#include <algorithm>

#include "kernel/pass/display.h"
#include "render/tensors.h"
#include "render/viewport_state.h"

namespace cistern {

Viewport::Viewport(Renderer& renderer, const Settings& settings, const ViewportOptions& options) {
  const auto stage = Stage::of(renderer);
  state_ = stage->use([&] { return std::make_unique<State>(stage, settings, options); });
}
Viewport::Viewport(Viewport&&) noexcept = default;
Viewport& Viewport::operator=(Viewport&&) noexcept = default;
Viewport::~Viewport() = default;

const Settings& Viewport::settings() const { return state_->settings; }

void Viewport::look(const View& view) {
  state_->stage->use([&] {
    Settings& settings = state_->settings;
    if (view == settings.view) return;
    Settings changed;
    changed.view = view;
    check_settings(changed);
    // It fails now, and not in the middle of a frame.
    state_->stage->cameras().camera(view, float(settings.width) / float(settings.height));
    settings.view = view;
    state_->has_changed = true;
  });
}

void Viewport::seek(double seconds) {
  state_->stage->use([&] {
    if (seconds == state_->settings.at.value_or(0)) return;
    Settings changed;
    changed.at = seconds;
    check_settings(changed);
    state_->settings.at = seconds;
    state_->has_changed = true;
  });
}

void Viewport::restart() {
  state_->stage->use([&] { state_->has_changed = true; });
}

Stats Viewport::step() {
  return state_->stage->use([&] { return state_->step(); });
}

Image Viewport::image() const {
  return state_->read([&](State::Canvas& /*canvas*/) { return state_->image(); });
}

Tensors Viewport::tensors() const {
  return state_->read([&](State::Canvas& canvas) {
    Outlet* outlet = state_->stage->outlet();
    if (outlet == nullptr) return tensors_of(state_->image());
    return tensors_of(*outlet, canvas.pipeline.film(), settings(), state_->shift);
  });
}

DisplayImage Viewport::picture(float exposure) const {
  return state_->read([&](State::Canvas& canvas) -> DisplayImage {
    if (!(std::abs(exposure) <= 100)) throw Error("the exposure must be from -100 to 100");
    const Workspace& work = canvas.pipeline.workspace();
    const Film& film = canvas.pipeline.film();
    const Channel channel = state_->options.channel;
    const float gain = channel == Channel::kDepth ? 1 / state_->camera.focus : std::exp2(exposure);
    work.device.launch(kernel::DisplayPass{film.colour(), film.layers(), work.weights, work.failures, canvas.picture,
                                           work.grid, kernel::Channel(channel), gain},
                       work.pixels());
    return {settings().width, settings().height,
            work.device.download_all<std::array<std::uint8_t, 4>>(canvas.picture.data, canvas.picture.count)};
  });
}

Viewpoint Viewport::viewpoint() const {
  return state_->read([&](State::Canvas& /*canvas*/) -> Viewpoint {
    const kernel::Camera& camera = state_->camera;
    const auto& shift = state_->shift;
    return {{float(camera.origin.x + shift[0]), float(camera.origin.y + shift[1]), float(camera.origin.z + shift[2])},
            {-camera.axes.z.x, -camera.axes.z.y, -camera.axes.z.z},
            camera.orthographic != 0 ? 0 : std::atan(camera.half_extent.y) * 360 / kernel::kPi};
  });
}

float Viewport::depth_ahead() const {
  return state_->read([&](State::Canvas& canvas) {
    const auto guides = canvas.pipeline.latest_guides();
    if (guides.count == 0) return state_->camera.focus;
    const kernel::PixelGrid grid = canvas.plan.grid;
    const size_t band = size_t{grid.blocks_across()} * kernel::kBlockPixels;
    auto seen = state_->stage->device().download_all<kernel::Guide>(guides.data + grid.height / 16 * band, band);
    std::erase_if(seen, [](const kernel::Guide& guide) { return guide.depth <= 0; });
    std::ranges::sort(seen, {}, &kernel::Guide::depth);
    return seen.empty() ? state_->camera.focus : seen[seen.size() / 2].depth;
  });
}

}  // namespace cistern
