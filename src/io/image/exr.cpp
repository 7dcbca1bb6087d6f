#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <tbb/info.h>

#include <algorithm>
#include <span>

#include "io/failure.h"
#include "io/image/codecs.h"
#include "io/read_file.h"

namespace cistern::io {
namespace {

constexpr std::array kColourChannels = {"R", "G", "B"};
constexpr std::array kGreyChannel = {"Y"};

/// OpenEXR has one pool of threads for the whole process, which starts empty.
int start_threads() {
  if (Imf::globalThreadCount() == 0) Imf::setGlobalThreadCount(tbb::info::default_concurrency());
  return Imf::globalThreadCount();
}

Imf::FrameBuffer frame_buffer(const Image& image, const Imath::Box2i& window, std::span<const char* const> channels) {
  Imf::FrameBuffer frame;
  const float* first_value = image.pixels.front().data();
  for (const char* channel : channels) {
    frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, first_value++, window, sizeof(Rgb), sizeof(Rgb) * image.width));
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
  file.setFrameBuffer(coloured ? frame_buffer(image, window, kColourChannels)
                               : frame_buffer(image, window, kGreyChannel));
  file.readPixels(window.min.y, window.max.y);
  if (!coloured) {
    for (Rgb& pixel : image.pixels) pixel = {pixel[0], pixel[0], pixel[0]};
  }
  return image;
}

std::string encode_exr(const Image& image) {
  Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
  for (const char* channel : kColourChannels) header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
  Imf::StdOSStream stream;
  {
    // The table of rows is written when the file closes.
    Imf::OutputFile file(stream, header, start_threads());
    file.setFrameBuffer(frame_buffer(image, header.dataWindow(), kColourChannels));
    file.writePixels(static_cast<int>(image.height));
  }
  return stream.str();
}

}  // namespace cistern::io
