#include "io/film/record.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "cistern/io.h"
#include "io/draft.h"
#include "io/failure.h"
#include "io/read_file.h"
#include "io/spell.h"

namespace cistern::io {
namespace {

using Json = nlohmann::json;

constexpr int kVersion = 1;

Choices spell_all(const Settings& settings) {
  Choices all;
  for_each_setting(settings, spelling_into(all));
  return all;
}

/// Defaults are left out, so that a record stays good when settings are added.
Choices choices_of(const Settings& settings, const Frames& frames, const FilmOptions& options, bool video) {
  Choices choices = without_defaults(spell_all(settings), spell_all({}));
  choices.insert(options.choices.begin(), options.choices.end());
  choices["size"] = fmt::format("{}x{}", settings.width, settings.height);
  choices["fps"] = spell(frames.fps);
  // Numbered images may go on beyond the frame at which they were to end.
  choices["frames"] = fmt::format("{}:{}", frames.first, video ? spell(frames.last) : "...");
  if (options.exposure) choices["exposure"] = spell(options.exposure);
  return choices;
}

void check_agreement(const Json& stored, const Json& wanted) {
  if (stored.at("version").get<int>() > kVersion) fail("its record is from a later version of Cistern");
  const Json& then = stored.at("choices");
  const Json& now = wanted.at("choices");
  Choices all = then.get<Choices>();
  all.merge(now.get<Choices>());
  std::vector<std::string> changes;
  for (const auto& choice : all) {
    const auto in = [&](const Json& choices) { return choices.value(choice.first, "the default"); };
    if (in(then) != in(now))
      changes.push_back(fmt::format("--{} was {} and is now {}", choice.first, in(then), in(now)));
  }
  if (!changes.empty()) fail("{}", fmt::join(changes, "; "));
  if (stored.at("scene") != wanted.at("scene")) fail("the scene, or a file that it uses, has changed");
}

std::string line_of(const std::optional<Adaptation>& entry) {
  return (entry ? Json{entry->metered, entry->shown} : Json()).dump() + "\n";
}

}  // namespace

Record::Record(const std::filesystem::path& film, const Settings& settings, const Frames& frames,
               const FilmOptions& options)
    : path_(beside(film)) {
  const Json heading = {{"version", kVersion},
                        {"scene", options.scene},
                        {"choices", choices_of(settings, frames, options, is_video(film))}};
  heading_ = heading.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

Record::Entries Record::read() const {
  std::istringstream lines(within(path_.string(), [&] { return read_file(path_); }));
  try {
    std::string line;
    std::getline(lines, line);
    check_agreement(Json::parse(line), Json::parse(heading_));
    Entries entries;
    // A line without its end was cut short.
    while (std::getline(lines, line).good()) {
      const Json entry = Json::parse(line);
      entries.emplace_back();
      if (!entry.is_null()) entries.back() = {entry.at(0).get<float>(), entry.at(1).get<float>()};
    }
    return entries;
  } catch (const Json::exception&) {
    fail("{} is damaged", path_.string());
  }
}

void Record::begin(const Entries& kept) const {
  std::string text = heading_;
  for (const auto& entry : kept) text += line_of(entry);
  save_file(text, path_);
}

void Record::append(const std::optional<Adaptation>& entry) const {
  attempt("write", path_, [&] { write_all(line_of(entry), open_file(path_, "ab")); });
}

}  // namespace cistern::io
