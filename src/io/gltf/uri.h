#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace cistern::io::gltf {

/// The bytes of a base64 data URI, or of the local file that a percent-encoded name refers to.
std::string read_uri(std::string_view uri, const std::filesystem::path& folder);

/// What messages call a buffer or image: by its file where it has one, and otherwise by its number.
std::string resource_name(std::string_view kind, std::size_t index, std::string_view uri);

}  // namespace cistern::io::gltf
