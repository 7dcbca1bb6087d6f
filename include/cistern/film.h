#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "cistern/image.h"
#include "cistern/scene.h"
#include "cistern/settings.h"

// Films on disk: a video (.mp4, .mov or .mkv), or images whose numbers take the place of the last run of #s in a name
// such as shot_####.exr. Every failure is an `Error` that names the file.
namespace cistern {

bool is_video(const std::filesystem::path& path);

/// The frames of a scene's animation, or none if it has no length. The frame at its very end is left out, so that a
/// loop does not show it twice.
std::optional<Frames> whole_clip(const Scene& scene, double fps);

/// Throws what a `FilmWriter` would for this path, or for want of ffmpeg. It leaves no trace.
void check_film_output(const std::filesystem::path& path, const Settings& settings, const Frames& frames);

/// A checksum of a scene's content, and of the file it came from, if any.
std::uint32_t fingerprint(const Scene& scene, const std::filesystem::path& file = {});

struct FilmOptions {
  std::optional<float> exposure = {};  ///< in stops; without it, exposure slowly follows the light
  /// Keeps the frames that an earlier run finished, which must agree with the settings and with all of these options.
  bool resume = false;
  std::uint32_t scene = 0;                          ///< its `fingerprint`
  std::map<std::string, std::string> choices = {};  ///< by name, whatever else shapes the frames and is not a default
};

/// Writes a film's frames on threads of its own, and keeps a record beside them from which a later run can resume.
/// Nothing on disk changes before the first frame is added.
class FilmWriter {
 public:
  FilmWriter(const std::filesystem::path& path, const Settings& settings, const Frames& frames,
             const FilmOptions& options = {});
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;
  /// Closes, and keeps any failure to itself.
  ~FilmWriter();

  /// The frames that are still to be added, if any.
  std::optional<Frames> remaining() const;

  /// Takes the first of the remaining frames, as a `FrameSink`. It waits only while its queue is full, and throws if an
  /// earlier frame could not be written.
  void add(std::uint32_t number, Image image);

  /// Waits until all that was added is written. A video that lacks frames does not take the place of `path`.
  void close();

  /// Once closed: how many frames a run that resumes would keep, and the file or pattern that shows them.
  std::uint64_t kept_frames() const;
  std::filesystem::path kept_in() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cistern
