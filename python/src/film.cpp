#include "bindings.h"
#include "values.h"

namespace cistern::python {
namespace {

void open_film(SharedWriter* self, nb::handle path, nb::handle frames, nb::handle fps, const Dict& keywords,
               nb::handle exposure, nb::handle resume, nb::handle scene, const Dict& choices) {
  const auto file = read_path(path);
  const Settings settings = read_settings(keywords);
  const Frames run = read_frames(frames, fps, settings);
  FilmOptions options = {.exposure = read<std::optional<float>>(exposure, exposure_setting()),
                         .resume = read_bool(resume, {"", "resume", ""}),
                         .scene = read_whole(scene, {"", "fingerprint", ""})};
  const SettingInfo choice = {"", "a choice", ""};
  for (const auto [name, value] : choices) options.choices[read_name(name, choice)] = read_name(value, choice);
  new (self) SharedWriter{without_gil([&] { return std::make_unique<FilmWriter>(file, settings, run, options); })};
}

}  // namespace

void bind_film(nb::module_& module) {
  nb::class_<SharedWriter> writer(module, "FilmWriter");
  define(writer, "__init__", open_film);
  define(writer, "remaining",
         [](SharedWriter& self) { return to_range(self.run([](FilmWriter& film) { return film.remaining(); })); });
  define(writer, "add", [](SharedWriter& self, nb::handle number, nb::handle pixels, const Dict& layers) {
    const std::uint32_t frame = read_whole(number, {"", "a frame's number", ""});
    Image image = read_image(pixels, layers);
    self.run([&](FilmWriter& film) { film.add(frame, std::move(image)); });
  });
  define(writer, "close", [](SharedWriter& self) { self.run([](FilmWriter& film) { film.close(); }); });
  // Until it is closed, its threads write what these read.
  define(writer, "kept", [](SharedWriter& self) -> Tuple {
    const auto [count, path] = self.run([](FilmWriter& film) {
      film.close();
      return std::pair(film.kept_frames(), film.kept_in());
    });
    return nb::make_tuple(count, to_text(path));
  });

  define(module, "is_video", [](nb::handle path) { return is_video(read_path(path)); });
  define(module, "check_frames", [](nb::handle frames, nb::handle fps, const Dict& keywords) {
    return to_range(read_frames(frames, fps, read_settings(keywords)));
  });
  define(module, "check_film_output", [](nb::handle path, nb::handle frames, nb::handle fps, const Dict& keywords) {
    const auto file = read_path(path);
    const Settings settings = read_settings(keywords);
    const Frames run = read_frames(frames, fps, settings);
    without_gil([&] { check_film_output(file, settings, run); });
  });
}

}  // namespace cistern::python
