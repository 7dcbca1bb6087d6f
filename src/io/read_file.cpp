#include "io/read_file.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "io/failure.h"

namespace cistern::io {
namespace {

std::string read_start(const std::filesystem::path& path, std::uintmax_t size) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail("{}", std::generic_category().message(errno));
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) fail("it could not be read to its end");
  return bytes;
}

}  // namespace

void check_readable(const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) fail("there is no such file");
  if (error) fail("{}", error.message());
  if (!std::filesystem::is_regular_file(status)) fail("it is not a regular file");

  constexpr std::string_view kLfsPointer = "version https://git-lfs";
  const std::uintmax_t size = std::filesystem::file_size(path);
  if (size == 0) fail("the file is empty");
  if (read_start(path, std::min<std::uintmax_t>(size, kLfsPointer.size())) == kLfsPointer) {
    fail("it is a Git LFS pointer, which `git lfs pull` replaces with the real file");
  }
}

std::string read_file(const std::filesystem::path& path) {
  check_readable(path);
  return read_start(path, std::filesystem::file_size(path));
}

std::string_view take(std::string_view& bytes, std::uint64_t size) {
  if (size > bytes.size()) fail("the file is cut short");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string reference) {
  if (reference.contains("://")) fail("it is an address, and only local files are read");
  std::ranges::replace(reference, '\\', '/');
  reference.erase(reference.find_last_not_of(" \t") + 1);
  return folder / reference;
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

}  // namespace cistern::io
