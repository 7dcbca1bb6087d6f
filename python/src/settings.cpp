#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings.h"
#include "values.h"

namespace cistern::python {
namespace {

// Each of these visits a list of fields.
auto fields_of(auto& settings) {
  return [&](auto visit) { for_each_setting(settings, visit); };
}
auto fields_of(Lighting& lighting) {
  return [&](auto visit) { for_each_lighting_setting(lighting, visit); };
}
auto fields_of(LoadOptions& options) {
  return [&](auto visit) { for_each_load_option(options, visit); };
}

/// Takes keywords' values, and refuses those that are left.
class Reader {
 public:
  explicit Reader(const nb::dict& keywords) : keywords_(keywords) {}

  nb::object take(const SettingInfo& info) {
    const std::string& keyword = known_.emplace_back(keyword_of(info.name));
    return keywords_.get(keyword.c_str(), nb::handle());
  }

  void fill(auto fields, std::string_view group = {}) {
    fields([&]<typename T>(T& field, const SettingInfo& info) {
      if (!group.empty() && info.group != group) return;
      if (const nb::object value = take(info)) field = read<T>(value, info);
    });
  }

  void finish(std::string_view what) const {
    for (const auto [keyword, value] : keywords_) {
      if (!std::ranges::contains(known_, std::string(nb::str(keyword).c_str())))
        refuse_keyword(keyword, nb::cast(known_), what);
    }
  }

 private:
  const nb::dict& keywords_;
  std::vector<std::string> known_;
};

void as_value_error(const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    PyErr_SetObject(PyExc_ValueError, in_keywords(error.what()).ptr());
    throw nb::python_error();
  }
}

void read_size(nb::handle size, Settings& settings) {
  if (!PySequence_Check(size.ptr()) || nb::isinstance<nb::str>(size))
    fail(PyExc_TypeError, "size must be (width, height), not {}", nb::repr(size).c_str());
  if (nb::len(size) != 2) fail(PyExc_ValueError, "size must be (width, height), not {}", nb::repr(size).c_str());
  settings.width = read_whole(size[0], size_setting());
  settings.height = read_whole(size[1], size_setting());
}

}  // namespace

SettingInfo size_setting() { return {"Image", "size", "The width and height, in pixels", 1, limits::kImageSide}; }

Settings read_settings(const nb::dict& keywords) {
  Settings settings;
  Reader reader(keywords);
  if (const nb::object size = reader.take(size_setting())) read_size(size, settings);
  reader.fill(fields_of(settings));
  reader.finish("a setting");
  as_value_error([&] { check_settings(settings); });
  return settings;
}

View read_view(const nb::dict& keywords, const View& view) {
  Settings settings;
  settings.view = view;
  Reader reader(keywords);
  reader.fill(fields_of(settings), "Camera");
  reader.finish("a setting of the camera");
  as_value_error([&] { check_settings(settings); });
  return settings.view;
}

Lighting read_lighting(const nb::dict& keywords) {
  Lighting lighting;
  Reader reader(keywords);
  reader.fill(fields_of(lighting));
  reader.finish("a setting of the lighting");
  as_value_error([&] { check_lighting(lighting); });
  return lighting;
}

std::pair<LoadOptions, Lighting> read_loading(const nb::dict& keywords) {
  LoadOptions options;
  Lighting lighting;
  Reader reader(keywords);
  reader.fill(fields_of(options));
  reader.fill(fields_of(lighting));
  reader.finish("a setting for loading or lighting");
  as_value_error([&] { check_lighting(lighting); });
  return {options, lighting};
}

Dict to_keywords(const Settings& settings) {
  nb::dict keywords;
  keywords["size"] = nb::make_tuple(settings.width, settings.height);
  for_each_setting(settings, [&](const auto& field, const SettingInfo& info) {
    keywords[keyword_of(info.name).c_str()] = to_python(field, info);
  });
  return keywords;
}

Frames read_frames(nb::handle frames, nb::handle fps, const Settings& settings) {
  const SettingInfo number = {"", "a frame's number", ""};
  const nb::object range_type = nb::builtins()["range"];
  if (!nb::isinstance(frames, range_type) && !PyIndex_Check(frames.ptr()))
    fail(PyExc_TypeError, "frames must be a range or a count, not {}", nb::inst_name(frames).c_str());
  const nb::object range = nb::isinstance(frames, range_type) ? nb::borrow(frames) : range_type(frames);
  if (!nb::bool_(range) || !range.attr("step").equal(nb::int_(1)))
    fail(PyExc_ValueError, "frames must be one or more in a row, not {}", nb::repr(range).c_str());
  const Frames result = {read_whole(range[0], number), read_whole(range[nb::int_(-1)], number),
                         read_number(fps, fps_setting())};
  as_value_error([&] { check_settings(settings, result); });
  return result;
}

nb::any to_range(const std::optional<Frames>& frames) {
  const nb::object range = nb::builtins()["range"];
  return nb::borrow<nb::any>(frames ? range(frames->first, std::uint64_t{frames->last} + 1) : range(0));
}

}  // namespace cistern::python
