#include "cistern/viewport.h"

#include "bindings.h"
#include "values.h"

namespace cistern::python {
namespace {

using SharedViewport = Shared<Viewport>;

/// It takes turns with its renderer, and with that one's other viewports.
void open_viewport(SharedViewport* self, SharedRenderer& renderer, const Dict& keywords, nb::handle channel,
                   nb::handle reference) {
  const Settings settings = read_settings(keywords);
  const SettingInfo channels = {
      "", "channel", "", 0, 0, {"colour", "albedo", "normal", "depth", "confidence", "weight", "failures"}};
  const ViewportOptions options = {read<Channel>(channel, channels), read_bool(reference, {"", "reference", ""})};
  new (self) SharedViewport{
      renderer.run([&](Renderer& shown) { return std::make_unique<Viewport>(shown, settings, options); }),
      renderer.turns};
}

void look(SharedViewport& self, const Dict& keywords) {
  const auto turn = take_turn(*self.turns);
  self.object->look(read_view(keywords, self.object->settings().view));
}

void seek(SharedViewport& self, nb::handle seconds) {
  nb::dict keywords;
  keywords["at"] = seconds;
  const double at = read_settings(keywords).at.value_or(0);
  self.run([&](Viewport& viewport) { viewport.seek(at); });
}

nb::any picture(SharedViewport& self, nb::handle exposure) {
  const auto stops = read<float>(exposure, exposure_setting());
  DisplayImage shown = self.run([&](Viewport& viewport) { return viewport.picture(stops); });
  return nb::borrow<nb::any>(to_numpy<std::uint8_t>(std::move(shown.pixels), {shown.height, shown.width, 4}));
}

}  // namespace

void bind_viewport(nb::module_& module) {
  using Self = SharedViewport&;
  nb::class_<SharedViewport> viewport(module, "Viewport");
  define(viewport, "__init__", open_viewport);
  define(viewport, "look", look);
  define(viewport, "seek", seek);
  define(viewport, "picture", picture);
  define(viewport, "settings", [](Self self) { return to_keywords(self.run(std::mem_fn(&Viewport::settings))); });
  define(viewport, "restart", [](Self self) { self.run(std::mem_fn(&Viewport::restart)); });
  define(viewport, "step", [](Self self) { return to_dict(self.run(std::mem_fn(&Viewport::step))); });
  define(viewport, "image", [](Self self) { return to_arrays(self.run(std::mem_fn(&Viewport::image))); });
  define(viewport, "tensors", [](Self self) { return to_dlpack(self.run(std::mem_fn(&Viewport::tensors))); });
  define(viewport, "viewpoint", [](Self self) -> Tuple {
    const Viewpoint at = self.run(std::mem_fn(&Viewport::viewpoint));
    return nb::make_tuple(to_python(at.position), to_python(at.forward), widen(at.fov));
  });
}

}  // namespace cistern::python
