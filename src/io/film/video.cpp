#include "io/film/video.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "cistern/film.h"
#include "io/failure.h"
#include "io/read_file.h"

namespace cistern::io {
namespace {

namespace fs = std::filesystem;

/// H.264's access unit delimiter, which starts every frame and occurs nowhere else. A frame counts as whole when the
/// next delimiter follows it.
constexpr std::uint64_t kDelimiter = 0x00'00'00'01'09;
constexpr std::string_view kDelimiterBytes("\0\0\0\1\x09", 5);

/// Empty for a name that is not a video's.
std::string_view container_words(const fs::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".mp4") return "-f mp4 -movflags +faststart";
  if (extension == ".mov") return "-f mov -movflags +faststart";
  return extension == ".mkv" ? "-f matroska" : "";
}

/// The transfer curve is tagged as sRGB's, which it is, so that players show what the PNG would.
std::string encoder_words(const Planes& frame, double fps) {
  return fmt::format(
      "-f rawvideo -pixel_format yuv420p -video_size {}x{} -framerate {} -i pipe:0 "
      "-c:v libx264 -preset veryfast -crf 17 -bf 0 -x264-params aud=1:stitchable=1 -color_range tv -colorspace bt709 "
      "-color_primaries bt709 -color_trc iec61966-2-1 -chroma_sample_location center -flush_packets 1 -f h264",
      frame.width, frame.height, fps);
}

}  // namespace

Video::Video(const fs::path& path, double fps)
    : path_(path),
      stream_(path.string() + ".h264"),
      unfinished_(fs::path(path).replace_extension(".unfinished" + path.extension().string())),
      fps_(fps) {}

void Video::check() const {
  for (const fs::path& file : {path_, stream_, unfinished_}) {
    if (fs::exists(file) && !fs::is_regular_file(file)) fail("{} is not a regular file", file.string());
  }
  const Planes frame = to_planes({1, 1, {{}}});
  Ffmpeg trial(encoder_words(frame, fps_), "pipe:1");
  trial.send(frame.bytes);
  trial.finish();
}

std::vector<std::uint64_t> Video::frame_starts() const {
  constexpr std::uint64_t kMask = (std::uint64_t{1} << 8 * kDelimiterBytes.size()) - 1;
  std::vector<std::uint64_t> starts = {0};
  std::ifstream stream(stream_, std::ios::binary);
  std::uint64_t recent = 0;
  std::uint64_t offset = 0;
  for (std::istreambuf_iterator<char> byte(stream), end; byte != end; ++byte) {
    recent = (recent << 8 | std::uint8_t(*byte)) & kMask;
    if (++offset > kDelimiterBytes.size() && recent == kDelimiter) starts.push_back(offset - kDelimiterBytes.size());
  }
  return starts;
}

void Video::begin(std::uint64_t kept) {
  fs::remove(unfinished_);
  if (fs::exists(stream_)) fs::resize_file(stream_, frame_starts().at(kept));
}

void Video::add(const Planes& frame) {
  if (!encoder_) encoder_ = std::make_unique<Ffmpeg>(encoder_words(frame, fps_), "pipe:1", stream_);
  encoder_->send(frame.bytes);
}

void Video::close_encoder() {
  const std::unique_ptr<Ffmpeg> encoder = std::move(encoder_);
  if (!encoder || !encoder->is_running()) return;
  encoder->finish();
  write_all(kDelimiterBytes, open_file(stream_, "ab"));
}

void Video::wrap(std::uint64_t bytes, const fs::path& destination) const {
  Draft draft(destination);
  Ffmpeg wrapper(fmt::format("-f h264 -r {} -i pipe:0 -c copy {}", fps_, container_words(path_)),
                 "file:" + draft.path().string());
  const File stream = open_file(stream_, "rb");
  for (std::string block; bytes > 0; bytes -= block.size()) {
    block.resize(std::min<std::uint64_t>(bytes, 1 << 20));
    check_system_call(std::fread(block.data(), block.size(), 1, stream.get()) == 1);
    wrapper.send(block);
  }
  wrapper.finish();
  draft.commit();
}

void Video::pause() {
  close_encoder();
  if (const std::uint64_t bytes = frame_starts().back()) wrap(bytes, unfinished_);
}

void Video::finish(std::uint64_t frames) {
  close_encoder();
  const std::vector<std::uint64_t> starts = frame_starts();
  if (starts.size() - 1 != frames) fail("ffmpeg encoded {} frames of {}", starts.size() - 1, frames);
  wrap(starts.back(), path_);
  fs::remove(stream_);
}

}  // namespace cistern::io

bool cistern::is_video(const std::filesystem::path& path) { return !io::container_words(path).empty(); }
