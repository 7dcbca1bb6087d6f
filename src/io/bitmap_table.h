#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cistern/scene.h"

namespace cistern::io {

/// One channel of an image in a `BitmapTable`.
struct Channel {
  std::uint32_t bitmap = 0;
  std::uint32_t component = 0;
  float at_zero = 0;  ///< the channel is mapped linearly onto the range between these two
  float at_one = 1;

  bool operator==(const Channel&) const = default;
};

/// Where red, green, blue and alpha come from. One without a source is 1; at least one has a source.
using ChannelPacking = std::array<std::optional<Channel>, 4>;

/// Gathers the images that materials use, each once, so that they can all be decoded in parallel afterwards.
class BitmapTable {
 public:
  /// The index that an image will have. `read` gives its encoded bytes, and is called only for a new name.
  std::uint32_t add(const std::string& name, const std::function<std::string()>& read);

  /// The index of a bitmap put together from added images, for formats that lay channels out otherwise than glTF.
  std::uint32_t pack(const ChannelPacking& packing);

  [[nodiscard]] std::vector<Bitmap> decode() const;

 private:
  struct Encoded {
    std::string name;
    std::string bytes;
  };

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(encoded_.size() + packings_.size()); }

  std::map<std::string, std::uint32_t> index_of_name_;
  std::map<std::uint32_t, Encoded> encoded_;
  std::map<std::uint32_t, ChannelPacking> packings_;
};

}  // namespace cistern::io
