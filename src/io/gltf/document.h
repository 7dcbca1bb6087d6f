#pragma once

#include <tiny_gltf.h>

#include <cstddef>
#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cistern/io.h"
#include "io/gltf/clips.h"

namespace cistern::io::gltf {

/// tinygltf's value for an index that the file leaves out.
inline constexpr int kAbsent = -1;

/// Where an image's encoded bytes are: in a buffer view, or else at a URI.
struct ImageSource {
  int view = kAbsent;
  std::string uri;
};

/// A parsed file with its buffers. No index in `model` has been checked.
///
/// tinygltf is not shown the buffers and images. It would look for them in the working folder too, take a plus sign
/// for a space, pass over a lost texture, and refuse WebP data URIs and meshopt's placeholder buffers. Nor
/// is it shown the animations, since it refuses a channel without a node.
struct Document {
  Document(const std::filesystem::path& path, bool with_clips);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Keeps bytes for as long as the document lives.
  std::string_view keep(std::string bytes);

  /// A checked range of a buffer.
  [[nodiscard]] std::string_view buffer_range(int buffer, std::size_t offset, std::size_t length) const;

  std::filesystem::path folder;
  tinygltf::Model model;
  std::vector<ImageSource> images;
  std::vector<std::string_view> views;  ///< the bytes of each buffer view; a compressed one is empty until decoded
  std::size_t byte_count = 0;           ///< of all that is kept
  std::vector<AnimationInfo> animations;
  std::vector<Clip> clips;  ///< of each of those, if they were asked for

 private:
  std::deque<std::string> kept_;
  std::vector<std::string_view> buffers_;
};

}  // namespace cistern::io::gltf
