#include "io/bitmap_table.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <cmath>

#include "io/failure.h"
#include "io/image/codecs.h"

namespace cistern::io {
namespace {

/// The result is as large as its largest source, and smaller ones are stretched.
Bitmap pack_channels(const ChannelPacking& packing, const std::vector<Bitmap>& bitmaps) {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  for (const auto& channel : packing) {
    if (!channel) continue;
    width = std::max(width, bitmaps[channel->bitmap].width);
    height = std::max(height, bitmaps[channel->bitmap].height);
  }
  const auto value_at = [&](const std::optional<Channel>& channel, std::size_t x, std::size_t y) -> std::uint8_t {
    if (!channel) return 255;
    const Bitmap& source = bitmaps[channel->bitmap];
    const auto& texel = source.texels[y * source.height / height * source.width + x * source.width / width];
    const float value = static_cast<float>(texel[channel->component]) / 255;
    return static_cast<std::uint8_t>(std::lround(255 * std::lerp(channel->at_zero, channel->at_one, value)));
  };

  Bitmap packed = blank_bitmap(width, height);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      std::ranges::transform(packing, packed.texels[y * width + x].begin(),
                             [&](const auto& channel) { return value_at(channel, x, y); });
    }
  }
  return packed;
}

}  // namespace

std::uint32_t BitmapTable::add(const std::string& name, const std::function<std::string()>& read) {
  const auto [entry, is_new] = index_of_name_.try_emplace(name, size());
  if (is_new) encoded_[entry->second] = {name, within(name, read)};
  return entry->second;
}

std::uint32_t BitmapTable::pack(const ChannelPacking& packing) {
  const auto known = std::ranges::find_if(packings_, [&](const auto& entry) { return entry.second == packing; });
  return known != packings_.end() ? known->first : packings_.emplace(size(), packing).first->first;
}

std::vector<Bitmap> BitmapTable::decode() const {
  std::vector<Bitmap> bitmaps(size());
  tbb::parallel_for_each(encoded_, [&](const auto& entry) {
    const Encoded& image = entry.second;
    bitmaps[entry.first] = within(image.name, [&] { return decode_bitmap(image.bytes); });
  });
  tbb::parallel_for_each(packings_,
                         [&](const auto& entry) { bitmaps[entry.first] = pack_channels(entry.second, bitmaps); });
  return bitmaps;
}

}  // namespace cistern::io
