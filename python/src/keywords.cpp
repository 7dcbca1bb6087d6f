#include <set>

#include "bindings.h"
#include "values.h"

// What docstrings, stubs and messages say of the keywords.
namespace cistern::python {
namespace {

/// Calls `visit(group, default, info)` for all but the size.
void for_each_keyword(auto visit) {
  const Settings settings;
  const Lighting lighting;
  const LoadOptions options;
  const auto in_own_group = [&](const auto& field, const SettingInfo& info) { visit(info.group, field, info); };
  for_each_setting(settings, in_own_group);
  for_each_lighting_setting(lighting, in_own_group);
  for_each_load_option(options, [&](const auto& field, const SettingInfo& info) { visit("Loading", field, info); });
  visit("Other", Frames().fps, fps_setting());
  visit("Other", DeviceKind::kAuto, device_setting());
  visit("Other", std::optional<float>(), exposure_setting());
}

nb::typed<nb::list, Tuple> describe_keywords() {
  nb::list all;
  const auto add = [&](std::string_view group, const SettingInfo& info, const std::string& type, nb::handle initial) {
    all.append(nb::make_tuple(std::string(group), keyword_of(info.name), type, initial, std::string(info.help),
                              info.least, info.most));
  };
  add("Image", size_setting(), "collections.abc.Sequence[int]", nb::make_tuple(Settings().width, Settings().height));
  for_each_keyword([&]<typename T>(std::string_view group, const T& field, const SettingInfo& info) {
    add(group, info, annotation<T>(info, true), to_python(field, info));
  });
  return all;
}

std::set<std::string_view> option_names() {
  std::set<std::string_view> names = {"frames", "resume", "size"};
  for_each_keyword([&](auto /*group*/, const auto& /*field*/, const SettingInfo& info) { names.insert(info.name); });
  return names;
}

}  // namespace

nb::object in_keywords(std::string_view message) {
  static const auto names = option_names();
  std::string text;
  for (std::size_t at = 0; at < message.size();) {
    const bool is_option = message.substr(at).starts_with("--") && (at == 0 || message[at - 1] == ' ');
    const std::string_view rest = message.substr(is_option ? at + 2 : message.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(" ,:;"));
    if (names.contains(name)) {
      text += fmt::format("`{}`", keyword_of(name));
      at += 2 + name.size();
    } else {
      text += message[at++];
    }
  }
  return to_text(text);
}

void bind_keywords(nb::module_& module) {
  module.def("describe_keywords", &describe_keywords, "Each one's group, name, type, default, help, least and most.");
  module.def("check_settings", [](const Dict& settings) { return to_keywords(read_settings(settings)); });
}

}  // namespace cistern::python
