#include "io/assimp/local_files.h"

#include <assimp/MemoryIOWrapper.h>

#include <cstdint>
#include <sstream>

#include "io/assimp/mend_ply.h"
#include "io/failure.h"
#include "io/notes.h"
#include "io/read_file.h"

namespace cistern::io {
namespace {

/// Assimp would lose a file's first line to a byte-order mark.
std::string read_without_mark(const std::filesystem::path& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string bytes = read_file(path);
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  return bytes;
}

/// Assimp takes any statement that starts with "a" for anisotropy, and gives up unless a number follows that letter.
std::string mend_statement(std::string line) {
  line.erase(0, line.find_first_not_of(" \t"));
  if (!line.starts_with('a')) return line;
  const std::size_t keyword_end = line.find_first_of(" \t");
  return line.substr(0, keyword_end) == "aniso" ? line.replace(0, keyword_end, "a") : "";
}

std::string read_library(const std::filesystem::path& path) {
  std::string library = "newmtl (unnamed)\n";  // Assimp crashes on a map that comes before any material
  std::istringstream lines(read_without_mark(path));
  for (std::string line; std::getline(lines, line);) library += mend_statement(line) + '\n';
  return library;
}

}  // namespace

LocalFiles::LocalFiles(const std::filesystem::path& scene, std::vector<std::string>& notes)
    : folder_(scene.parent_path()), notes_(notes) {
  std::string& bytes = contents_[scene.filename()] = read_without_mark(scene);
  if (extension_of(scene) == ".ply") bytes = mend_ply(bytes);
}

bool LocalFiles::Exists(const char* name) const { return contents_.contains(name); }

Assimp::IOStream* LocalFiles::Open(const char* name, const char* /*mode*/) {
  try {
    if (!contents_.contains(name)) contents_.emplace(name, read_library(resolve_reference(folder_, name)));
  } catch (const Error& error) {
    // After a failure Assimp guesses at other names, which are not the user's.
    if (!last_open_failed_) {
      add_note(notes_, fmt::format("The material library \"{}\" is not loaded: {}.", name, error.what()));
    }
    last_open_failed_ = true;
    return nullptr;
  }
  last_open_failed_ = false;
  const std::string& bytes = contents_.at(name);
  return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void LocalFiles::Close(Assimp::IOStream* stream) { delete stream; }

}  // namespace cistern::io
