#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/typing.h>

#include "cistern/film.h"
#include "cistern/lighting.h"
#include "cistern/renderer.h"
#include "turn.h"

// The module `cistern._core`. It converts and checks values, and lets go of the GIL. The Python files beside it make
// the classes and functions that users see.
namespace cistern::python {

using Dict = nb::typed<nb::dict, nb::str, nb::any>;
using Tuple = nb::typed<nb::tuple, nb::any, nb::ellipsis>;
using SharedRenderer = Shared<Renderer>;
using SharedWriter = Shared<FilmWriter>;

/// Defines a function or method whose arguments may be None, so that a wrong one gets our message and not nanobind's.
template <typename Scope, typename Function>
void define(Scope& scope, const char* name, Function function) {
  [&]<typename Result, typename... Arguments>(Result (*pointer)(Arguments...)) {
    [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      scope.def(name, pointer, (void(kIndex), nb::arg().none())...);
    }(std::make_index_sequence<sizeof...(Arguments) - (std::is_same_v<Scope, nb::module_> ? 0 : 1)>());
  }(+function);
}

void bind_parts(nb::module_& module);
void bind_keywords(nb::module_& module);
void bind_images(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_film(nb::module_& module);
void bind_renderer(nb::module_& module);
void bind_edits(nb::class_<SharedRenderer>& renderer);
void bind_viewport(nb::module_& module);

SettingInfo size_setting();

// Keywords, which are checked.
Settings read_settings(const nb::dict& keywords);
Lighting read_lighting(const nb::dict& keywords);
std::pair<LoadOptions, Lighting> read_loading(const nb::dict& keywords);
/// `view` with the changes that the keywords name.
View read_view(const nb::dict& keywords, const View& view);
Dict to_keywords(const Settings& settings);
/// Of a range or a count, for a film with these settings.
Frames read_frames(nb::handle frames, nb::handle fps, const Settings& settings);
nb::any to_range(const std::optional<Frames>& frames);
/// The library's messages name the command's options. This names keywords instead.
nb::object in_keywords(std::string_view message);

/// Of a `cistern.Scene`.
Scene read_scene(nb::handle source);

/// Of an array of pixels, and a dictionary of layers that may be empty.
Image read_image(nb::handle pixels, const nb::dict& layers, std::string_view name = "an image");
/// The pixels and the layers, which are not copied unless there is alpha to interleave.
Tuple to_arrays(Image image);
Dict to_dlpack(const Tensors& tensors);
Dict to_dict(const Stats& stats);

}  // namespace cistern::python
