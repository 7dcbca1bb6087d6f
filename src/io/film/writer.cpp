#include <tbb/info.h>

#include <algorithm>
#include <deque>
#include <future>

#include "cistern/film.h"
#include "cistern/io.h"
#include "io/failure.h"
#include "io/film/record.h"
#include "io/film/video.h"
#include "io/read_file.h"

namespace cistern {
namespace {

namespace fs = std::filesystem;
using Exposure = std::optional<io::Adaptation>;

fs::path numbered(fs::path pattern, std::uint64_t number) {
  std::string name = pattern.filename();
  const std::size_t end = name.rfind('#') + 1;
  if (end == 0) return pattern;
  const std::size_t start = name.find_last_not_of('#', end - 1) + 1;
  return pattern.replace_filename(name.replace(start, end - start, fmt::format("{:0{}}", number, end - start)));
}

/// All but ffmpeg, which is slow to start.
void check_files(const fs::path& path, const Settings& settings, const Frames& frames) {
  io::attempt("write", path, [&] {
    if (is_video(path)) {
      if (settings.layers) io::fail("--layers needs .exr files");
      if (settings.transparent) io::fail("a video has no alpha, so --transparent needs .png or .exr files");
    } else if (frames.last > frames.first && numbered(path, 0) == path) {
      io::fail("several frames need a video (.mp4, .mov or .mkv), or a name with #s such as shot_####.png");
    }
  });
  if (is_video(path)) {
    check_writable(path);
  } else {
    check_image_output(numbered(path, frames.first), {.alpha = settings.transparent, .layers = settings.layers});
  }
  check_writable(io::Record::beside(path));
}

/// One for each core, within a gigabyte.
std::size_t queue_length(const Image& image) {
  const std::size_t bytes = image.pixels.size() * sizeof(Rgb) + image.layers.size() * sizeof(Layers) + 1;
  return std::max<std::size_t>(2, std::min<std::size_t>(tbb::info::default_concurrency(), 1'000'000'000 / bytes));
}

}  // namespace

void check_film_output(const fs::path& path, const Settings& settings, const Frames& frames) {
  check_files(path, settings, frames);
  if (is_video(path)) io::attempt("write", path, [&] { io::Video(path, frames.fps).check(); });
}

struct FilmWriter::State {
  std::uint64_t length() const { return std::uint64_t{frames.last} - frames.first + 1; }

  /// How many of the recorded frames are on disk.
  std::uint64_t count_whole() const {
    const std::uint64_t recorded = std::min<std::uint64_t>(entries.size(), length());
    if (video && recorded == length() && fs::exists(path)) return recorded;
    if (video) return std::min({recorded, video->whole_frames(), length() - 1});
    std::uint64_t count = 0;
    while (count < recorded && fs::exists(numbered(path, frames.first + count))) ++count;
    return count;
  }

  void resume() {
    if (record.exists()) {
      entries = record.read();
      entries.resize(count_whole());
    } else if (fs::exists(video ? path : numbered(path, frames.first))) {
      io::fail("there is no {} to say how it was made", io::Record::beside(path).string());
    }
  }

  /// The record is cut first, so that it never vouches for an older film's frames.
  void begin() {
    record.begin(entries);
    if (video) io::attempt("write", path, [&] { video->begin(entries.size()); });
    std::promise<Exposure> start;
    start.set_value(entries.empty() ? Exposure() : entries.back());
    last_exposure = start.get_future();
  }

  /// Each frame has a thread, which waits for the frame before only to learn its exposure, and to take its turn at the
  /// encoder and the record. That wait also hands on a failure.
  void write(std::uint32_t number, Image image, std::future<Exposure> exposure_before, std::promise<Exposure> exposure,
             std::shared_future<void> frame_before) {
    const bool follows = !fixed_exposure && io::extension_of(path) != ".exr";
    const std::optional<float> metered = follows ? io::metered_exposure(image) : std::nullopt;
    const Exposure adapted = io::adapt(exposure_before.get(), metered, 1 / frames.fps);
    exposure.set_value(adapted);
    const float stops = adapted ? adapted->shown : fixed_exposure.value_or(0);
    const io::Planes planes = video ? io::to_planes(io::develop(image, stops)) : io::Planes();
    if (!video) save_image(image, numbered(path, number), stops);
    image = {};

    if (frame_before.valid()) std::exchange(frame_before, {}).get();
    if (video) {
      io::attempt("write", path, [&] {
        video->add(planes);
        if (number == frames.last) video->finish(length());
      });
    }
    record.append(adapted);
    entries.push_back(adapted);
  }

  fs::path path;
  Frames frames;
  std::optional<float> fixed_exposure;
  io::Record record;
  std::optional<io::Video> video = {};
  io::Record::Entries entries = {};
  std::uint64_t next = 0;
  std::future<Exposure> last_exposure = {};
  std::deque<std::shared_future<void>> queue = {};
};

FilmWriter::FilmWriter(const fs::path& path, const Settings& settings, const Frames& frames, const FilmOptions& options)
    : state_(new State{path, frames, options.exposure, {path, settings, frames, options}}) {
  check_files(path, settings, frames);
  if (is_video(path)) state_->video.emplace(path, frames.fps);
  if (options.resume) io::attempt("resume", path, [&] { state_->resume(); });
  state_->next = frames.first + state_->entries.size();
}

FilmWriter::~FilmWriter() {
  try {
    close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): whoever wants the error calls `close`
  }
}

std::optional<Frames> FilmWriter::remaining() const {
  if (state_->next > state_->frames.last) return {};
  return Frames{std::uint32_t(state_->next), state_->frames.last, state_->frames.fps};
}

void FilmWriter::add(std::uint32_t number, Image image) {
  State& state = *state_;
  if (number != state.next || !remaining())
    io::fail("Cannot write {}: frame {} is out of turn.", state.path.string(), number);
  if (state.queue.empty()) state.begin();
  const auto frame_before = state.queue.empty() ? std::shared_future<void>() : state.queue.back();
  for (; !state.queue.empty(); state.queue.pop_front()) {
    const bool done = state.queue.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (!done && state.queue.size() < queue_length(image)) break;
    state.queue.front().get();
  }
  std::promise<Exposure> exposure;
  auto exposure_before = std::exchange(state.last_exposure, exposure.get_future());
  state.queue.emplace_back(std::async(std::launch::async, &State::write, &state, number, std::move(image),
                                      std::move(exposure_before), std::move(exposure), frame_before));
  ++state.next;
}

void FilmWriter::close() {
  State& state = *state_;
  const auto queue = std::exchange(state.queue, {});
  if (queue.empty()) return;
  for (const auto& frame : queue) frame.wait();
  // Even after a failure, what there is of a video is made playable if it can be. The first failure is the one told.
  auto pausing = std::async(std::launch::deferred, [&] {
    if (state.video && state.entries.size() < state.length())
      io::attempt("write", state.path, [&] { state.video->pause(); });
  });
  pausing.wait();
  for (const auto& frame : queue) frame.get();
  pausing.get();
}

std::uint64_t FilmWriter::kept_frames() const { return state_->count_whole(); }

fs::path FilmWriter::kept_in() const {
  return state_->video && kept_frames() < state_->length() ? state_->video->preview() : state_->path;
}

}  // namespace cistern
