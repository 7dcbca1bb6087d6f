#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <tbb/info.h>

#include <algorithm>
#include <initializer_list>
#include <type_traits>

#include "io/failure.h"
#include "io/image/codecs.h"
#include "io/read_file.h"

namespace cistern::io {
namespace {

using Names = std::initializer_list<const char*>;

constexpr Names kColourChannels = {"R", "G", "B"};
constexpr Names kGreyChannel = {"Y"};

/// OpenEXR has one pool of threads for the whole process, which starts empty.
int start_threads() {
  if (Imf::globalThreadCount() == 0) Imf::setGlobalThreadCount(tbb::info::default_concurrency());
  return Imf::globalThreadCount();
}

/// Tells OpenEXR where each of an image's channels lies in memory.
Imf::FrameBuffer frame_buffer(const Image& image, const Imath::Box2i& window, Names colours) {
  Imf::FrameBuffer frame;
  const auto add = [&]<typename Value>(Names names, const Value* first, std::size_t stride) {
    constexpr Imf::PixelType kType = std::is_integral_v<Value> ? Imf::UINT : Imf::FLOAT;
    for (const char* name : names)
      frame.insert(name, Imf::Slice::Make(kType, first++, window, stride, stride * image.width));
  };
  add(colours, image.pixels.front().data(), sizeof(Rgb));
  if (!image.alpha.empty()) add({"A"}, image.alpha.data(), sizeof(float));
  if (!image.layers.empty()) {
    const Layers& first = image.layers.front();
    add({"albedo.R", "albedo.G", "albedo.B"}, first.albedo.data(), sizeof(Layers));
    add({"normal.X", "normal.Y", "normal.Z"}, first.normal.data(), sizeof(Layers));
    add({"Z"}, &first.depth, sizeof(Layers));
    add({"position.X", "position.Y", "position.Z"}, first.position.data(), sizeof(Layers));
    add({"motion.X", "motion.Y"}, first.motion.data(), sizeof(Layers));
    add({"id"}, &first.object, sizeof(Layers));
  }
  return frame;
}

}  // namespace

Image read_exr(const std::filesystem::path& path) {
  check_readable(path);
  Imf::InputFile file(path.c_str(), start_threads());
  const auto has = [&](const char* channel) { return file.header().channels().findChannel(channel) != nullptr; };
  const bool coloured = std::ranges::all_of(kColourChannels, has);
  if (!coloured && (!has("Y") || has("RY"))) fail("it has neither R, G and B channels nor Y alone");

  const Imath::Box2i window = file.header().dataWindow();
  const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
  const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
  check_texture_size(width, height);
  Image image = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                 std::vector<Rgb>(width * height)};
  file.setFrameBuffer(frame_buffer(image, window, coloured ? kColourChannels : kGreyChannel));
  file.readPixels(window.min.y, window.max.y);
  if (!coloured) {
    for (Rgb& pixel : image.pixels) pixel = {pixel[0], pixel[0], pixel[0]};
  }
  return image;
}

std::string encode_exr(const Image& image) {
  Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
  // ZIP takes ten times as long as run lengths and gains little on noisy colour, but it halves the layers.
  header.compression() = image.layers.empty() ? Imf::RLE_COMPRESSION : Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  const Imf::FrameBuffer frame = frame_buffer(image, header.dataWindow(), kColourChannels);
  for (auto channel = frame.begin(); channel != frame.end(); ++channel) {
    header.channels().insert(channel.name(), Imf::Channel(channel.slice().type));
  }
  Imf::StdOSStream stream;
  {
    // The table of rows is written when the file closes.
    Imf::OutputFile file(stream, header, start_threads());
    file.setFrameBuffer(frame);
    file.writePixels(static_cast<int>(image.height));
  }
  return stream.str();
}

}  // namespace cistern::io
