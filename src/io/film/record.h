#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cistern/film.h"
#include "io/film/adaptation.h"

namespace cistern::io {

/// The file beside a film that says how it was made and how far it has come. docs/films.md gives its format.
class Record {
 public:
  /// The exposure at each finished frame, from the first.
  using Entries = std::vector<std::optional<Adaptation>>;

  static std::filesystem::path beside(std::filesystem::path film) { return film += ".resume"; }

  Record(const std::filesystem::path& film, const Settings& settings, const Frames& frames, const FilmOptions& options);

  bool exists() const { return std::filesystem::exists(path_); }

  /// Fails, naming what differs, if the file is of a film made otherwise.
  Entries read() const;

  /// Replaces the file.
  void begin(const Entries& kept) const;
  void append(const std::optional<Adaptation>& entry) const;

 private:
  std::filesystem::path path_;
  std::string heading_;
};

}  // namespace cistern::io
