#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace cistern::io {

/// Fails unless this is a regular file with content of its own: not empty, and no Git LFS pointer.
void check_readable(const std::filesystem::path& path);

/// All the bytes of a file that passes `check_readable`.
std::string read_file(const std::filesystem::path& path);

/// Removes bytes from the front of a file's content and returns them. Fails if the file is cut short.
std::string_view take(std::string_view& bytes, std::uint64_t size);

/// Where a file lies that a scene in `folder` refers to. Backslashes separate folders, trailing spaces do not
/// count, and addresses are refused.
std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string reference);

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace cistern::io
