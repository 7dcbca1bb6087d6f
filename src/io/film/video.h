#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "io/film/ffmpeg.h"
#include "io/film/planes.h"

namespace cistern::io {

/// A video in the making. It grows as a bare H.264 stream beside its destination. No frame there refers to a later one,
/// so the stream can be cut after any frame and continued. Only a whole film is wrapped into the destination.
class Video {
 public:
  Video(const std::filesystem::path& path, double fps);

  /// Fails if the files cannot be written, or ffmpeg cannot encode.
  void check() const;

  /// In the stream.
  std::uint64_t whole_frames() const { return frame_starts().size() - 1; }

  /// The file that best shows the stream's frames.
  std::filesystem::path preview() const { return std::filesystem::exists(unfinished_) ? unfinished_ : stream_; }

  /// Drops all but so many of the stream's whole frames.
  void begin(std::uint64_t kept);
  void add(const Planes& frame);

  /// Each waits for the encoder. The first wraps what there is into a file of its own, and leaves the stream.
  void pause();
  void finish(std::uint64_t frames);

 private:
  /// Where each whole frame starts in the stream, and where the last one ends.
  std::vector<std::uint64_t> frame_starts() const;
  void close_encoder();
  void wrap(std::uint64_t bytes, const std::filesystem::path& destination) const;

  std::filesystem::path path_;
  std::filesystem::path stream_;
  std::filesystem::path unfinished_;
  double fps_;
  std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace cistern::io
