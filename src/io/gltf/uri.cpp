#include "io/gltf/uri.h"

#include <tiny_gltf.h>

#include <charconv>

#include "io/failure.h"
#include "io/read_file.h"

namespace cistern::io::gltf {
namespace {

constexpr std::string_view kDataScheme = "data:";

/// A percent sign that begins no escape stands for itself.
std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = text.front();
    const bool escaped =
        byte == '%' && text.size() >= 3 && std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr == &text[1] + 2;
    decoded.push_back(escaped ? static_cast<char>(byte) : text.front());
    text.remove_prefix(escaped ? 3 : 1);
  }
  return decoded;
}

std::string decode_data(std::string_view uri) {
  // tinygltf knows only a few media types, and the content tells us more than the type does.
  const std::size_t data = uri.find(";base64,");
  std::vector<unsigned char> bytes;
  std::string media_type;
  if (data == std::string_view::npos ||
      !tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream" + std::string(uri.substr(data)), 0,
                               false)) {
    fail("its data URI is not base64");
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string read_uri(std::string_view uri, const std::filesystem::path& folder) {
  return uri.starts_with(kDataScheme) ? decode_data(uri) : read_file(resolve_reference(folder, percent_decode(uri)));
}

std::string resource_name(std::string_view kind, std::size_t index, std::string_view uri) {
  if (uri.empty() || uri.starts_with(kDataScheme)) return fmt::format("{} {}", kind, index);
  return fmt::format("{} \"{}\"", kind, percent_decode(uri));
}

}  // namespace cistern::io::gltf
